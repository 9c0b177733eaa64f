// A random forest, the classifier of "Automated Extractions for Machine Generated Mail", 3.4. Features are small
// whole numbers, so a split is found from a histogram and not by sorting.
import { seededRandom } from "../../util/hash.ts";
import { LEVELS } from "../features/compare.ts";

/** Each row holds its features, then 1 if it is a positive example and 0 if not. */
export interface Table {
  rows: Uint8Array;
  /** For each feature: 1 if more of it can only speak for a row, -1 if only against, 0 if it depends. */
  directions: number[];
}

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
const BINS = 2 * LEVELS;
/** Most fields are hopeless, and this many trees without a vote are enough to tell. */
const TREES_TO_GIVE_UP = 16;

interface Split {
  gain: number;
  feature: number;
  threshold: number;
  /** The draws at or under the threshold, and how many of them are positive. */
  left: number;
  leftPositives: number;
}

export function growForest(table: Table, trees: number, favoured?: Favoured): Forest {
  const { rows: examples, directions } = table;
  const width = directions.length;
  const count = examples.length / (width + 1);
  const random = seededRandom(count);
  const draw = drawer(count, favoured, random);
  const nodes: number[] = [];
  // A row that was drawn several times is visited once.
  const rows = new Int32Array(count);
  const draws = new Uint16Array(count);
  const tried = new Int32Array(FEATURES_TRIED);
  /** For each feature tried and each of its values: the negative rows, then the positive. */
  const histograms = new Int32Array(FEATURES_TRIED * BINS);

  function bestSplit(from: number, to: number, size: number, positives: number): Split {
    for (let at = 0; at < FEATURES_TRIED; at++) tried[at] = Math.floor(random() * width);
    fillHistograms(histograms, table, tried, rows.subarray(from, to), draws);
    const best = {
      gain: (positives * positives) / size + 1e-9,
      feature: LEAF,
      threshold: 0,
      left: 0,
      leftPositives: 0,
    };
    for (let at = 0; at < FEATURES_TRIED; at++)
      improveSplit(best, tried[at]!, directions[tried[at]!]!, histograms, at * BINS, size, positives);
    return best;
  }

  function grow(from: number, to: number, size: number, positives: number, depth: number): void {
    const isMixed = positives > 0 && positives < size && depth < MAX_DEPTH && size >= 2 * MIN_LEAF;
    const split = isMixed ? bestSplit(from, to, size, positives) : undefined;
    if (!split || split.feature === LEAF) {
      nodes.push(LEAF, Math.round((255 * positives) / (size || 1)));
      return;
    }
    nodes.push(split.feature, split.threshold);
    const middle = from + partition(rows.subarray(from, to), table, split);
    grow(from, middle, split.left, split.leftPositives, depth + 1);
    grow(middle, to, size - split.left, positives - split.leftPositives, depth + 1);
  }

  const size = Math.min(count, MAX_DRAWS);
  for (let tree = 0; tree < trees; tree++) {
    draws.fill(0);
    for (let at = 0; at < size; at++) draws[draw()]!++;
    let distinct = 0;
    let positives = 0;
    for (let row = 0; row < count; row++) {
      if (!draws[row]) continue;
      rows[distinct++] = row;
      positives += draws[row]! * examples[row * (width + 1) + width]!;
    }
    grow(0, distinct, size, positives, 0);
  }
  return Uint8Array.from(nodes);
}

/** All in one pass, so that each row is fetched from memory once. */
function fillHistograms(
  histograms: Int32Array,
  { rows: examples, directions: { length: width } }: Table,
  tried: Int32Array,
  rows: Int32Array,
  draws: Uint16Array,
) {
  histograms.fill(0);
  for (let at = 0; at < rows.length; at++) {
    const offset = rows[at]! * (width + 1);
    const times = draws[rows[at]!]!;
    for (let each = 0, bins = examples[offset + width]!; each < FEATURES_TRIED; each++, bins += BINS)
      histograms[bins + 2 * examples[offset + tried[each]!]!]! += times;
  }
}

function improveSplit(
  best: Split,
  feature: number,
  direction: number,
  histograms: Int32Array,
  offset: number,
  size: number,
  positives: number,
) {
  let left = 0;
  let leftPositives = 0;
  for (let threshold = 0; threshold < LEVELS - 1; threshold++) {
    const added = histograms[offset + 2 * threshold]! + histograms[offset + 2 * threshold + 1]!;
    left += added;
    leftPositives += histograms[offset + 2 * threshold + 1]!;
    if (!added || left < MIN_LEAF) continue;
    const right = size - left;
    const rightPositives = positives - leftPositives;
    if (right < MIN_LEAF) break;
    if ((rightPositives * left - leftPositives * right) * direction < 0) continue;
    // Maximising this minimises the Gini impurity.
    const gain = (leftPositives * leftPositives) / left + (rightPositives * rightPositives) / right;
    if (gain <= best.gain) continue;
    best.gain = gain;
    best.feature = feature;
    best.threshold = threshold;
    best.left = left;
    best.leftPositives = leftPositives;
  }
}

function partition(
  rows: Int32Array,
  { rows: examples, directions: { length: width } }: Table,
  { feature, threshold }: Split,
): number {
  let split = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    if (examples[row * (width + 1) + feature]! > threshold) continue;
    rows[at] = rows[split]!;
    rows[split++] = row;
  }
  return split;
}

/** Where each tree starts, and where each node's right child does. Undefined if the bytes are no forest. */
function layoutOf(forest: Forest, width: number) {
  const [roots, waiting]: [number[], number[]] = [[], []];
  const rights = new Int32Array(forest.length >> 1);
  let opensTree = true;
  for (let node = 0; node < rights.length; node++) {
    if (opensTree) roots.push(node);
    const feature = forest[2 * node]!;
    if (feature !== LEAF && feature >= width) return undefined;
    opensTree = feature === LEAF && !waiting.length;
    if (feature !== LEAF) waiting.push(node);
    else if (waiting.length) rights[waiting.pop()!] = node + 1;
  }
  return opensTree && roots.length && forest.length % 2 === 0 ? { roots, rights } : undefined;
}

/** Makes a function that gives the mean vote of the trees for each row of features. Undefined if the bytes are no forest. */
export function askForest(forest: Forest, width: number): ((rows: Uint8Array) => number[]) | undefined {
  const layout = layoutOf(forest, width);
  if (!layout) return undefined;
  const { roots, rights } = layout;
  function vote(root: number, rows: Uint8Array, open: Int32Array, totals: Int32Array) {
    for (let at = 0; at < open.length; at++) {
      const offset = open[at]! * width;
      let node = root;
      for (let feature = forest[2 * node]!; feature !== LEAF; feature = forest[2 * node]!)
        node = rows[offset + feature]! <= forest[2 * node + 1]! ? node + 1 : rights[node]!;
      totals[open[at]!]! += forest[2 * node + 1]!;
    }
  }
  return (rows) => {
    const totals = new Int32Array(rows.length / width);
    let open = totals.map((_, row) => row);
    // One tree at a time stays in the processor's cache, and neighbouring fields take much the same way through it.
    for (let tree = 0; tree < roots.length; tree++) {
      if (tree === TREES_TO_GIVE_UP) open = open.filter((row) => totals[row]);
      vote(roots[tree]!, rows, open, totals);
    }
    return Array.from(totals, (total) => total / 255 / roots.length);
  };
}
