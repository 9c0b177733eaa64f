import { memoize, own } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import { shippedGeneral } from "../general.ts";
import type { StoredClassifier } from "../model.ts";
import { boosted } from "./boosted.ts";
import type { Classifier, Scorer } from "./classifier.ts";
import { forest } from "./forest.ts";
import { logistic } from "./logistic.ts";
import { skews } from "./stacked-skews.ts";

/** The first is the default. */
export const CLASSIFIERS = { boosted, forest, skews, logistic };
export type Method = keyof typeof CLASSIFIERS;

interface Opened {
  score: Scorer;
  followsWebPaper?: boolean;
}

/** Rules need no classifier, so it is checked only when first used. The general one stands in for one that is outdated. */
export const openClassifier = memoize(
  (stored: StoredClassifier): Opened =>
    open(stored) ?? open({ method: "boosted", version: boosted.version, weights: shippedGeneral().fields })!,
);

function open({ method, version, weights }: StoredClassifier): Opened | undefined {
  const classifier = own<Classifier>(CLASSIFIERS, method);
  if (classifier?.version !== version) return undefined;
  const { data, error } = classifier.shape.safeParse(weights);
  if (error) throw new GleanerError("damaged_model", `The model file is damaged: ${error.issues[0]!.message}`);
  const score = classifier.open(data);
  return score && { score, followsWebPaper: classifier.followsWebPaper };
}
