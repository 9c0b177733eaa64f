// Rows of a page, where each is one of several like elements: the cards of a list, the posts of a thread. A template
// writes them all alike, so the places of the cells are chosen for all rows together.

import type { Document, Node, Span } from "../document/tree.ts";
import { commonAncestor, elementOf, Flag, isLeaf, leafCount } from "../document/tree.ts";
import { sameValueKey } from "../rules/locate.ts";
import { withoutCopies } from "../rules/row-context.ts";
import type { Column } from "../schema/columns.ts";
import { applyCut, LINK, WHOLE } from "../template/cut.ts";
import { LEADS_NOWHERE } from "../template/fields.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { entry, firstPast, groupBy, maxBy, memoize, sum, topBy } from "../util/collections.ts";
import { mix } from "../util/hash.ts";
import { wordSet } from "../util/text.ts";
import { isLink } from "../values/index.ts";
import type { Option } from "./find-rows.ts";
import { logit } from "./learning/softmax.ts";
import { conceptOf, roleOf } from "./meaning/meaning.ts";
import type { Pick } from "./segment.ts";
import { RECORDS } from "./tuning.ts";

export interface CellOptions {
  column: Column;
  /** Those in the page's body, in its order. */
  options: Option[];
}

const PARAGRAPHS = wordSet("p ul ol li h2 h3 h4 b strong em i");

/** For one element: each column's best score among the places inside it. */
type Best = Float64Array;

/** Undefined where no kind of element holds most of a row's cells. */
export function findRecords(document: Document, cells: CellOptions[]): Map<string, Pick>[] | undefined {
  const best = bestInside(cells);
  const worthOf = (node: Node) =>
    (sum(best.get(node)!, Math.sqrt) / cells.length) ** RECORDS.wholeness *
    (node.flags & Flag.hidden ? RECORDS.hidden : 1);
  const groups = topBy(groupsOf(document, [...best.keys()]), (group) => sum(group, worthOf) + group[0]!.depth * 1e-9);
  const main = groups[0];
  if (!main || main.length < 2) return undefined;
  const usual = topBy(main, worthOf)[Math.floor(main.length / 4)]!;
  const hasMostCells = (node: Node) =>
    sum(best.get(node)!, (score) => Number(score >= RECORDS.leastCell)) > cells.length / 2;
  if (!hasMostCells(usual)) return undefined;

  const isRow = (node?: Node) => !!node && worthOf(node) >= RECORDS.leastRow * worthOf(usual);
  // What is too slight for a row may be the second half of one, as a post of two words is.
  const sets = [main.filter((node, at) => isRow(node) || (isRow(main[at - 1]) && isRow(main[at + 1])))];
  // A thread's first post, or a list's featured items, are written differently.
  for (const group of groups.slice(1)) {
    const free = group.filter(
      (node) =>
        hasMostCells(node) &&
        worthOf(node) >= RECORDS.otherRow * worthOf(usual) &&
        !sets.some((set) => set.some((row) => overlap(row, node))),
    );
    if (free.length) sets.push(free);
  }
  const rows = sets
    .flatMap((set) => withHalvesJoined(set, cellsOf(document, set, cells), isRow))
    .filter(({ size }) => size);
  const startOf = (row: Map<string, Pick>) => Math.min(...[...row.values()].map(({ span }) => span.node.index));
  return withoutCopies(rows.sort((a, b) => startOf(a) - startOf(b)));
}

const overlap = (a: Node, b: Node) => commonAncestor(a, b).depth === Math.min(a.depth, b.depth);

function bestInside(cells: CellOptions[]): Map<Node, Best> {
  const best = new Map<Node, Best>();
  for (const [at, { options }] of cells.entries()) {
    for (const { span, score } of options) {
      for (let node = elementOf(span.node); node.depth > 1; node = node.parent!) {
        const scores = entry(best, node, () => new Float64Array(cells.length));
        if (scores[at]! >= score) break;
        scores[at] = score;
      }
    }
  }
  return best;
}

/** Elements are alike if they have one path, and either one class or one parent. */
function groupsOf(document: Document, nodes: Node[]): Node[][] {
  const around = surroundingsOf(document);
  const ordered = nodes.sort((a, b) => a.index - b.index);
  const byClass = groupBy(ordered, (node) => mix(mix(node.path, around.kind(node)), around.kind(node.parent!)));
  const byParent = groupBy(ordered, (node) => mix(node.path, node.parent!.index));
  return [...byClass.values(), ...byParent.values()];
}

/** A node, and the elements around it that hold nothing else. */
function wrappersOf(node: Node): Node[] {
  const { parent } = node;
  return parent?.parent && leafCount(parent) === leafCount(node) ? [node, ...wrappersOf(parent)] : [node];
}

/** Each row with the sibling that every one of them has on the same side, as where a post's date stands in a bar above it. */
function partsOfRows(document: Document, rows: Node[]): Node[][] {
  const [around, own] = [surroundingsOf(document), new Set(rows)];
  const positions = memoize((parent: Node) => new Map(parent.children.map((child, at) => [child, at])));
  for (const side of rows.length > 1 ? [-1, 1] : []) {
    const beside = rows.map((row) => row.parent!.children[positions(row.parent!).get(row)! + side]);
    const isPart = (node?: Node) =>
      node && !own.has(node) && node.path === beside[0]!.path && around.kind(node) === around.kind(beside[0]!);
    if (beside.every(isPart)) return rows.map((row, at) => [row, beside[at]!]);
  }
  return rows.map((row) => [row]);
}

/** Where the two halves of a row are written alike, as two `<tr>` are, each was taken for a row with half of the cells. */
function withHalvesJoined(
  elements: Node[],
  rows: Map<string, Pick>[],
  isRow: (node: Node) => boolean,
): Map<string, Pick>[] {
  const joined: Map<string, Pick>[] = [];
  for (let at = 0; at < rows.length; at++) {
    if (!isRow(elements[at]!)) continue;
    const [row, next] = [rows[at]!, rows[at + 1]];
    const isHalf =
      row.size > 0 &&
      next?.size &&
      elements[at]!.endLeaf === elements[at + 1]!.firstLeaf &&
      ![...next.keys()].some((key) => row.has(key));
    joined.push(isHalf ? new Map([...row, ...rows[++at]!]) : row);
  }
  return joined;
}

function optionsIn(element: Node, options: Option[]): Option[] {
  const start = firstPast(options, ({ span }) => span.node.index >= element.index);
  let end = start;
  while (options[end] && commonAncestor(options[end]!.span.node, element) === element) end++;
  return options.slice(start, end);
}

/** In each row, each column takes the place that scores best there and, by its like in the other rows, on the whole. */
export function cellsOf(document: Document, rows: Node[], cells: CellOptions[]): Map<string, Pick>[] {
  const around = surroundingsOf(document);
  const picks = rows.map(() => new Map<string, Pick>());
  // A post of one line is a text, and one of several is the element around them. They have one place all the same.
  const placesOf = memoize(({ span, cut }: Option) =>
    (cut.kind === "text" ? wrappersOf(span.node) : [span.node]).map((node) => {
      const element = elementOf(node);
      return `${node.path} ${around.kind(element)} ${around.kind(element.parent!)} ${JSON.stringify(cut)}`;
    }),
  );
  const parts = partsOfRows(document, rows);
  const byColumn = cells.map(({ column, options }) => {
    const inRows = parts.map((some) => some.flatMap((part) => optionsIn(part, options)));
    const scores = new Map<string, number[]>();
    for (const inside of inRows) {
      const best = new Map<string, number>();
      for (const option of inside)
        for (const place of placesOf(option)) best.set(place, Math.max(option.score, best.get(place) ?? 0));
      for (const [place, score] of best) entry(scores, place, (): number[] => []).push(score);
    }
    const usual = new Map(
      [...scores].map(([place, all]) => [
        place,
        sum(all, (score) => score) / (all.length + RECORDS.rarity * (rows.length - all.length)),
      ]),
    );
    const scored = inRows.map((inside) =>
      inside.map((option) => ({
        ...option,
        score:
          RECORDS.own * option.score +
          (1 - RECORDS.own) * Math.max(...placesOf(option).map((place) => usual.get(place)!)),
      })),
    );
    return { column, scored, top: Math.max(0, ...usual.values()) };
  });
  // A row's link is its name's, so names are settled first.
  for (const { column, scored, top } of topBy(byColumn, (each) => each.top - Number(isLink(each.column)))) {
    for (const [at, row] of picks.entries()) {
      const others = [...row.values()].map(({ span }) => span);
      const name = cells.find((each) => roleOf(each.column) === "headline" && row.has(each.column.key));
      const named = name && conceptOf(column) === "link" ? row.get(name.column.key)! : undefined;
      const link = named && linkOf(document, named.span.node);
      if (link) {
        row.set(column.key, { span: link, cut: LINK, confidence: named.confidence });
        continue;
      }
      const free = scored[at]!.filter(
        ({ span }) =>
          !others.some(
            (other) =>
              span.start < other.end && other.start < span.end && span.start < span.end && other.start < other.end,
          ),
      );
      const pick = maxBy(free, ({ score }) => score);
      if (!pick || pick.score < Math.max(RECORDS.leastCell, RECORDS.shareOfUsual * top)) continue;
      const isSame = ({ span }: Option) => sameValueKey(document, span) === sameValueKey(document, pick.span);
      const rival = Math.max(0, ...free.filter((other) => !isSame(other)).map(({ score }) => score));
      row.set(column.key, { span: pick.span, cut: pick.cut, confidence: cellConfidence(pick.score, rival) });
    }
  }
  for (const { column } of cells.filter((each) => each.column.mediaType))
    for (const [at, row] of picks.entries()) {
      const pick = row.get(column.key);
      const others = [...row.values()].filter((other) => other !== pick).map(({ span }) => span.node);
      if (pick) row.set(column.key, withItsParagraphs(document, pick, parts[at]!, others));
    }
  return picks;
}

/** The link around a node, or else around its first text. */
function linkOf(document: Document, node: Node): Span | undefined {
  for (const start of [node, document.leaves[node.firstLeaf]!])
    for (let each: Node | undefined = start; each; each = each.parent)
      if (each.tag === "a") return LEADS_NOWHERE.test(each.link) ? undefined : applyCut(document, each, LINK)[0];
  return undefined;
}

/** A long text that is one of several paragraphs, or one line among others, is all of them. */
function withItsParagraphs(document: Document, pick: Pick, parts: Node[], others: Node[]): Pick {
  const inner = wrappersOf(pick.span.node).at(-1)!;
  const outer = inner.parent!;
  const isParagraph = isLeaf(inner) || PARAGRAPHS.has(inner.tag);
  const isFree =
    parts.some((part) => part.depth < outer.depth && overlap(part, outer)) &&
    !others.some((other) => overlap(other, outer));
  const [span] = isParagraph && isFree ? applyCut(document, outer, WHOLE) : [];
  return span ? withItsParagraphs(document, { ...pick, span, cut: WHOLE }, parts, others) : pick;
}

/** Once a row is known, what counts is a cell's lead over the other values in it. */
function cellConfidence(score: number, rival: number): number {
  const [odds, against] = [Math.exp(logit(score)), Math.exp(logit(rival))];
  return Math.min(0.98, odds / (odds + RECORDS.rivalWeight * against + RECORDS.none));
}
