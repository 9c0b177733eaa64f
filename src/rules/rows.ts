import { reachesDownTo } from "../document/tables.ts";
import { commonAncestor, type Node, type Span } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { groupBy, mean, own } from "../util/collections.ts";
import { annotatorOf } from "../values/index.ts";
import { type Cells, shareHeading, withoutCopies } from "./row-context.ts";
import type { ColumnRules, Layout } from "./rule.ts";

/** Learns where each cell lies in its row, from rows whose cells are known. */
export function layoutsOf(columns: Column[], rows: Map<string, Span>[]): Map<string, Layout> {
  const shared = new Set(columns.filter((column) => isHeading(column, rows)).map(({ key }) => key));
  return new Map(
    columns.map(({ key }) => {
      const having = rows.filter((row) => row.has(key));
      const precedes = columns.map((other) => other.key).filter((other) => usuallyPrecedes(having, key, other));
      const rises = having.map((row) => {
        const cells = [...row].filter(([other]) => other === key || !shared.has(other));
        return row.get(key)!.node.depth - around(cells.map(([, span]) => span)).depth;
      });
      return [key, { precedes, rise: Math.max(0, ...rises), shared: shared.has(key) }];
    }),
  );
}

function usuallyPrecedes(rows: Map<string, Span>[], key: string, other: string): boolean {
  const both = rows.filter((row) => row.has(other));
  return mean(both, (row) => Number(row.get(key)!.start < row.get(other)!.start)) >= 0.9;
}

/** Rows were seen to share the cell, or it is a date that stands before its row and outside it. */
function isHeading({ key, format }: Column, rows: Map<string, Span>[]): boolean {
  const having = rows.filter((row) => row.has(key) && row.size > 1);
  const leads = having.every((row) => [...row.values()].every((span) => span.start >= row.get(key)!.start));
  if (!having.length || !leads) return false;
  if (new Set(having.map((row) => row.get(key)!.node)).size < having.length) return true;
  const othersIn = (row: Map<string, Span>) => [...row].filter(([other]) => other !== key).map(([, span]) => span);
  const isOutside = (row: Map<string, Span>) => row.size > 2 && around([...row.values()]) !== around(othersIn(row));
  return annotatorOf(format).headsRows === true && having.every(isOutside);
}

function around(spans: Span[]): Node {
  return spans.map(({ node }) => node).reduce(commonAncestor);
}

/**
 * Puts cells into rows. A row ends where a column comes again or out of its order, or where the tree leaves the
 * row's element. So a missing cell leaves a gap, and never pulls up the cell below it.
 */
export function assembleRows<T extends { span: Span }>(
  cells: (T & { key: string })[],
  rules: Record<string, Pick<ColumnRules, "layout">>,
): Cells<T>[] {
  const layoutOf = (key: string) => own(rules, key)?.layout;
  const columns = new Set(cells.map(({ key }) => key)).size;
  const rows: Cells<T>[] = [];
  const headings: typeof cells = [];
  let row: Cells<T> | undefined;
  let last: (T & { key: string }) | undefined;
  for (const cell of cells.toSorted((a, b) => a.span.start - b.span.start)) {
    const layout = layoutOf(cell.key);
    if (layout?.shared) {
      headings.push(cell);
      row = undefined;
      continue;
    }
    const level = last && commonAncestor(last.span.node, cell.span.node).depth;
    const hasLeft = (each: T & { key: string }) =>
      level! < each.span.node.depth - (layoutOf(each.key)?.rise ?? Infinity);
    if (
      !row ||
      row.has(cell.key) ||
      layout?.precedes.some((key) => row!.has(key)) ||
      (hasLeft(last!) && hasLeft(cell))
    ) {
      row = new Map();
      rows.push(row);
    }
    row.set(cell.key, cell);
    last = cell;
  }
  for (const [key, ofColumn] of groupBy(headings, (cell) => cell.key)) shareHeading<T>(rows, key, ofColumn);
  // A date or number with nothing beside it is a stray, not a row.
  const isStray = (each: Cells<T>) => columns > 2 && each.size === 1 && [...each.values()][0]!.span.mention;
  return withoutCopies(rows.filter((each) => !isStray(each)));
}

/** Gives each row the cells that reach down into it from the rows above, by `rowspan`. */
export function withMergedCells<T extends { span: Span }>(rows: Cells<T>[]): Cells<T>[] {
  let above: Cells<T> = new Map();
  return rows.map((row) => {
    const own = [...row.values()].at(-1)?.span.node;
    const merged = [...above].filter(([key, { span }]) => own && !row.has(key) && reachesDownTo(span.node, own));
    above = merged.length ? new Map([...merged, ...row]) : row;
    return above;
  });
}
