// The kinds of column that the form offers.

import { parse } from "csv-parse/sync";
import type { Schema } from "../../schema/columns.ts";
import type { Json } from "../../schema/resolve.ts";
import { GleanerError } from "../../util/errors.ts";
import { FORMATS, jsonTypesOf } from "../../values/index.ts";

/** By the name that the form shows. */
export const KINDS = new Map<string, { type: string; format?: string; contentMediaType?: string }>([
  ["text", { type: "string" }],
  ["long text", { type: "string", contentMediaType: "text/plain" }],
  ["long text as Markdown", { type: "string", contentMediaType: "text/markdown" }],
  ["number", { type: "number" }],
  ["whole number", { type: "integer" }],
  ...FORMATS.flatMap((format) =>
    Object.entries(jsonTypesOf(format)).map(([type, name]) => [name, { type, format }] as const),
  ),
  ["yes or no", { type: "boolean" }],
]);

export const CHOICE = "one of…";
export const ROWS = "rows";
export const GROUP = "group";
/** What the form cannot state, such as a map. It is kept as it is. */
export const AS_IN_JSON = "as in the JSON";

export const hasCells = (kind: string | undefined) => kind === ROWS || kind === GROUP;

/** `item` defines the value with this key, or one item of it. */
export function kindOf({ columns, properties }: Schema, key: string, item: Json, isList: boolean): string {
  if (properties.some(({ name, isMap }) => name === key && isMap)) return AS_IN_JSON;
  const column = columns.find((each) => each.key === key);
  if (!column) return isList ? ROWS : GROUP;
  if (column.options) return CHOICE;
  const type = column.type === "money-range" ? "object" : column.type;
  const fitting = [...KINDS].filter(([, kind]) => kind.type === type && kind.format === column.format);
  return (fitting.find(([, kind]) => kind.contentMediaType === item.contentMediaType) ?? fitting[0])?.[0] ?? AS_IN_JSON;
}

/** As a line of CSV, so that an option may hold a comma. */
export const writeOptions = (options: unknown[]) =>
  options
    .map(String)
    .map((text) => (/[,"\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text))
    .join(", ");

/** An option that was `known` keeps its type, and a number among numbers is one. */
export function readOptions(line: string, known: unknown[]): unknown[] {
  const given = known.filter((option) => option !== undefined && option !== null);
  const areNumbers = given.length > 0 && given.every((option) => typeof option === "number");
  try {
    const texts = parse(line, { trim: true, relax_quotes: true }).flat().filter(Boolean);
    const typed = (text: string) => (areNumbers && Number.isFinite(Number(text)) ? Number(text) : text);
    return [
      ...texts.map((text) => given.find((option) => String(option) === text) ?? typed(text)),
      ...known.filter((option) => option === null),
    ];
  } catch {
    throw new GleanerError("invalid_schema", `A quotation mark is not closed in the options ${line}`);
  }
}
