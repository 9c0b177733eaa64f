// Regression trees, for boosting and for the random forest. Features are small whole numbers, so a split is found from
// a histogram and not by sorting. The libraries for JavaScript sort, and are a thousand times slower.
import { z } from "zod";

/** A feature is a whole number below this. */
export const LEVELS = 32;
/** Rounds a share from 0 to 1 to a level. Math.round is several times slower. */
export const levelOf = (share: number) => (share * (LEVELS - 1) + 0.5) | 0;

export interface Feature {
  name: string;
  /** 1 if more of it can only speak for a row, -1 if only against, 0 if it depends. It keeps a few sites' quirks out. */
  direction: -1 | 0 | 1;
}

/** Checked in one go, since such lists are long. */
export const integersShape = z.custom<number[]>(
  (list) => Array.isArray(list) && list.every(Number.isInteger),
  "a list of whole numbers is expected",
);

/** `nodes` has trees in preorder, two numbers a node: a position in `features` and a threshold, or LEAF and a value. */
export const treesShape = z.object({ features: z.array(z.string()), nodes: integersShape });
export type Trees = z.infer<typeof treesShape>;

const LEAF = -1;
const VALUE_SCALE = 1024;

export interface TreeOptions {
  depth: number;
  /** The least sum of second derivatives in a leaf. */
  minWeight: number;
  /** Added to that sum, it draws a leaf's value towards 0. */
  penalty: number;
  /** Scales the leaves' values. */
  rate: number;
  /** The share of the features that one tree may use. */
  featureShare: number;
}

/** Rows of features, with the first and second derivative of the loss at each. */
export interface Residuals {
  features: Feature[];
  rows: Uint8Array;
  gradients: Float32Array;
  hessians: Float32Array;
}

/** One tree's nodes, fitted to the rows at `sample`, which it reorders. */
export function growTree(data: Residuals, sample: Int32Array, options: TreeOptions, random: () => number): number[] {
  const used = Int32Array.from([...data.features.keys()].filter(() => random() < options.featureShare));
  const nodes: number[] = [];
  const grow = (
    rows: Int32Array,
    histogram: Float64Array | undefined,
    gradient: number,
    hessian: number,
    depth: number,
  ) => {
    const split = histogram && bestSplit(data.features, used, histogram, gradient, hessian, options);
    if (!split) {
      nodes.push(LEAF, Math.round((-VALUE_SCALE * options.rate * gradient) / (hessian + options.penalty)) || 0);
      return;
    }
    nodes.push(split.feature, split.threshold);
    const middle = partition(data, rows, split);
    const sides = [rows.subarray(0, middle), rows.subarray(middle)] as const;
    const histograms: (Float64Array | undefined)[] = [];
    if (depth < options.depth) {
      // The larger side's histogram is what is left of the whole.
      const small = middle < rows.length / 2 ? 0 : 1;
      const counted = histogramOf(data, used, sides[small]);
      for (let at = 0; at < counted.length; at++) histogram[at]! -= counted[at]!;
      [histograms[small], histograms[1 - small]] = [counted, histogram];
    }
    grow(sides[0], histograms[0], split.gradient, split.hessian, depth + 1);
    grow(sides[1], histograms[1], gradient - split.gradient, hessian - split.hessian, depth + 1);
  };
  const total = (values: Float32Array) => sample.reduce((all, row) => all + values[row]!, 0);
  grow(sample, histogramOf(data, used, sample), total(data.gradients), total(data.hessians), 1);
  return nodes;
}

/** For each feature used and each of its levels: the sum of the gradients, then of the hessians. */
function histogramOf({ features, rows, gradients, hessians }: Residuals, used: Int32Array, sample: Int32Array) {
  const histogram = new Float64Array(2 * LEVELS * used.length);
  for (let at = 0; at < sample.length; at++) {
    const row = sample[at]!;
    const offset = row * features.length;
    const gradient = gradients[row]!;
    const hessian = hessians[row]!;
    for (let each = 0; each < used.length; each++) {
      const bin = 2 * (each * LEVELS + rows[offset + used[each]!]!);
      histogram[bin]! += gradient;
      histogram[bin + 1]! += hessian;
    }
  }
  return histogram;
}

/** `gradient` and `hessian` are the sums at or under the threshold. */
interface Split {
  feature: number;
  threshold: number;
  gradient: number;
  hessian: number;
}

function bestSplit(
  features: Feature[],
  used: Int32Array,
  histogram: Float64Array,
  allGradients: number,
  allHessians: number,
  { minWeight, penalty }: TreeOptions,
): Split | undefined {
  if (allHessians < 2 * minWeight) return undefined;
  let best: Split | undefined;
  let highest = allGradients ** 2 / (allHessians + penalty) + 1e-3;
  for (let each = 0; each < used.length; each++) {
    const { direction } = features[used[each]!]!;
    for (let threshold = 0, gradient = 0, hessian = 0; threshold < LEVELS - 1; threshold++) {
      const bin = 2 * (each * LEVELS + threshold);
      gradient += histogram[bin]!;
      hessian += histogram[bin + 1]!;
      if (allHessians - hessian < minWeight) break;
      if (hessian < minWeight || histogram[bin + 1]! < 1e-9) continue;
      const left = gradient / (hessian + penalty);
      const right = (allGradients - gradient) / (allHessians - hessian + penalty);
      const gain = left * gradient + right * (allGradients - gradient);
      if (gain <= highest || (left - right) * direction < 0) continue;
      highest = gain;
      best = { feature: used[each]!, threshold, gradient, hessian };
    }
  }
  return best;
}

function partition({ rows, features }: Residuals, sample: Int32Array, { feature, threshold }: Split): number {
  let middle = 0;
  for (let at = 0; at < sample.length; at++) {
    const row = sample[at]!;
    if (rows[row * features.length + feature]! > threshold) continue;
    sample[at] = sample[middle]!;
    sample[middle++] = row;
  }
  return middle;
}

/** Trees that are ready to be asked about rows of today's features. */
export class Ensemble {
  readonly size: number;
  /** Three numbers a node: its feature, its threshold or value, and where its right child is. */
  readonly #nodes: Int32Array;
  readonly #roots: number[] = [];
  readonly #width: number;

  /** Undefined if the trees need a feature that is gone, or are cut short. */
  static open({ features, nodes }: Trees, today: Feature[]): Ensemble | undefined {
    const positions = features.map((name) => today.findIndex((feature) => feature.name === name));
    let open = 0;
    for (let at = 0; at < nodes.length; at += 2) {
      if (nodes[at] !== LEAF && (positions[nodes[at]!] ?? -1) < 0) return undefined;
      open = (open || 1) + (nodes[at] === LEAF ? -1 : 1);
    }
    const moved = nodes.map((node, at) => (at % 2 || node === LEAF ? node : positions[node]!));
    return open || nodes.length % 2 ? undefined : new Ensemble(moved, today.length);
  }

  constructor(nodes: number[], width: number) {
    this.#nodes = new Int32Array(1.5 * nodes.length);
    this.#width = width;
    const waiting: number[] = [];
    for (let from = 0, at = 0, opensTree = true; from < nodes.length; from += 2, at += 3) {
      if (opensTree) this.#roots.push(at);
      this.#nodes[at] = nodes[from]!;
      this.#nodes[at + 1] = nodes[from + 1]!;
      opensTree = nodes[from] === LEAF && !waiting.length;
      if (nodes[from] !== LEAF) waiting.push(at);
      else if (waiting.length) this.#nodes[waiting.pop()! + 2] = at + 3;
    }
    this.size = this.#roots.length;
  }

  /** Adds what the trees from `first` up to `end` say to the `sums` of the rows at `sample`. */
  addTo(sums: Float64Array, rows: Uint8Array, sample: Int32Array, first = 0, end = this.size): void {
    const nodes = this.#nodes;
    // One tree at a time stays in the processor's cache.
    const width = this.#width;
    for (const root of this.#roots.slice(first, end)) {
      for (let at = 0; at < sample.length; at++) {
        const offset = sample[at]! * width;
        let node = root;
        for (let feature = nodes[node]!; feature !== LEAF; feature = nodes[node]!)
          node = rows[offset + feature]! <= nodes[node + 1]! ? node + 3 : nodes[node + 2]!;
        sums[sample[at]!]! += nodes[node + 1]! / VALUE_SCALE;
      }
    }
  }

  /** The sum of all trees for each row. */
  ask(rows: Uint8Array): Float64Array {
    const sums = new Float64Array(rows.length / this.#width);
    this.addTo(sums, rows, upTo(sums.length));
    return sums;
  }
}

export const upTo = (count: number) => new Int32Array(count).map((_, at) => at);
