// Rule refinement for rows: "Automated Extractions for Machine Generated Mail", 3.4. The forest says how likely each
// annotation is to be each column. Here those odds are turned into whole rows.

import { type Document, Flag, type Span } from "../document/tree.ts";
import { CUES, type CueName, cueValue } from "../rules/cues.ts";
import { type Cells, shareHeading, withoutCopies } from "../rules/row-context.ts";
import type { Column } from "../schema/columns.ts";
import { applyCut, type Cut } from "../template/cut.ts";
import { holdsData } from "../template/personal.ts";
import { entry, groupBy, maxBy, own, sum } from "../util/collections.ts";
import { annotatorOf, mentionTypeOf } from "../values/index.ts";
import { withNamesInFront } from "./mail-items.ts";
import { dayOfDeparture, discountOwnDay, isSumLabel, maySpanFlight, withoutReplaced } from "./mail-rows.ts";
import { asItemised } from "./mail-sums.ts";
import { conceptOf } from "./meaning/meaning.ts";
import type { Model } from "./model.ts";
import { type Item, MIN_SCORE, type Pick, type Row, type RowShape, segment } from "./segment.ts";

export interface Option {
  span: Span;
  cut: Cut;
  score: number;
}

/** The weight of cues by which a cell may differ from the clearest row's before its score falls to 1/e. */
const TOLERANCE = 3.5;
/** A row must be worth this share of the clearest one. */
const MIN_ROW_SHARE = 0.25;
/** A row worth less than this share of the clearest may be a summary of others. */
const CLEAR_SHARE = 0.7;
const MIN_HEADING_SCORE = 0.2;
const LEADING_ORDER = 0.1;
const LEADER_SHARE = 0.25;
/** In mail, what a row gains in confidence by having all of its cells. */
const WHOLE_ROW = 0.08;
/** The weight of cues by which a cell may differ from the clearest row's, and the share of its score that it then gets. */
const SAME_PLACE = 1.7;
const PLACE_SHARE = { name: 0.5, mention: 0.8 };
const NAMING = ["name", "description"];
const SIBLING_SHARE = 0.7;

/** What one cell has in common with the same cell of the other rows. */
const PARALLEL: CueName[] = [
  "state",
  "tag",
  "path",
  "kind",
  "name",
  "nthText",
  "nth",
  "nthParent",
  "label",
  "header",
  "rowLead",
  "lineLead",
  "wordBefore",
  "rank",
  "opening",
  "shapeBefore",
];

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
  const isMail = document.kind === "mail";
  // A page's cards put their cells in any order, but the name of an item comes before its amount in every receipt.
  const leader = profiles.findIndex(
    (profile, at) => isMail && !mentionTypeOf(columns[at]!) && !!profile?.sources && profile.order < LEADING_ORDER,
  );
  const shape: RowShape = {
    families,
    presence: profiles.map((profile) => profile?.presence ?? 0),
    leader: leader < 0 ? undefined : leader,
    mayFollow:
      isMail && columns.some(({ format }) => format === "flight-number")
        ? (start, end) => maySpanFlight(document, start, end)
        : undefined,
  };
  const offered = itemsOf(
    cells.map(({ options }) => options),
    families,
  ).filter((item) => isMail || isLikely(item));
  const isReceipt = leader >= 0 && NAMING.includes(conceptOf(columns[leader]!) ?? "");
  const items = isReceipt ? withNamesInFront(document, offered, leader) : offered;
  if (isMail) discountOwnDay(document, items);

  // A template writes all its rows alike, so the clearest row shows where the cells of the others are.
  const { clearest } = segment(
    items.filter((item) => isLikely(item) && !(isMail && isSumLabel(item.span))),
    shape,
    0,
  );
  const checked = (rows: Map<string, Pick>[]) => (isReceipt ? asItemised(document, columns, leader, rows) : rows);
  if (!clearest || clearest.value <= 0) return checked([]);
  const odds = new Map(items.map((item) => [item, item.scores]));
  const clearCells = clearest.cells.flatMap((item) => item?.span ?? []);
  const cuesOf = (item: Item) => parallelCues(document, item, clearCells);
  const patterns = clearest.cells.map((item) => item && cuesOf(item));
  for (const item of items) {
    const cues = cuesOf(item);
    item.scores = item.scores.map((score, column) => {
      const pattern = patterns[column];
      const unlike = pattern
        ? sum(PARALLEL.keys(), (at) => (pattern[at] && pattern[at] !== cues[at] ? CUES[PARALLEL[at]!].weight : 0))
        : 1;
      const model = clearest.cells[column];
      const share = isMail && model && unlike <= SAME_PLACE ? shareInPlace(item.span, model.span, column, shape) : 0;
      const least = share && share * odds.get(model!)![column]!;
      if (least > score) odds.get(item)![column] = least;
      return Math.max(least, score) * Math.exp(-unlike / TOLERANCE);
    });
  }
  const { rows } = segment(items.filter(isLikely), shape, MIN_ROW_SHARE * clearest.value);

  const cellsOf = ({ cells }: Row) => new Map(columns.flatMap(({ key }, at) => (cells[at] ? [[key, cells[at]]] : [])));
  const values = new Map(rows.map((row) => [cellsOf(row), row.value]));
  const found = [...values.keys()];
  // The day above a journey is that of its start.
  for (const [at, { key, format }] of columns.entries()) {
    if (!annotatorOf(format).headsRows || !families.some(([first]) => first === at)) continue;
    for (const row of isMail ? found.filter((row) => row.has(key)) : []) {
      const times = [...row.values()].filter(({ span }) => span.mention?.type === "time");
      row.set(key, dayOfDeparture(row.get(key)!, times, items));
    }
    shareHeading(
      found,
      key,
      items.filter(({ scores }) => scores[at]! >= MIN_HEADING_SCORE),
    );
  }
  const best = maxBy(found, (row) => values.get(row)!)!;
  const isClear = (row: Cells<Item>) => values.get(row)! >= CLEAR_SHARE * values.get(best)! && row.size >= best.size;
  const distinct = withoutCopies(found, isClear, ({ size }) => (size > 3 ? 1 : 0));
  // In mail an amount alone, or beside "Subtotal", is no item.
  const isItem = (row: Cells<Item>) =>
    row.size >= Math.min(2, columns.length) && ![...row.values()].some(({ span }) => isSumLabel(span));
  const picked = (isMail ? withoutReplaced(document, distinct.filter(isItem)) : distinct).map((row) => {
    const ownOdds = (key: string) => odds.get(row.get(key)!)![columns.findIndex((column) => column.key === key)]!;
    // A text before a sure amount is an item's name, however little it looks like one.
    const borrowed = (key: string) =>
      key === columns[leader]?.key ? LEADER_SHARE * Math.max(...[...row.keys()].map(ownOdds)) : 0;
    const oddsOf = (key: string) => Math.max(ownOdds(key), borrowed(key));
    const support = sum(row.keys(), oddsOf) / columns.length;
    const confidenceOf = (key: string) =>
      Math.min(
        0.97,
        0.25 + (isMail && row.size === columns.length ? WHOLE_ROW : 0) + 0.4 * Math.sqrt(oddsOf(key)) + 0.4 * support,
      );
    return new Map([...row].map(([key, { span, cut }]) => [key, { span, cut, confidence: confidenceOf(key) }]));
  });
  return checked(picked);
}

const isWhole = ({ node, text }: Span) => text.length >= node.end - node.start;
const isLikely = ({ scores }: Item) => Math.max(...scores) >= MIN_SCORE;

/** Where a mail's cell stands as the clearest row's does, its place says more than its looks. */
function shareInPlace(span: Span, model: Span, column: number, { leader }: RowShape): number {
  // An item's name may be any text. Its amount stands too much like its unit price.
  if (leader !== undefined) return column === leader && isWhole(span) === isWhole(model) ? PLACE_SHARE.name : 0;
  // The classifier trusts a leg less the later it comes.
  const [ours, theirs] = [span.mention, model.mention];
  const isAlike = ours && ours.type === theirs?.type && ours.strength >= theirs.strength / 2;
  return isAlike ? PLACE_SHARE.mention : 0;
}

function parallelCues(document: Document, { span, cut }: Item, cells: Span[]): number[] {
  const rank = cut.kind === "mention" ? applyCut(document, span.node, cut).indexOf(span) : 0;
  return PARALLEL.map((name) => {
    const wording = CUES[name].wording?.(document, span);
    // The name of an item stands where the label of its amount would, and is no pattern for the other rows.
    const isCell =
      wording && cells.includes(span) && cells.some(({ start, end }) => start < wording.end && wording.start < end);
    return isCell || (wording && holdsData(document, wording.start, wording.end))
      ? 0
      : cueValue(name, document, span, rank);
  });
}

function itemsOf(options: Option[][], families: number[][]): Item[] {
  const items = new Map<string, Item>();
  options.forEach((ofColumn, column) => {
    for (const { span, cut, score } of ofColumn) {
      if (span.node.flags & (Flag.title | Flag.embedded)) continue;
      const key = `${span.start}:${span.end}:${span.mention?.type ?? span.node.index}`;
      const item = entry(items, key, () => ({ span, cut, scores: options.map(() => 0) }));
      item.scores[column] = Math.max(item.scores[column]!, score);
    }
  });
  // Columns of one type are easier to find than to tell apart, so each takes a share of its siblings' scores.
  for (const item of items.values()) {
    const raw = [...item.scores];
    for (const family of families) {
      const total = sum(family, (column) => raw[column]!);
      for (const column of family)
        item.scores[column] = Math.min(1, raw[column]! + SIBLING_SHARE * (total - raw[column]!));
    }
  }
  return [...items.values()].sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
}
