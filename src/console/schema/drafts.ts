// A schema as the rows of a form, and back. What a person has not changed stays as it was written.

import { dequal } from "dequal/lite";
import type { Schema } from "../../schema/columns.ts";
import { type Json, resolve } from "../../schema/resolve.ts";
import { GleanerError } from "../../util/errors.ts";
import { AS_IN_JSON, CHOICE, GROUP, hasCells, KINDS, kindOf, ROWS, readOptions, writeOptions } from "./kinds.ts";

export interface ColumnDraft {
  name: string;
  kind: string;
  /** Its description or, for a choice, the options with commas between them. */
  detail: string;
  isList: boolean;
  isRequired: boolean;
  cells: ColumnDraft[];
  /** The draft as it was made from the schema, and its definition there. */
  original?: ColumnDraft & { definition: Json };
}

export const blankColumn = (): ColumnDraft => ({
  name: "",
  kind: "text",
  detail: "",
  isList: false,
  isRequired: false,
  cells: [],
});

/** The keywords that hold whatever a column's kind. */
const ANNOTATION = /^(?:title|description|\$comment|x-.*)$/;

const plain = (definition: unknown, root: Json) => resolve(definition, root, "the schema");
const requiredIn = ({ required }: Json): unknown[] => (Array.isArray(required) ? required : []);
const only = (json: Json, isKept: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(json).filter(([key]) => isKept(key)));

export function toDrafts(schema: Schema, group = schema.json, outer: string[] = []): ColumnDraft[] {
  const root = schema.json as Json;
  const object = plain(group, root);
  return Object.entries(object.properties as Record<string, Json>).map(([name, definition]) => {
    const path = [...outer, name];
    const whole = plain(definition, root);
    const isList = whole.type === "array";
    const item = isList ? plain(whole.items, root) : whole;
    const kind = kindOf(schema, path.join("."), item, isList);
    const options = schema.columns.find(({ key }) => key === path.join("."))?.options;
    const draft = {
      name,
      kind,
      detail: options ? writeOptions(options) : String(item.description ?? whole.description ?? ""),
      isList: isList && kind !== ROWS,
      isRequired: requiredIn(object).includes(name),
      cells: hasCells(kind) ? toDrafts(schema, item, path) : [],
    };
    return { ...draft, original: { ...draft, definition } };
  });
}

export const namedIn = (drafts: ColumnDraft[]) =>
  drafts
    .map((draft) => ({ ...draft, name: draft.name === draft.original?.name ? draft.name : draft.name.trim() }))
    .filter(({ name }) => name);

/** `root` is the schema that the drafts were made from, and `group` the object in it that held them. */
export function toSchema(drafts: ColumnDraft[], root: Json = {}, group = root): Json {
  const named = namedIn(drafts);
  if (named.length === 0)
    throw new GleanerError("invalid_schema", "Name at least one column, and one cell of any rows.");
  const doubled = named.find(({ name }, at) => named.findIndex((other) => other.name === name) < at);
  if (doubled) throw new GleanerError("invalid_schema", `Two columns are named "${doubled.name}".`);
  const object = plain(group, root);
  const properties = Object.fromEntries(named.map((draft) => [draft.name, definitionOf(draft, root)]));
  const required = named.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  if (dequal(properties, object.properties) && dequal(required.toSorted(), requiredIn(object).toSorted())) return group;
  return {
    type: "object",
    ...only(object, (key) => key !== "required"),
    properties,
    ...(required.length > 0 && { required }),
  };
}

function definitionOf(draft: ColumnDraft, root: Json): Json {
  const { original, kind, detail } = draft;
  const was = original?.definition ?? {};
  const wasArray = plain(was, root).type === "array";
  const before = wasArray ? (plain(was, root).items as Json) : was;
  let item = itemOf(draft, before, root);
  const isDescribed = kind !== CHOICE && detail !== (original?.kind === CHOICE ? "" : (original?.detail ?? ""));
  const description = isDescribed ? { description: detail.trim() || undefined } : {};
  if (!draft.isList && kind !== ROWS)
    return { ...(wasArray && only(was, (key) => ANNOTATION.test(key))), ...item, ...description };
  // That of the items would hide the list's own.
  if (isDescribed && "description" in plain(item, root)) item = { ...item, ...description };
  if (wasArray && item === before) return { ...was, ...description };
  return { ...(wasArray ? plain(was, root) : { type: "array" }), items: item, ...description };
}

/** The definition of one value, or of one row. */
function itemOf({ kind, detail, cells, original }: ColumnDraft, before: Json, root: Json): Json {
  const isSameKind = kind === original?.kind || (hasCells(kind) && hasCells(original?.kind));
  const kept = isSameKind ? before : only(plain(before, root), (key) => ANNOTATION.test(key));
  if (kind === ROWS || kind === GROUP) return toSchema(cells, root, kept);
  if (isSameKind && (kind !== CHOICE || detail === original!.detail)) return before;
  if (kind === AS_IN_JSON) throw new GleanerError("invalid_schema", "Edit this schema as JSON.");
  if (kind !== CHOICE) return { ...KINDS.get(kind), ...kept };
  const known = plain(kept, root);
  const options = readOptions(detail, Array.isArray(known.enum) ? known.enum : [known.const]);
  const isText = options.every((option) => typeof option === "string");
  return {
    ...(isText && { type: "string" }),
    ...only(known, (key) => key !== "const" && key !== "type"),
    enum: options,
  };
}
