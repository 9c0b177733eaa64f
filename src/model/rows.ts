// Puts a document's likely cells into rows: by a table's header, by like elements, or else by their order.

import { commonAncestor, type Document, Flag, isLeaf, leafAt, type Node } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { WHOLE } from "../template/cut.ts";
import type { Ranked } from "./contest.ts";
import { findRecords } from "./find-records.ts";
import { findRows, type Option } from "./find-rows.ts";
import { findTable } from "./find-table.ts";
import { isNew, type Model } from "./model.ts";
import { mayBe } from "./plausible.ts";
import type { Pick } from "./segment.ts";

interface RankedCell {
  column: Column;
  ranked: Ranked[];
}

/** `at` is the document's position among those that the fields span. */
export function rowsIn(model: Model, document: Document, at: number, cells: RankedCell[]): Map<string, Pick>[] {
  const optionsOf = ({ column, ranked }: RankedCell) =>
    ranked
      .flatMap(({ field, score }) => field.spans[at]!.map((span) => ({ span, cut: field.cut, score })))
      .filter(({ span }) => mayBe(column, span, document));
  const options = cells.map((cell) => ({ column: cell.column, options: optionsOf(cell) }));
  if (document.kind === "mail") return findRows(model, document, options);
  const shown = options.map(({ column, options }) => ({
    column,
    options: options
      .filter(({ span }) => !(span.node.flags & (Flag.embedded | Flag.title)) && !isInHeader(span.node))
      .map((option) => asElement(document, option))
      .sort((a, b) => a.span.node.index - b.span.node.index),
  }));
  const areNew = cells.every(({ column }) => isNew(model, column));
  return (
    (areNew && findTable(document, model.schema, shown)) ||
    findRecords(document, shown) ||
    findRows(model, document, options)
  );
}

/** A part of an element may be just one element inside it, which is then its place. */
function asElement(document: Document, option: Option): Option {
  const { span, cut } = option;
  if (cut.kind !== "text" || isLeaf(span.node)) return option;
  const inner = commonAncestor(leafAt(document, span.start), leafAt(document, span.end - 1));
  const isWhole = inner !== span.node && inner.start === span.start && inner.end === span.end;
  return isWhole ? { ...option, span: { ...span, node: inner }, cut: WHOLE } : option;
}

const isInHeader = (node?: Node): boolean =>
  !!node &&
  (node.tag === "tr"
    ? node.children.length > 1 && node.children.every(({ tag }) => tag === "th")
    : isInHeader(node.parent));
