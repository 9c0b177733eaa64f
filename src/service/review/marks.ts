// Where a result's values stand in a document.

import type { Mark } from "../../api/review.ts";
import { type Document, derived, Flag, isLeaf, type Span, spanOf, textOf, xpathOf } from "../../document/tree.ts";
import type { Select } from "../../rules/examples.ts";
import { locate } from "../../rules/locate.ts";
import { selectorOver } from "../../rules/selector.ts";
import { isSpanColumn, type Property } from "../../schema/columns.ts";
import type { CellEvidence, Evidence, Result } from "../../schema/result.ts";
import { groupBy, maxBy, own } from "../../util/collections.ts";
import type { Opened } from "./read.ts";

const elementsByPath = derived(({ nodes }) =>
  groupBy(
    nodes.filter((node) => !isLeaf(node)),
    xpathOf,
  ),
);

const flat = (text: string) => text.replace(/\s/g, " ");

/** The place that evidence or a candidate names, at or after the offset `from` if it stands there more than once. */
export function findPlace(document: Document, path: string, text: string, from = 0): Span | undefined {
  for (const node of elementsByPath(document).get(path) ?? []) {
    if (node.link === text) return spanOf(document, node);
    const [whole, wanted] = [flat(textOf(document, node)), flat(text)];
    const at = [whole.indexOf(wanted, from - node.start), whole.indexOf(wanted)].find((found) => found >= 0);
    if (at !== undefined) return spanOf(document, node, node.start + at, node.start + at + text.length);
  }
  return undefined;
}

/** A property's evidence cell by cell, each with its column's key. */
export function cellsOf({ columns }: Property, evidence: Evidence | undefined): [string, CellEvidence][] {
  const { key, shape } = columns[0]!;
  if (!Array.isArray(evidence)) return evidence && shape !== "cell" ? [[key, evidence]] : [];
  if (shape !== "cell") return evidence.map((cell) => [key, cell as CellEvidence]);
  return (evidence as Record<string, CellEvidence>[]).flatMap((row) =>
    columns.map((column): [string, CellEvidence] => [column.key, own(row, column.name) ?? { reason: "absent" }]),
  );
}

export type Placed = { key: string; span: Span };

export const markOf = ({ key, span: { start, end } }: Placed): Mark => ({ key, start, end });

/** The places from which a result took a property's values. */
export function placesOf(document: Document, property: Property, evidence: Evidence | undefined): Placed[] {
  const reached = new Map<string, number>();
  return cellsOf(property, evidence).flatMap(([key, { path, text }]) => {
    const span = path && text ? findPlace(document, path, text, reached.get(key)) : undefined;
    if (span) reached.set(key, span.end);
    return span ? [{ key, span }] : [];
  });
}

const isShown = ({ node }: Span) => !(node.flags & (Flag.hidden | Flag.embedded | Flag.title));

/** Of the places that show one value, the one that a reader would point at. */
export function shownAmong(spans: Span[]): Span | undefined {
  const standsAlone = ({ node, text }: Span) => text.length >= node.end - node.start - 2;
  const isAside = ({ node }: Span) => (node.flags & (Flag.chrome | Flag.alternative)) > 0;
  return maxBy(spans.filter(isShown), (span) => Number(standsAlone(span)) - 2 * Number(isAside(span)));
}

/** What to highlight: where a value was taken from data that no reader sees, its visible copy. */
export function highlightsOf(document: Document, { columns }: Property, placed: Placed[]): Mark[] {
  return placed.map(({ key, span }) => {
    const column = columns.find((each) => each.key === key)!;
    const copies = isShown(span) || column.shape === "cell" ? [] : locate(document, column, span.text);
    return markOf({ key, span: shownAmong(copies) ?? span });
  });
}

/** The label that would confirm a result: its values as the document spells them. */
export function labelOf({ name, columns }: Property, { record, evidence }: Result): unknown {
  const [value, found] = [own(record, name) ?? null, own(evidence, name)];
  if (value === null || !isSpanColumn(columns[0]!)) return value;
  const spelt = (cell: CellEvidence) => ("reason" in cell ? null : cell.text);
  if (!Array.isArray(found)) return spelt(found!);
  if (columns[0]!.shape === "list") return (found as CellEvidence[]).map(spelt);
  return (found as Record<string, CellEvidence>[]).map((row) =>
    Object.fromEntries(Object.entries(row).map(([cell, each]) => [cell, spelt(each)])),
  );
}

export const selectIn = ({ content, document }: Opened): Select =>
  content.html ? selectorOver(content.html, document) : () => [];
