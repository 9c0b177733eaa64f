// What a click in the document does to a label.

import type { Column, Property } from "../../schema/columns.ts";
import { isLink } from "../../values/index.ts";
import type { Picked } from "../document/frame.ts";

export type Row = Record<string, unknown>;

/** The cell that the next click fills. */
export interface Cursor {
  row: number;
  cell: number;
}

export const itemsOf = (label: unknown): unknown[] => (label === undefined || label === null ? [] : [label].flat());

export const choicesOf = ({ type, options }: Column) => (type === "boolean" ? [true, false] : options);

/** A choice that holds for the whole document is not found at a place in it. */
export const isWholeChoice = ({ columns: [column] }: Property) => column!.shape === "one" && !!choicesOf(column!);

const emptyRow = ({ columns }: Property): Row => Object.fromEntries(columns.map(({ name }) => [name, null]));

export function withCell(property: Property, label: unknown, { row, cell }: Cursor, value: unknown): Row[] {
  const rows = [...itemsOf(label)] as Row[];
  const at = Math.min(row, rows.length);
  rows[at] = { ...(rows[at] ?? emptyRow(property)), [property.columns[cell]!.name]: value };
  return rows;
}

/** Sets a value, adds an item to a list, or fills a cell and moves on to the next. */
export function withPick(property: Property, label: unknown, cursor: Cursor, { text, link }: Picked) {
  const { columns } = property;
  const { shape, format } = columns[cursor.cell] ?? columns[0]!;
  const value = (isLink({ format }) ? link : undefined) ?? (text || link);
  if (shape === "one") return { label: value, cursor };
  if (shape === "list") return { label: [...itemsOf(label).filter((item) => item !== ""), value], cursor };
  const isLast = cursor.cell === columns.length - 1;
  const next = isLast ? { row: cursor.row + 1, cell: 0 } : { ...cursor, cell: cursor.cell + 1 };
  return { label: withCell(property, label, cursor, value), cursor: next };
}

/** Clicks begin a new row, so that they overwrite nothing unasked. */
export const cursorAfter = (label: unknown): Cursor => ({ row: itemsOf(label).length, cell: 0 });
