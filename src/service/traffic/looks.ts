// What a column's values look like, as two histograms that are far too coarse to give a value away.

import { add, sum } from "../../util/collections.ts";
import { hashText } from "../../util/hash.ts";

/** Each value counts under its form, a string, and under its bucket, a number. */
export type Looks = Map<string | number, number>;

const BUCKETS = 32;
const READ_LENGTH = 100;

/** A form that fewer of the usual values have is strange. */
const RARE = 0.02;

/** Letters, digits, a comma, an address, and two words or eight. */
const TRAITS = [/\p{L}/u, /\d/, /,/, /[@/]/, /\s/, /^(?:\S+\s){7}/];

export function addLook(looks: Looks, value: string | number): void {
  const text = String(value).slice(0, READ_LENGTH);
  const thousands = () => `e${Math.floor(Math.log10(Math.abs(Number(value)) + 1) / 3)}`;
  add(looks, typeof value === "number" ? thousands() : TRAITS.map((trait) => Number(trait.test(text))).join(""));
  add(looks, hashText(text) % BUCKETS);
}

export const valuesIn = (looks: Looks) => sum(looks.values(), (times) => times) / 2;

/** From 0 for columns with nothing in common to 1 for the same values. */
export function likeness(a: Looks, b: Looks): number {
  const [inA, inB] = [valuesIn(a), valuesIn(b)];
  return sum(a, ([key, times]) => Math.min(times / inA, (b.get(key) ?? 0) / inB)) / 2;
}

/** The share of the recent values whose form is strange. Other values of a usual form are ordinary traffic. */
export function strangeness(usual: Looks, recent: Looks): number {
  const least = RARE * valuesIn(usual);
  const strange = sum(recent, ([key, times]) => (typeof key === "string" && (usual.get(key) ?? 0) < least ? times : 0));
  return strange / valuesIn(recent);
}
