// What a row owes to the rows around it. Rules and the classifier both cut rows, and both finish them here.
import { Flag, type Span } from "../document/tree.ts";
import { firstPast } from "../util/collections.ts";
import { valueKey } from "./locate.ts";

/** One row's cells, by column key. */
export type Cells<T extends { span: Span }> = Map<string, T>;

const startsOf = (row: Cells<{ span: Span }>) => [...row.values()].map(({ span }) => span.start);

/** A row that lacks the cell takes the last of `headings` that stands before it, or the one that led the row before. */
export function shareHeading<T extends { span: Span }>(rows: Cells<T>[], key: string, headings: T[]): void {
  let heading: T | undefined;
  let reached = -1;
  for (const row of rows) {
    const [own, starts] = [row.get(key), startsOf(row)];
    const start = Math.min(...starts);
    const last = headings[firstPast(headings, ({ span }) => span.start >= start) - 1];
    if (own) heading = own.span.start === start ? own : undefined;
    else if (last && last.span.start > reached) heading = last;
    if (heading) row.set(key, heading);
    reached = Math.max(...starts);
  }
}

/**
 * Drops the rows that only say again what others say, but for `slack` values: the hidden copies for small screens, and
 * the rows that are not `isClear`, such as summaries. Equal rows that are both shown and clear are kept.
 */
export function withoutCopies<T extends { span: Span }>(
  rows: Cells<T>[],
  isClear: (row: Cells<T>) => boolean = () => true,
  slack: (row: Cells<T>) => number = () => 0,
): Cells<T>[] {
  const isShown = (row: Cells<T>) =>
    [...row.values()].filter(({ span }) => span.node.flags & Flag.hidden).length <= row.size / 2;
  const firm = new Set((rows.some(isShown) ? rows.filter(isShown) : rows).filter(isClear));
  if (firm.size === rows.length) return rows;
  const valuesOf = (row: Cells<T>) => [...row.values()].map(({ span }) => valueKey(span));
  const said = new Set([...firm].flatMap(valuesOf));
  return rows.filter((row) => firm.has(row) || valuesOf(row).filter((value) => !said.has(value)).length > slack(row));
}
