// A random forest, the classifier of "Automated Extractions for Machine Generated Mail", 3.4, over Gleaner's features.
// It learns from the domain's own labels alone.

import { seededRandom } from "../../util/hash.ts";
import { FEATURES, featuresOf, likenessOf } from "../features/compare.ts";
import { joinTables } from "../learning/boosting.ts";
import type { Trees } from "../learning/trees.ts";
import { Ensemble, growTree, treesShape } from "../learning/trees.ts";
import { heldOutTables } from "../training-rows.ts";
import type { Classifier } from "./classifier.ts";
import { byThreshold } from "./classifier.ts";

const TREES = 48;
/** Fitted to the targets themselves, a regression tree splits by Gini impurity and has a share in each leaf. */
const OPTIONS = { depth: 14, minWeight: 4, penalty: 0, rate: 1, featureShare: 0.15 };
const THRESHOLD = 0.2;

export const forest: Classifier<Trees> = {
  version: 2,
  shape: treesShape,
  fit(data) {
    const { rows, targets } = joinTables(heldOutTables(data, likenessOf));
    const random = seededRandom(targets.length);
    const gradients = Float32Array.from(targets, (target) => -target);
    const residuals = { features: FEATURES, rows, gradients, hessians: gradients.map(() => 1) };
    const bootstrap = () => Int32Array.from(targets, () => random() * targets.length);
    const trees = Array.from({ length: TREES }, () => growTree(residuals, bootstrap(), OPTIONS, random));
    return { features: FEATURES.map(({ name }) => name), nodes: trees.flat() };
  },
  open(stored) {
    const trees = Ensemble.open(stored, FEATURES);
    if (!trees) return undefined;
    return (column, profile, fields, schema) => ({
      scores: Array.from(trees.ask(featuresOf(schema, column, profile, fields)), (votes) => votes / TREES),
      confidence: byThreshold(THRESHOLD),
      reasons: () => [],
    });
  },
};
