// A random forest, the classifier of "Automated Extractions for Machine Generated Mail", 3.4. Features are small
// whole numbers, so a split is found from a histogram and not by sorting.
import { memoize } from "../collections.ts";
import { seededRandom } from "../hash.ts";
import { DIRECTIONS, LEVELS, WIDTH } from "./features.ts";

/** Training rows: WIDTH features, then 1 if the field is the column and 0 if not. */
export type Examples = Uint8Array;
export const ROW = WIDTH + 1;

/** Trees in preorder, two bytes a node: a feature and its threshold, or LEAF and a probability in 255ths. */
export type Forest = Uint8Array;

/** The rows from `from` on are drawn `weight` times as often as those before. */
export interface Favoured {
  from: number;
  weight: number;
}

export function drawer(count: number, { from, weight }: Favoured = { from: count, weight: 1 }, random: () => number) {
  return () => {
    const point = random() * (from + (count - from) * weight);
    return Math.floor(point < from ? point : from + (point - from) / weight);
  };
}

const LEAF = 255;
const MAX_DEPTH = 18;
const MAX_DRAWS = 24_000;
const MIN_LEAF = 8;
const FEATURES_TRIED = 20;

export function growForest(examples: Examples, { trees, favoured }: { trees: number; favoured?: Favoured }): Forest {
  const count = examples.length / ROW;
  // By feature, so that a histogram reads one stretch of memory.
  const columns = Array.from({ length: ROW }, (_, feature) => {
    const column = new Uint8Array(count);
    for (let row = 0; row < count; row++) column[row] = examples[row * ROW + feature]!;
    return column;
  });
  const labels = columns[WIDTH]!;
  const random = seededRandom(count);
  const draw = drawer(count, favoured, random);
  const nodes: number[] = [];
  const histogram = new Int32Array(2 * LEVELS);

  function grow(rows: Int32Array, depth: number): void {
    let positives = 0;
    for (let at = 0; at < rows.length; at++) positives += labels[rows[at]!]!;
    let [bestGain, bestFeature, bestThreshold] = [(positives * positives) / (rows.length || 1) + 1e-9, -1, 0];
    const isMixed = positives > 0 && positives < rows.length && depth < MAX_DEPTH && rows.length >= 2 * MIN_LEAF;
    for (let tried = 0; isMixed && tried < FEATURES_TRIED; tried++) {
      const feature = Math.floor(random() * WIDTH);
      const column = columns[feature]!;
      histogram.fill(0);
      for (let at = 0; at < rows.length; at++) histogram[2 * column[rows[at]!]! + labels[rows[at]!]!]!++;
      let [left, leftPositives] = [0, 0];
      for (let threshold = 0; threshold < LEVELS - 1; threshold++) {
        left += histogram[2 * threshold]! + histogram[2 * threshold + 1]!;
        leftPositives += histogram[2 * threshold + 1]!;
        if (left < MIN_LEAF || rows.length - left < MIN_LEAF) continue;
        const rise = (positives - leftPositives) * left - leftPositives * (rows.length - left);
        if (rise * DIRECTIONS[feature]! < 0) continue;
        // Maximising this minimises the Gini impurity.
        const gain = leftPositives ** 2 / left + (positives - leftPositives) ** 2 / (rows.length - left);
        if (gain > bestGain) [bestGain, bestFeature, bestThreshold] = [gain, feature, threshold];
      }
    }
    if (bestFeature < 0) {
      nodes.push(LEAF, Math.round((255 * positives) / (rows.length || 1)));
      return;
    }
    nodes.push(bestFeature, bestThreshold);
    const split = partition(rows, columns[bestFeature]!, bestThreshold);
    grow(rows.subarray(0, split), depth + 1);
    grow(rows.subarray(split), depth + 1);
  }

  const drawn = new Int32Array(Math.min(count, MAX_DRAWS));
  for (let tree = 0; tree < trees; tree++) {
    for (let at = 0; at < drawn.length; at++) drawn[at] = draw();
    grow(drawn.sort(), 0);
  }
  return Uint8Array.from(nodes);
}

function partition(rows: Int32Array, column: Uint8Array, threshold: number): number {
  let split = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    if (column[row]! > threshold) continue;
    rows[at] = rows[split]!;
    rows[split++] = row;
  }
  return split;
}

/** Where each tree starts, and where each node's right child does. Undefined if the bytes are no forest. */
export const layoutOf = memoize((forest: Forest) => {
  const [roots, waiting]: [number[], number[]] = [[], []];
  const rights = new Int32Array(forest.length >> 1);
  let opensTree = true;
  for (let node = 0; node < rights.length; node++) {
    if (opensTree) roots.push(node);
    const feature = forest[2 * node]!;
    if (feature !== LEAF && feature >= WIDTH) return undefined;
    opensTree = feature === LEAF && !waiting.length;
    if (feature !== LEAF) waiting.push(node);
    else if (waiting.length) rights[waiting.pop()!] = node + 1;
  }
  return opensTree && roots.length && forest.length % 2 === 0 ? { roots, rights } : undefined;
});

/** The mean vote of the trees for each row of WIDTH features. */
export function predict(forest: Forest, rows: Uint8Array): number[] {
  const { roots, rights } = layoutOf(forest)!;
  const scores: number[] = [];
  for (let offset = 0; offset < rows.length; offset += WIDTH) {
    let [total, asked] = [0, 0];
    for (let node of roots) {
      while (forest[2 * node] !== LEAF)
        node = rows[offset + forest[2 * node]!]! <= forest[2 * node + 1]! ? node + 1 : rights[node]!;
      total += forest[2 * node + 1]!;
      // Most fields are hopeless, and a few trees are enough to tell.
      if (++asked === 16 && total === 0) break;
    }
    scores.push(total / 255 / roots.length);
  }
  return scores;
}
