// Where a result's values and a label's values stand in a document.

import type { LabelProblem, Mark } from "../../api/review.ts";
import { type Document, derived, isLeaf, type Span, spanOf, textOf, xpathOf } from "../../document/tree.ts";
import { examplesOf, isSelector, type Select } from "../../rules/examples.ts";
import { selectorOver } from "../../rules/selector.ts";
import { isSpanColumn, type Property, type Schema } from "../../schema/columns.ts";
import type { Label } from "../../schema/labels.ts";
import { flatLabel } from "../../schema/nesting.ts";
import type { CellEvidence, Evidence, Result } from "../../schema/result.ts";
import { groupBy, own } from "../../util/collections.ts";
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

export function marksOf(document: Document, cells: [string, Pick<CellEvidence, "path" | "text">][]): Mark[] {
  const reached = new Map<string, number>();
  return cells.flatMap(([key, { path, text }]) => {
    const span = path && text ? findPlace(document, path, text, reached.get(key)) : undefined;
    if (span) reached.set(key, span.end);
    return span ? [{ key, start: span.start, end: span.end }] : [];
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

/** Finds a label as training will, and says what training will not find. */
export function locateLabel(opened: Opened, schema: Schema, label: Label): { marks: Mark[]; problems: LabelProblem[] } {
  const problems: LabelProblem[] = [];
  const select: Select = Object.values(label.fields).flat().some(isSelector) ? selectIn(opened) : () => [];
  const marks = schema.properties
    .filter(({ columns }) => isSpanColumn(columns[0]!))
    .flatMap((property) => [
      ...examplesOf(
        opened.document,
        property,
        flatLabel(schema, label),
        select,
        ({ column = property.name, value, message }) =>
          problems.push({ column, message: typeof value === "string" ? `“${value}”: ${message}` : message }),
      ),
    ])
    .flatMap(([key, { targets }]) =>
      targets.map(({ options }) => ({ key, start: options[0]!.start, end: options[0]!.end })),
    );
  return { marks, problems };
}
