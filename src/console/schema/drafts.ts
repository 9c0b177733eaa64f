// A schema as the rows of a form, and back.

import type { Column, Schema } from "../../schema/columns.ts";
import { isNested } from "../../schema/nesting.ts";
import { groupBy, own } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import { FORMATS, jsonTypesOf } from "../../values/index.ts";

/** By the name that the form shows. */
export const KINDS = new Map<string, { type: string; format?: string }>([
  ["text", { type: "string" }],
  ["number", { type: "number" }],
  ["whole number", { type: "integer" }],
  ...FORMATS.flatMap((format) =>
    Object.entries(jsonTypesOf(format)).map(([type, name]) => [name, { type, format }] as const),
  ),
  ["yes or no", { type: "boolean" }],
]);

export const CHOICE = "one of…";
export const ROWS = "rows";
/** A nested object, a map or rows with lists. The form keeps it as it is. */
export const AS_IN_JSON = "as in the JSON";

export interface ColumnDraft {
  name: string;
  kind: string;
  /** Its description or, for a choice, the options with commas between them. */
  detail: string;
  isList: boolean;
  isRequired: boolean;
  cells: ColumnDraft[];
  /** As the schema had it, with what the form cannot show, until the column is changed. */
  original?: { definition: object; shared: object };
}

export const blankColumn = (): ColumnDraft => ({
  name: "",
  kind: "text",
  detail: "",
  isList: false,
  isRequired: false,
  cells: [],
});

export function toSchema(drafts: ColumnDraft[]): object {
  const named = drafts.map((draft) => ({ ...draft, name: draft.name.trim() })).filter(({ name }) => name);
  if (named.length === 0)
    throw new GleanerError("invalid_schema", "Name at least one column, and one cell of any rows.");
  const doubled = named.find(({ name }, at) => named.findIndex((other) => other.name === name) < at);
  if (doubled) throw new GleanerError("invalid_schema", `Two columns are named "${doubled.name}".`);
  const required = named.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const properties = Object.fromEntries(
    named.map((draft) => [draft.name, draft.original?.definition ?? definitionOf(draft)]),
  );
  const shared = named.find(({ original }) => original)?.original?.shared;
  return { ...shared, type: "object", properties, ...(required.length > 0 && { required }) };
}

function definitionOf({ kind, detail, isList, cells }: ColumnDraft): object {
  if (kind === AS_IN_JSON) throw new GleanerError("invalid_schema", "Edit this schema as JSON.");
  if (kind === ROWS) return { type: "array", items: toSchema(cells) };
  const options = detail.split(",").map((option) => option.trim());
  const one =
    kind === CHOICE
      ? { type: "string", enum: options.filter(Boolean) }
      : { ...KINDS.get(kind), description: detail.trim() || undefined };
  return isList ? { type: "array", items: one } : one;
}

export function toDrafts({ properties, json }: Schema): ColumnDraft[] {
  const {
    properties: definitions,
    required: names,
    ...shared
  } = json as { properties?: Record<string, object>; required?: unknown };
  return [...groupBy(properties, ({ path }) => path[0]!)].map(([name, [property]]) => {
    const { required, columns } = property!;
    const definition = own(definitions, name);
    if (isNested(property!) || columns.some(({ isListCell }) => isListCell)) {
      const isRequired = Array.isArray(names) && names.includes(name);
      return { ...blankColumn(), name, kind: AS_IN_JSON, isRequired, original: definition && { definition, shared } };
    }
    const draft =
      columns[0]!.shape === "cell"
        ? { ...blankColumn(), name, kind: ROWS, cells: columns.map(draftOf) }
        : draftOf(columns[0]!);
    return { ...draft, isRequired: required, original: definition && { definition, shared } };
  });
}

function draftOf({ name, type, format, shape, options, hints }: Column): ColumnDraft {
  const definition = type === "money-range" ? { type: "object", format } : { type, format };
  const found = [...KINDS].find(([, kind]) => kind.type === definition.type && kind.format === definition.format);
  const detail = options?.join(", ") ?? hints.split("\n").slice(1).join(". ");
  return { ...blankColumn(), name, kind: options ? CHOICE : (found?.[0] ?? "price"), detail, isList: shape === "list" };
}
