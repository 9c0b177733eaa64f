// How well a field's values agree with those that a labelled source is known to have.

import type { Span } from "../document/tree.ts";
import { isSameValue, valueKey } from "../rules/locate.ts";
import { hasPlace, hasValue, valueCounts } from "../rules/span-index.ts";
import type { Column } from "../schema/columns.ts";
import { mean, sum } from "../util/collections.ts";

/** The places of the values: by column key, then by document; undefined if unknown. */
export type Truth = Map<string, (Span[] | undefined)[]>;

/** The right value, but perhaps by chance: neither an example of the column nor one against it. */
export const UNDECIDED = -1;
/** The right place, but more or less of it than the value. */
export const NEAR = -2;
/** Under this F1, in percent, a field is not the column. */
export const IS_NOT_COLUMN = 55;

/** The share of the documents that must agree on a cell, or on being near. */
const MOST = 0.6;

/** The F1 of a field's values against the column's, in percent, or UNDECIDED or NEAR. */
export function matchOf(column: Column, spans: Span[][], truth: Truth, columns: Column[]): number {
  const wanted = truth.get(column.key)!;
  const known = [...wanted.keys()].filter((at) => wanted[at]);
  if (column.shape === "cell") {
    const given = known.filter((at) => spans[at]!.length);
    const mostly = ({ key }: Column, holds: (cells: Span[], span: Span) => boolean) =>
      mean(given, (at) => {
        const cells = truth.get(key)?.[at];
        return Number(cells !== undefined && holds(cells, spans[at]![0]!));
      }) >= MOST;
    if (mostly(column, hasPlace)) return 100;
    const isOtherCell = columns.some((other) => other.shape === "cell" && other !== column && mostly(other, hasPlace));
    return !isOtherCell && mostly(column, hasValue) ? UNDECIDED : 0;
  }
  const total = sum(known, (at) => wanted[at]!.length + spans[at]!.length);
  const right = sum(known, (at) => rightOf(column, wanted[at]!, spans[at]!));
  const score = total ? Math.round((200 * right) / total) : 0;
  if (score >= IS_NOT_COLUMN) return score;
  const present = known.filter((at) => wanted[at]!.length);
  return mean(present, (at) => Number(isNear(wanted[at]![0]!, spans[at]![0]))) > MOST ? NEAR : score;
}

function rightOf({ shape }: Column, wanted: Span[], given: Span[]): number {
  if (!wanted.length || !given.length) return 0;
  if (shape === "one") return Number(isSameValue(wanted[0]!, given[0]!));
  if (given.length > 4 * wanted.length) return 0;
  const counts = valueCounts(wanted);
  return Math.min(
    given.length,
    sum(new Set(given.map(valueKey)), (key) => counts.get(key) ?? 0),
  );
}

function isNear(span: Span, other: Span | undefined): boolean {
  return (
    other !== undefined &&
    span.start < other.end &&
    other.start < span.end &&
    Math.max(span.text.length, other.text.length) < 4 * Math.min(span.text.length, other.text.length)
  );
}
