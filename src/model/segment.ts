// Cuts a document's likely cells into rows, by dynamic programming, so that the whole is as likely as it can be.

import { commonAncestor, type Span } from "../document/tree.ts";
import { valueKey } from "../rules/locate.ts";
import type { Cut } from "../template/cut.ts";
import { annotatorOf } from "../values/index.ts";

/** A place, with its score for each column. */
export interface Item {
  span: Span;
  cut: Cut;
  scores: number[];
}

/** A place that was picked for a value. */
export interface Pick {
  span: Span;
  cut: Cut;
  confidence: number;
  row?: number;
}

export interface Row {
  /** For each column, the item that fills it. */
  cells: (Item | undefined)[];
  /** The log odds that this is a row. */
  value: number;
}

export interface RowShape {
  /** The columns of each type, in the order in which a row has them. */
  families: number[][];
  /** For each column, how usual it is for rows to have it. */
  presence: number[];
  /** The column that opened every labelled row, if one did. */
  leader?: number;
  /** Whether two cells of one type may stand in a row, in this order. */
  mayFollow?: (earlier: Span, later: Span) => boolean;
}

export const MIN_SCORE = 0.03;
const MAX_ITEMS_IN_ROW = 40;
/** A cell with this score is as likely to belong to a row as not. */
const EVEN_SCORE = 0.08;
/** In log odds. */
const COST = {
  missingCell: 1.2,
  width: 1,
  misled: 3,
  straddling: 0.15,
  twinPath: 0.4,
  twinGap: 0.3,
  twinStrength: 0.5,
};

/** The rows, each of which must be worth more than `toll`, and the clearest row that could be made at all. */
export function segment(
  items: Item[],
  { families, presence, leader, mayFollow }: RowShape,
  toll: number,
): { rows: Row[]; clearest: Row | undefined } {
  const missing = presence.map((share) => -COST.missingCell * share ** 2);
  const worths = items.map(({ scores }) => scores.map((score) => Math.log(score / EVEN_SCORE)));
  const joints = items.map(({ span }, at) => (at ? commonAncestor(items[at - 1]!.span.node, span.node).depth : 0));
  /** `best[end]` is the best reading of the items before `end`. */
  const best: { total: number; from: number; row?: Row }[] = [{ total: 0, from: 0 }];
  let clearest: Row | undefined;
  for (let end = 1; end <= items.length; end++) {
    best[end] = { total: best[end - 1]!.total, from: end - 1 };
    const fillers = families.map((family) => new FamilyFiller(family, missing, mayFollow));
    const cells: Row["cells"] = presence.map(() => undefined);
    const last = items[end - 1]!;
    let level = Infinity;
    for (let start = end - 1; start >= Math.max(0, end - MAX_ITEMS_IN_ROW); start--) {
      const first = items[start]!;
      if (first !== last) level = Math.min(level, joints[start + 1]!);
      let value = 0;
      for (const filler of fillers) value += filler.prepend(first, worths[start]!, cells);
      if (!cells.includes(first) || !cells.includes(last) || overlaps(cells)) continue;
      // A row is more likely to be a whole subtree than to straddle two.
      const straddling = depthBelow(level, joints[start]!) + depthBelow(level, joints[end] ?? 0);
      value = value - COST.width * spanOf(first, last) - COST.straddling * straddling;
      if (leader !== undefined && cells[leader] !== first) value -= COST.misled;
      if (value > (clearest?.value ?? -Infinity)) clearest = { cells: [...cells], value };
      const total = best[start]!.total + value - toll;
      if (total > best[end]!.total) best[end] = { total, from: start, row: { cells: [...cells], value } };
    }
  }
  const rows: Row[] = [];
  for (let end = items.length; end > 0; end = best[end]!.from) if (best[end]!.row) rows.push(best[end]!.row!);
  return { rows: rows.reverse(), clearest };
}

function depthBelow(level: number, joint: number): number {
  return Math.max(0, Math.min(3, joint - level));
}

function spanOf(first: Item, last: Item): number {
  return Math.log1p(
    (last.span.node.firstLeaf - first.span.node.firstLeaf + (last.span.start - first.span.start) / 40) / 4,
  );
}

/** The best way to fill a family's columns, in order, from a range of items that grows leftwards. */
class FamilyFiller {
  private readonly family: number[];
  /** By column, what an empty cell is worth. */
  private readonly missing: number[];
  private readonly mayFollow: RowShape["mayFollow"];
  /** `tails[k]` fills the family's columns from the k-th on. */
  private readonly tails: Row[] = [{ value: 0, cells: [] }];
  /** The same, with every cell empty. */
  private readonly empty: Row[];

  constructor(family: number[], missing: number[], mayFollow: RowShape["mayFollow"]) {
    this.mayFollow = mayFollow;
    this.family = family;
    this.missing = missing;
    for (const column of family.toReversed()) {
      const rest = this.tails[0]!;
      this.tails.unshift({ value: missing[column]! + rest.value, cells: [undefined, ...rest.cells] });
    }
    this.empty = [...this.tails];
  }

  /** Takes in one more item with its worth for each column, updates the family's cells in `row`, and returns their value. */
  prepend(item: Item, worths: number[], row: Row["cells"]): number {
    const { family, tails } = this;
    let isBetter = false;
    for (let k = 0; k < family.length; k++) {
      if (item.scores[family[k]!]! < MIN_SCORE || repeatsUnique(item, tails[k + 1]!)) continue;
      if (this.improve(k, item, worths[family[k]!]!)) isBetter = true;
    }
    if (isBetter) {
      for (let k = family.length - 2; k >= 0; k--) this.improve(k, undefined, this.missing[family[k]!]!);
      for (let k = 0; k < family.length; k++) row[family[k]!] = tails[0]!.cells[k];
    }
    return tails[0]!.value;
  }

  private improve(k: number, first: Item | undefined, worth: number): boolean {
    let rest = this.tails[k + 1]!;
    // The later cell gives way, since the earlier column is the more usual.
    if (first && rest.cells[0] && this.mayFollow?.(first.span, rest.cells[0].span) === false) rest = this.empty[k + 1]!;
    const next = rest.cells[0];
    // Twin cells, such as the two ends of a leg, are written alike and close together.
    const unlikeness =
      first && next
        ? COST.twinPath * Number(first.span.node.path !== next.span.node.path) +
          COST.twinGap * spanOf(first, next) +
          COST.twinStrength * Math.abs((first.span.mention?.strength ?? 0) - (next.span.mention?.strength ?? 0))
        : 0;
    const value = worth + rest.value - unlikeness;
    if (value <= this.tails[k]!.value) return false;
    this.tails[k] = { value, cells: [first, ...rest.cells] };
    return true;
  }
}

function repeatsUnique({ span }: Item, rest: Row): boolean {
  return (
    annotatorOf(span.mention?.type).isUniqueInRow === true &&
    rest.cells.some((other) => other && valueKey(other.span) === valueKey(span))
  );
}

function overlaps(cells: Row["cells"]): boolean {
  return cells.some(
    (a, at) => a && cells.some((b, other) => b && other < at && a.span.start < b.span.end && b.span.start < a.span.end),
  );
}
