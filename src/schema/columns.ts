import type { Format } from "../values/index.ts";
import type { ColumnType } from "../values/types.ts";

/** One thing to find: a property of the schema, or one cell of its rows. */
export interface Column {
  /** Unique in the schema: `price`, or `legs.departure_time` for a cell. */
  key: string;
  /** The `path`, joined with dots. */
  name: string;
  /** The keys that lead to its value, in the record or, for a cell, in its row. */
  path: string[];
  /** `list` is an array of plain values; `cell` belongs to an array of objects. */
  shape: "one" | "list" | "cell";
  /** Set for a cell that holds a list. It is found by its first item. */
  isListCell?: boolean;
  type: ColumnType;
  /** What the value must match. */
  pattern?: RegExp;
  format?: Format;
  /** Set for a long text. */
  mediaType?: "text/plain" | "text/markdown";
  options?: (string | number | boolean)[];
  /** The name, title and description, as hints for the classifier. */
  hints: string;
  /** The names of the other columns of its record or row. */
  beside?: string[];
}

/** A value, a list or rows. The members of a nested object are properties of their own, such as `maker.name`. */
export interface Property {
  name: string;
  path: string[];
  /** Set for a map, which the engine sees as rows of `name` and `value`. */
  isMap?: boolean;
  required: boolean;
  /** One column, or the cells of a row. */
  columns: Column[];
}

export interface Schema {
  json: unknown;
  properties: Property[];
  columns: Column[];
}

export const optionsOf = (column: Column): (string | number | boolean)[] => column.options ?? [true, false];

/** Enums and booleans need not stand in the text as the schema spells them. */
export function isChoice({ type }: Column): boolean {
  return type === "enum" || type === "boolean";
}

/** Whether the value is a span of the text. A choice for the whole document is what some place means: see rules/choices. */
export function isSpanColumn(column: Column): boolean {
  return !isChoice(column) || column.shape !== "one";
}

/** A page's one long text is chosen block by block, and not among its fields. */
export const isBlockColumn = ({ mediaType, shape }: Column): boolean => mediaType !== undefined && shape === "one";
export const isFieldColumn = (column: Column): boolean => isSpanColumn(column) && !isBlockColumn(column);
