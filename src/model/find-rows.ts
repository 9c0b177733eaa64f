// Rule refinement for rows: "Automated Extractions for Machine Generated Mail", 3.4. The forest says how likely each
// annotation is to be each column. Here the annotations are cut into rows, so that the whole is as likely as it can be.
import { mentionTypeOf } from "../annotate/index.ts";
import { entry, groupBy, own, sum } from "../collections.ts";
import type { Column } from "../columns.ts";
import { commonAncestor, type Document, Flag, type Span } from "../document/tree.ts";
import { valueKey } from "../rules/locate.ts";
import type { Cut } from "../template/cut.ts";
import type { Pick } from "./assign.ts";
import type { Model } from "./model.ts";

interface Option {
  span: Span;
  cut: Cut;
  score: number;
}

/** A place, with its score for each column. */
interface Item {
  span: Span;
  cut: Cut;
  scores: number[];
}

/** For each column, the item that fills it. */
type Filling = (Item | undefined)[];

const P = JSON.parse(process.env.RP ?? "{}");
const MIN_SCORE = P.min ?? 0.04;
const MAX_ITEMS_IN_ROW = 40;
/** Columns of one type are easier to find than to tell apart, so each takes this share of its siblings' scores. */
const SIBLING_SHARE = P.sib ?? 0.4;
/** A cell with this score is as likely to belong to a row as not. */
const EVEN_SCORE = P.even ?? 0.08;
const COST = {
  missing: P.miss ?? 1.2,
  inherited: P.inh ?? 0.3,
  width: P.width ?? 0.5,
  row: P.row ?? 0.3,
  tree: P.tree ?? 0.15,
};

export function findRows(
  model: Model,
  document: Document,
  cells: { column: Column; options: Option[] }[],
): Map<string, Pick>[] {
  const columns = cells.map(({ column }) => column);
  const profiles = columns.map(({ key }) => own(model.profiles, key));
  // Within a row, columns of one type come in the order that the labels showed: departure before arrival.
  const families = [...groupBy(columns.keys(), (at) => mentionTypeOf(columns[at]!) ?? columns[at]).values()];
  for (const family of families) family.sort((a, b) => (profiles[a]?.order ?? 0) - (profiles[b]?.order ?? 0));
  const items = itemsOf(
    cells.map(({ options }) => options),
    families,
  );
  const worth = (item: Item | undefined, column: number) =>
    item ? Math.log(item.scores[column]! / EVEN_SCORE) : -COST.missing * (profiles[column]?.presence ?? 0) ** 2;

  const depthBetween = (a: Item | undefined, b: Item | undefined) =>
    a && b ? commonAncestor(a.span.node, b.span.node).depth : 0;
  const gaps = items.map((item, at) => depthBetween(items[at - 1], item));

  /** `best[end]` is the best reading of the items before `end`. */
  const best: { value: number; from: number; row?: Filling }[] = [{ value: 0, from: 0 }];
  for (let end = 1; end <= items.length; end++) {
    best[end] = { value: best[end - 1]!.value, from: end - 1 };
    const fillers = families.map((family) => new FamilyFiller(family, worth));
    let level = Infinity;
    for (let start = end - 1; start >= Math.max(0, end - MAX_ITEMS_IN_ROW); start--) {
      if (start < end - 1) level = Math.min(level, gaps[start + 1]!);
      for (const filler of fillers) filler.prepend(items[start]!);
      const row: Filling = [];
      for (const filler of fillers) filler.fill(row);
      const used = row.filter((item) => item !== undefined);
      if (!used.includes(items[start]!) || !used.includes(items[end - 1]!) || overlaps(used)) continue;
      const width =
        items[end - 1]!.span.node.firstLeaf -
        items[start]!.span.node.firstLeaf +
        (items[end - 1]!.span.start - items[start]!.span.start) / 60;
      // A row is more likely to be a whole subtree than to straddle two.
      const straddles =
        used.length > 1
          ? Math.max(0, Math.min(3, (gaps[start] ?? 0) - level)) + Math.max(0, Math.min(3, (gaps[end] ?? 0) - level))
          : 0;
      const value =
        best[start]!.value +
        sum(columns.keys(), (at) => worth(row[at], at)) -
        COST.width * Math.log1p(width) -
        COST.tree * straddles -
        COST.row * columns.length;
      if (value > best[end]!.value) best[end] = { value, from: start, row };
    }
  }

  const rows: Filling[] = [];
  for (let end = items.length; end > 0; end = best[end]!.from) if (best[end]!.row) rows.unshift(best[end]!.row!);
  const whole = withoutSummaries(withHeadings(rows, columns, items));
  void document;
  return whole.map((row) => {
    const support = sum(columns.keys(), (at) => row[at]?.scores[at] ?? 0) / columns.length;
    return new Map(
      columns.flatMap(({ key }, at): [string, Pick][] => {
        const item = row[at];
        return item
          ? [
              [
                key,
                {
                  span: item.span,
                  cut: item.cut,
                  confidence: Math.min(0.98, 0.35 + 0.45 * Math.sqrt(item.scores[at]!) + 0.35 * support),
                },
              ],
            ]
          : [];
      }),
    );
  });
}

function itemsOf(options: Option[][], families: number[][]): Item[] {
  const items = new Map<string, Item>();
  options.forEach((ofColumn, column) => {
    for (const { span, cut, score } of ofColumn) {
      if (span.node.flags & (Flag.title | Flag.embedded)) continue;
      const item = entry(items, `${span.start}:${span.end}:${span.mention?.type ?? span.node.index}`, () => ({
        span,
        cut,
        scores: options.map(() => 0),
      }));
      item.scores[column] = Math.max(item.scores[column]!, score);
    }
  });
  for (const item of items.values()) {
    const raw = [...item.scores];
    for (const family of families) {
      const total = sum(family, (column) => raw[column]!);
      for (const column of family)
        item.scores[column] = Math.min(1, raw[column]! + SIBLING_SHARE * (total - raw[column]!));
    }
  }
  return [...items.values()]
    .filter(({ scores }) => Math.max(...scores) >= MIN_SCORE)
    .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
}

/** The best way to fill a family's columns, in order, from a stretch of items that grows leftwards. */
class FamilyFiller {
  private readonly family: number[];
  private readonly worth: (item: Item | undefined, column: number) => number;
  /** `tails[k]` fills the family's columns from the k-th on. */
  private readonly tails: { value: number; items: Filling }[] = [];

  constructor(family: number[], worth: FamilyFiller["worth"]) {
    this.family = family;
    this.worth = worth;
    this.tails[family.length] = { value: 0, items: [] };
    for (let k = family.length - 1; k >= 0; k--) this.tails[k] = this.extend(k, undefined);
  }

  prepend(item: Item): void {
    const improve = (k: number, first: Item | undefined) => {
      const tried = this.extend(k, first);
      if (tried.value > this.tails[k]!.value) this.tails[k] = tried;
    };
    this.family.forEach((column, k) => {
      // No flight arrives where it left.
      const isRepeat =
        item.span.mention?.type === "airport" &&
        this.tails[k + 1]!.items.some((other) => other && valueKey(other.span) === valueKey(item.span));
      if (item.scores[column]! >= MIN_SCORE && !isRepeat) improve(k, item);
    });
    for (let k = this.family.length - 2; k >= 0; k--) improve(k, undefined);
  }

  fill(row: Filling): void {
    for (const [k, column] of this.family.entries()) row[column] = this.tails[0]!.items[k];
  }

  private extend(k: number, first: Item | undefined) {
    const rest = this.tails[k + 1]!;
    return { value: this.worth(first, this.family[k]!) + rest.value, items: [first, ...rest.items] };
  }
}

function overlaps(items: Item[]): boolean {
  return items.some((a, at) =>
    items.some((b, other) => other < at && a.span.start < b.span.end && b.span.start < a.span.end),
  );
}

/** A row without a date takes the one that stands above it, unless that one is inside another row. */
function withHeadings(rows: Filling[], columns: Column[], items: Item[]): Filling[] {
  const startOf = (row: Filling, except: number) =>
    Math.min(...row.map((item, at) => (item && at !== except ? item.span.start : Infinity)));
  columns.forEach(({ format }, column) => {
    if (format !== "date") return;
    let [heading, next]: [Item | undefined, number] = [undefined, 0];
    for (const row of rows) {
      const start = startOf(row, column);
      for (; next < items.length && items[next]!.span.start < start; next++)
        if (items[next]!.scores[column]! >= 0.25) heading = items[next];
      if (row[column] && row[column].span.start > start) heading = undefined;
      row[column] ??= heading;
      while (next < items.length && row.some((item) => item && item.span.start >= items[next]!.span.start)) next++;
    }
  });
  return rows;
}

/** Drops hidden copies, and rows that only say again a part of what a fuller row says. */
function withoutSummaries(rows: Filling[]): Filling[] {
  const size = (row: Filling) => sum(row, (item) => Number(item !== undefined));
  const rank = (row: Filling) => size(row) - (row.some((item) => item && item.span.node.flags & Flag.hidden) ? 0.5 : 0);
  const fullest = Math.max(0, ...new Set(rows.map(rank)));
  const same = (a: Filling, b: Filling) =>
    sum(a.keys(), (at) =>
      Number(a[at] !== undefined && b[at] !== undefined && valueKey(a[at].span) === valueKey(b[at].span)),
    );
  return rows.filter(
    (row) =>
      rank(row) === fullest ||
      !rows.some((other) => rank(other) > rank(row) && same(row, other) >= size(row) - (size(row) > 3 ? 1 : 0)),
  );
}
