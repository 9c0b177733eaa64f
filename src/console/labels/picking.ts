// What a click in the document does to a label.

import type { Mark } from "../../api/review.ts";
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
  return { label: withCell(property, label, cursor, value), cursor: moved(property, cursor, 1) };
}

function moved({ columns: { length } }: Property, { row, cell }: Cursor, steps: number): Cursor {
  const at = Math.max(0, row * length + cell + steps);
  return { row: Math.floor(at / length), cell: at % length };
}

/** Leaves the cell at the cursor empty, and moves on. */
export function withSkip(property: Property, label: unknown, cursor: Cursor) {
  const { length } = itemsOf(label);
  const next = moved(property, cursor, 1);
  if (cursor.row >= length) return { label, cursor: { ...next, row: length } };
  return { label: withCell(property, label, cursor, null), cursor: next };
}

/** Takes back one click: a value, a list's last item, or the cell before the cursor. */
export function withoutLast(property: Property, label: unknown, cursor: Cursor) {
  const { shape } = property.columns[0]!;
  const back = moved(property, cursor, -1);
  const items =
    shape !== "cell"
      ? itemsOf(label).slice(0, -1)
      : withCell(property, label, back, null).filter((row) => Object.values(row).some((cell) => cell !== null));
  return { label: items.length ? items : undefined, cursor: back };
}

/** The places that have been clicked, with one more. */
export function withPlace(places: Mark[], { columns }: Property, cursor: Cursor, { place }: Picked): Mark[] {
  const { key, shape } = columns[cursor.cell] ?? columns[0]!;
  return [...places.filter((each) => shape !== "one" || each.key !== key), ...(place ? [{ key, ...place }] : [])];
}

/** Clicks begin a new row, so that they overwrite nothing unasked. */
export const cursorAfter = (label: unknown): Cursor => ({ row: itemsOf(label).length, cell: 0 });
