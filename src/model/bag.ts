/**
 * A bag of features with their counts. Each entry packs an 18-bit hash of the feature with a 12-bit count, so a
 * model holds statistics and no text.
 */
export type Bag = number[];

const ID_BITS = 18;
const COUNT_BITS = 12;
export const MAX_COUNT = 2 ** COUNT_BITS - 1;

export const idOfHash = (hash: number) => (hash ^ (hash >>> ID_BITS)) & (2 ** ID_BITS - 1);
export const idOf = (entry: number) => entry >>> COUNT_BITS;
export const countOf = (entry: number) => entry & MAX_COUNT;
export const entryOf = (id: number, count: number) => (id << COUNT_BITS) | Math.min(count, MAX_COUNT);

let counts: Uint32Array | undefined;

/** Counts hashes. A table that is wiped after each use is several times faster than a Map, and this is the hot loop. */
export function bagOf(hashes: number[]): Bag {
  counts ??= new Uint32Array(2 ** ID_BITS);
  const bag: Bag = [];
  for (const hash of hashes) {
    const id = idOfHash(hash);
    if (counts[id]!++ === 0) bag.push(id);
  }
  for (let at = 0; at < bag.length; at++) {
    const id = bag[at]!;
    bag[at] = entryOf(id, counts[id]!);
    counts[id] = 0;
  }
  // A copy has no spare capacity, and thousands of bags are held at once.
  return bag.slice();
}

export function totalOf(bag: Bag): number {
  let total = 0;
  for (const entry of bag) total += countOf(entry);
  return total;
}

export function distributionOf(bag: Bag): Map<number, number> {
  const total = totalOf(bag);
  return new Map(bag.map((entry) => [idOf(entry), countOf(entry) / total]));
}

/** The `size` heaviest weights as a bag, where a weight of `unit` gets the highest count. */
export function bagOfWeights(weights: Map<number, number>, size: number, unit?: number): Bag {
  const heaviest = [...weights].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, size);
  const scale = MAX_COUNT / (unit ?? heaviest[0]?.[1] ?? 1);
  return heaviest.map(([id, weight]) => entryOf(id, Math.max(1, Math.round(weight * scale))));
}
