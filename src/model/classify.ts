import { memoize, own, topBy } from "../collections.ts";
import type { Column } from "../columns.ts";
import type { Description } from "./describe.ts";
import { FEATURE_NAMES, featuresOf, WIDTH } from "./features.ts";
import { predict } from "./forest.ts";
import { classProbabilities, THRESHOLD, type Weights } from "./logistic.ts";
import type { Model } from "./model.ts";
import { isPaperField, regress, regressorsOf, THETA } from "./stacked-skews.ts";

export interface Scored {
  /** For each field, how well it fits the column. */
  scores: number[];
  /** The probability that the best field is right, given its score and that of the best field with other values. */
  confidence: (best: number, runnerUp: number) => number;
  /** Why a field scored as it did. */
  reasons: (field: number) => string[];
}

const weightsOf = memoize((entries: [number, number[]][]): Weights => new Map(entries));

/** The papers' models only say present or absent, so their threshold is laid on a confidence of one half. */
const byThreshold = (threshold: number) => (best: number) =>
  Math.max(0, Math.min(0.89, best < threshold ? best / threshold / 2 : 0.5 + (best - threshold) / 2));

/** A logistic curve, fitted to the scores and outcomes of held-out sources. */
const CALIBRATION = { bias: 2.2, logBest: 1.6, lead: 2.7 };

function calibrated(best: number, runnerUp: number): number {
  const { bias, logBest, lead } = CALIBRATION;
  return 1 / (1 + Math.exp(-bias - logBest * Math.log(best + 1e-6) - lead * (best - runnerUp)));
}

/** Scores the fields of one template against a column. */
export function scoreFields({ classifier, profiles, schema }: Model, column: Column, fields: Description[]): Scored {
  const profile = own(profiles, column.key);
  if (!profile) return { scores: fields.map(() => 0), confidence: () => 0, reasons: () => [] };
  if (classifier.method === "forest") {
    const rows = featuresOf(column, profile, fields);
    return {
      scores: predict(classifier.trees, rows),
      confidence: calibrated,
      reasons: (field) => reasonsFor(classifier.trees, rows, field),
    };
  }
  const kept = [...fields.keys()].filter((at) => isPaperField(fields[at]!));
  const scores = fields.map(() => 0);
  if (classifier.method === "logistic") {
    const [weights, answer] = [
      weightsOf(classifier.weights),
      schema.columns.findIndex(({ key }) => key === column.key),
    ];
    for (const at of kept) scores[at] = classProbabilities(weights, fields[at]!, schema.columns.length + 1)[answer]!;
    return { scores, confidence: byThreshold(THRESHOLD), reasons: () => [] };
  }
  const betas = own(classifier.betas, column.key) ?? [];
  const regressors = regressorsOf(
    profile,
    kept.map((at) => fields[at]!),
    classifier.types,
  );
  for (const [index, at] of kept.entries()) scores[at] = regress(betas, regressors[index]!);
  const reasons = (field: number) =>
    classifier.types.map(
      (type, at) => `${type} ${signed((betas[at + 1] ?? 0) * (regressors[kept.indexOf(field)]?.[at + 1] ?? 0))}`,
    );
  return { scores, confidence: byThreshold(THETA), reasons };
}

/** The features that the score owes most to: how far it moves when each takes the value of a typical field. */
function reasonsFor(trees: Uint8Array, rows: Uint8Array, field: number): string[] {
  const row = rows.slice(field * WIDTH, (field + 1) * WIDTH);
  const [score] = predict(trees, row);
  const effects = FEATURE_NAMES.map((name, feature) => {
    const values = rows.filter((_, at) => at % WIDTH === feature).sort();
    return { name, effect: score! - predict(trees, row.with(feature, values[values.length >> 1]!))[0]! };
  });
  return topBy(effects, ({ effect }) => Math.abs(effect), 4)
    .filter(({ effect }) => Math.abs(effect) >= 0.005)
    .map(({ name, effect }) => `${name} ${signed(effect)}`);
}

const signed = (value: number) => `${value < 0 ? "" : "+"}${value.toFixed(2)}`;
