// Cuts a document's likely cells into rows, by dynamic programming, so that the whole is as likely as it can be.
import { sum } from "../collections.ts";
import { commonAncestor, type Span } from "../document/tree.ts";
import { valueKey } from "../rules/locate.ts";
import type { Cut } from "../template/cut.ts";

/** A place, with its score for each column. */
export interface Item {
  span: Span;
  cut: Cut;
  scores: number[];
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
}

export const MIN_SCORE = 0.03;
const MAX_ITEMS_IN_ROW = 40;
/** A cell with this score is as likely to belong to a row as not. */
const EVEN_SCORE = 0.08;
/** In log odds. */
const COST = { missingCell: 1.2, width: 1, straddling: 0.15, twinPath: 0.4, twinGap: 0.3, twinStrength: 0.5 };

/** The rows, each of which must be worth more than `toll`, and the clearest row that could be made at all. */
export function segment(
  items: Item[],
  { families, presence }: RowShape,
  toll: number,
): { rows: Row[]; clearest: Row | undefined } {
  const worth = (item: Item | undefined, column: number) =>
    item ? Math.log(item.scores[column]! / EVEN_SCORE) : -COST.missingCell * presence[column]! ** 2;
  const joints = items.map(({ span }, at) => (at ? commonAncestor(items[at - 1]!.span.node, span.node).depth : 0));
  /** `best[end]` is the best reading of the items before `end`. */
  const best: { total: number; from: number; row?: Row }[] = [{ total: 0, from: 0 }];
  let clearest: Row | undefined;
  for (let end = 1; end <= items.length; end++) {
    best[end] = { total: best[end - 1]!.total, from: end - 1 };
    const fillers = families.map((family) => new FamilyFiller(family, worth));
    let level = Infinity;
    for (let start = end - 1; start >= Math.max(0, end - MAX_ITEMS_IN_ROW); start--) {
      const [first, last] = [items[start]!, items[end - 1]!];
      if (first !== last) level = Math.min(level, joints[start + 1]!);
      const cells: Row["cells"] = [];
      for (const filler of fillers) filler.prepend(first, cells);
      if (!cells.includes(first) || !cells.includes(last) || overlaps(cells)) continue;
      // A row is more likely to be a whole subtree than to straddle two.
      const straddling = sum([joints[start]!, joints[end] ?? 0], (joint) => Math.max(0, Math.min(3, joint - level)));
      const value =
        sum(fillers, (filler) => filler.value) - COST.width * spanOf(first, last) - COST.straddling * straddling;
      if (value > (clearest?.value ?? -Infinity)) clearest = { cells, value };
      const total = best[start]!.total + value - toll;
      if (total > best[end]!.total) best[end] = { total, from: start, row: { cells, value } };
    }
  }
  const rows: Row[] = [];
  for (let end = items.length; end > 0; end = best[end]!.from) if (best[end]!.row) rows.push(best[end]!.row!);
  return { rows: rows.reverse(), clearest };
}

function spanOf(first: Item, last: Item): number {
  return Math.log1p(
    (last.span.node.firstLeaf - first.span.node.firstLeaf + (last.span.start - first.span.start) / 40) / 4,
  );
}

/** The best way to fill a family's columns, in order, from a stretch of items that grows leftwards. */
class FamilyFiller {
  private readonly family: number[];
  private readonly worth: (item: Item | undefined, column: number) => number;
  /** `tails[k]` fills the family's columns from the k-th on. */
  private readonly tails: Row[] = [];

  constructor(family: number[], worth: FamilyFiller["worth"]) {
    this.family = family;
    this.worth = worth;
    this.tails[family.length] = { value: 0, cells: [] };
    for (let k = family.length - 1; k >= 0; k--) this.improve(k, undefined);
  }

  get value(): number {
    return this.tails[0]!.value;
  }

  /** Takes in one more item, and writes the family's best cells into `row`. */
  prepend(item: Item, row: Row["cells"]): void {
    this.family.forEach((column, k) => {
      // No journey ends where it began.
      const isRepeat =
        item.span.mention?.type === "airport" &&
        this.tails[k + 1]!.cells.some((other) => other && valueKey(other.span) === valueKey(item.span));
      if (item.scores[column]! >= MIN_SCORE && !isRepeat) this.improve(k, item);
    });
    for (let k = this.family.length - 2; k >= 0; k--) this.improve(k, undefined);
    for (const [k, column] of this.family.entries()) row[column] = this.tails[0]!.cells[k];
  }

  private improve(k: number, first: Item | undefined): void {
    const rest = this.tails[k + 1]!;
    const next = rest.cells[0];
    // Twin cells, such as the two ends of a leg, are written alike and close together.
    const unlikeness =
      first && next
        ? COST.twinPath * Number(first.span.node.path !== next.span.node.path) +
          COST.twinGap * spanOf(first, next) +
          COST.twinStrength * Math.abs((first.span.mention?.strength ?? 0) - (next.span.mention?.strength ?? 0))
        : 0;
    const value = this.worth(first, this.family[k]!) + rest.value - unlikeness;
    if (value > (this.tails[k]?.value ?? -Infinity)) this.tails[k] = { value, cells: [first, ...rest.cells] };
  }
}

function overlaps(cells: Row["cells"]): boolean {
  return cells.some(
    (a, at) => a && cells.some((b, other) => b && other < at && a.span.start < b.span.end && b.span.start < a.span.end),
  );
}
