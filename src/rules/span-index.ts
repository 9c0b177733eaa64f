// Look-ups among many spans. A labelled table has thousands, and comparing each with each would take quadratic time.

import type { Range, Span } from "../document/tree.ts";
import { firstPast, memoize, tally } from "../util/collections.ts";
import { isSamePlace, isSameValue, LONG, valueKey } from "./locate.ts";

/** Makes a function that gives the positions of the ranges that overlap or touch another. */
export function touching(ranges: Range[]): (other: Range) => number[] {
  const order = [...ranges.keys()].sort((a, b) => ranges[a]!.start - ranges[b]!.start);
  const reached: number[] = [];
  for (const at of order) reached.push(Math.max(reached.at(-1) ?? 0, ranges[at]!.end));
  return ({ start, end }) => {
    const found: number[] = [];
    let rank = firstPast(order, (at) => ranges[at]!.start > end);
    while (rank-- > 0 && reached[rank]! >= start) if (ranges[order[rank]!]!.end >= start) found.push(order[rank]!);
    return found;
  };
}

/** A link has no range of its own. */
const extentOf = (span: Span): Range => (span.start === span.end ? span.node : span);

/** Makes a function that gives the positions of the spans that are in the same place as another, in any order. */
export const samePlaceAmong = memoize((spans: Span[]) => {
  const near = touching(spans.map(extentOf));
  return (span: Span) => near(extentOf(span)).filter((at) => isSamePlace(spans[at]!, span));
});

export function hasPlace(spans: Span[], span: Span): boolean {
  return spans.length > 0 && samePlaceAmong(spans)(span).length > 0;
}

/** How often each value stands among the spans. */
export const valueCounts = memoize((spans: Span[]) => tally(spans.map(valueKey)));

export function hasValue(spans: Span[], span: Span): boolean {
  const key = valueKey(span);
  return valueCounts(spans).has(key) || (key.length > LONG.label && spans.some((each) => isSameValue(each, span)));
}
