import { mix } from "../../util/hash.ts";

/**
 * A bag of features with their counts. Each entry packs an 18-bit hash of the feature with a 12-bit count, so a
 * model holds statistics and no text.
 */
export type Bag = number[];

const ID_BITS = 18;
const COUNT_BITS = 12;
export const ID_COUNT = 2 ** ID_BITS;
export const MAX_COUNT = 2 ** COUNT_BITS - 1;

export const idOfHash = (hash: number) => (hash ^ (hash >>> ID_BITS)) & ((1 << ID_BITS) - 1);
export const idOf = (entry: number) => entry >>> COUNT_BITS;
export const countOf = (entry: number) => entry & MAX_COUNT;
export const entryOf = (id: number, count: number) => (id << COUNT_BITS) | Math.min(count, MAX_COUNT);

/** Counts hashes into one bag after another. This is the hot loop, so it allocates nothing but the bags. */
export class BagMaker {
  private readonly entries: Bag = [];
  private size = 0;
  /** Where each id stands in `entries`. It is never wiped: a stale place shows by holding another id. */
  private readonly places = new Uint32Array(ID_COUNT);

  push(hash: number): void {
    this.count(idOfHash(hash), 1);
  }

  pushBag(bag: Bag): void {
    for (const entry of bag) this.count(idOf(entry), countOf(entry));
  }

  make<T>(items: readonly T[], add: (into: BagMaker, item: T) => void): Bag {
    this.size = 0;
    for (let at = 0; at < items.length; at++) add(this, items[at]!);
    return this.entries.slice(0, this.size);
  }

  private count(id: number, times: number): void {
    const { entries, places, size } = this;
    const place = places[id]!;
    if (place < size && idOf(entries[place]!) === id) entries[place] = entryOf(id, countOf(entries[place]!) + times);
    else {
      places[id] = size;
      entries[this.size++] = entryOf(id, times);
    }
  }
}

const maker = new BagMaker();

/** The bag of the hashes that `add` gives for the items. `add` must not make a bag itself. */
export function bagOf<T>(items: readonly T[], add: (into: BagMaker, item: T) => void): Bag {
  return maker.make(items, add);
}

export function joinBags(bags: Bag[]): Bag {
  return bags.length === 1 ? bags[0]! : bagOf(bags, (into, bag) => into.pushBag(bag));
}

export function totalOf(bag: Bag): number {
  let total = 0;
  for (let at = 0; at < bag.length; at++) total += countOf(bag[at]!);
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

const MAX_IDS_OF_BAG = 24;

/** The ids in several bags as one list, in which the same word has another id for each bag. */
export function saltedIds(bags: Bag[]): number[] {
  const ids: number[] = [];
  forSaltedIds(bags, (id) => ids.push(id));
  return ids;
}

export function forSaltedIds(bags: Bag[], visit: (id: number) => void): void {
  for (let position = 0; position < bags.length; position++) {
    const bag = bags[position]!;
    const salt = idOfHash(mix(position, 1));
    for (let at = 0; at < bag.length && at < MAX_IDS_OF_BAG; at++) visit(idOf(bag[at]!) ^ salt);
  }
}
