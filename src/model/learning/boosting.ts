// Gradient-boosted trees over lists of rows.
import { sum } from "../../util/collections.ts";
import { seededRandom } from "../../util/hash.ts";
import { gradientsOf, type Lists, softmax } from "./softmax.ts";
import { Ensemble, type Feature, growTree, type TreeOptions, type Trees, upTo } from "./trees.ts";

/** Rows of features to learn from. */
export interface Table extends Lists {
  rows: Uint8Array;
}

export interface BoostOptions extends TreeOptions {
  trees: number;
}

const LIST_SHARE = 0.7;
/** A row with a smaller gradient is sampled, and weighs more for it. Most rows are soon that easy. */
const SMALL_GRADIENT = 0.02;

/** Grows trees that mend what `logits` get wrong, and adds them to these. */
export function boost(table: Table, features: Feature[], logits: Float64Array, options: BoostOptions): Trees {
  const { rows, ends, weights, targets } = table;
  const random = seededRandom(targets.length);
  const all = upTo(targets.length);
  const [sample, probabilities] = [all.slice(), new Float64Array(all.length)];
  const [gradients, hessians] = [new Float32Array(all.length), new Float32Array(all.length)];
  const grown: number[][] = [];
  while (grown.length < options.trees && all.length) {
    let size = 0;
    for (let list = 0, start = 0; list < ends.length; start = ends[list++]!) {
      if (random() > LIST_SHARE) continue;
      softmax(logits, probabilities, start, ends[list]);
      gradientsOf(probabilities, targets, gradients, start, ends[list]!);
      for (let row = start; row < ends[list]!; row++) {
        const hessian = probabilities[row]! * (1 - probabilities[row]!);
        const chance = Math.min(1, Math.max(Math.abs(gradients[row]!), hessian) / SMALL_GRADIENT);
        if (chance < 1 && random() >= chance) continue;
        gradients[row]! *= weights[list]! / chance;
        hessians[row] = (hessian * weights[list]!) / chance;
        sample[size++] = row;
      }
    }
    grown.push(growTree({ features, rows, gradients, hessians }, sample.subarray(0, size), options, random));
    new Ensemble(grown.at(-1)!, features.length).addTo(logits, rows, all);
  }
  return { features: features.map(({ name }) => name), nodes: grown.flat() };
}

export function joinTables(tables: Table[]): Table {
  const joined: Table = {
    rows: new Uint8Array(sum(tables, ({ rows }) => rows.length)),
    ends: [],
    weights: [],
    targets: [],
  };
  let offset = 0;
  for (const { rows, ends, weights, targets } of tables) {
    joined.rows.set(rows, offset);
    offset += rows.length;
    for (const end of ends) joined.ends.push(joined.targets.length + end);
    for (const weight of weights) joined.weights.push(weight);
    for (const target of targets) joined.targets.push(target);
  }
  return joined;
}

/** The trees of both, under the features of the second. */
export function joinTrees(first: Trees, second: Trees): Trees {
  const positions = first.features.map((name) => second.features.indexOf(name));
  const moved = first.nodes.map((node, at) => (at % 2 ? node : (positions[node] ?? node)));
  return { features: second.features, nodes: moved.concat(second.nodes) };
}
