import { isObject, own } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { FORMATS, jsonTypesOf } from "../values/index.ts";
import type { Column, Property, Schema } from "./columns.ts";
import { LIMITS } from "./limits.ts";
import { type Json, resolve, unsupported } from "./resolve.ts";

/** A definition that is no group, and where it lies. */
interface Member {
  path: string[];
  definition: Json;
  required: boolean;
}

const LONG_TEXT_TYPES = ["text/plain", "text/markdown"] as const;
const MAX_NESTING = 8;
/** Zod's patterns for these ask for one spelling, and Gleaner has its own. */
const SPELT_BY_GLEANER = new Set<unknown>(["date", "time", "date-time", "duration"]);
const SCALAR_TYPES = ["string", "number", "integer", "boolean"] as const;
const FORMAT_SYNONYMS: Record<string, string> = { url: "uri", "uri-reference": "uri", "idn-email": "email" };

/**
 * Reads a JSON Schema, as people, Zod or Pydantic write it, into columns.
 *
 *     parseSchema({ type: "object", properties: { title: { type: "string" } } }).columns
 */
export function parseSchema(json: unknown): Schema {
  if (!isObject(json)) throw new GleanerError("invalid_schema", "The schema must be a JSON object.");
  const properties = membersOf(resolve(json, json, "the schema"), json, []).map((member) => propertyOf(member, json));
  const columns = properties.flatMap((property) => property.columns);
  checkCount(columns);
  const doubled = columns.find((column, index) => columns.findIndex(({ key }) => key === column.key) !== index);
  if (doubled) throw unsupported(`property "${doubled.key}"`, "two columns share this name");
  const holderOf = ({ key, name }: Column) => key.slice(0, -name.length);
  for (const column of columns)
    column.beside = columns
      .filter((each) => each !== column && holderOf(each) === holderOf(column))
      .map(({ name }) => name);
  return { json, properties, columns };
}

const nameOf = (path: string[]) => (path.length ? `property "${path.join(".")}"` : "the schema");
const isGroup = (definition: Json) =>
  (definition.type === "object" || "properties" in definition) && !isRange(definition) && !isMap(definition);
const isMap = ({ type, properties = {}, additionalProperties, format }: Json) =>
  type === "object" && !format && Boolean(additionalProperties) && !Object.keys(properties ?? {}).length;

function checkCount({ length }: unknown[]): void {
  if (length > LIMITS.columns)
    throw unsupported("the schema", `it has more columns than the limit of ${LIMITS.columns}`);
}

/** The members of an object, and of the objects in it. `outer` is the path to it. */
function membersOf(group: Json, root: Json, outer: string[]): Member[] {
  const entries = isObject(group.properties) ? Object.entries(group.properties) : [];
  if (!entries.length || (group.type ?? "object") !== "object")
    throw unsupported(nameOf(outer), 'it must have type "object" and at least one entry in "properties"');
  if (outer.length > MAX_NESTING)
    throw unsupported(nameOf(outer), `objects nest deeper than ${MAX_NESTING} levels, or without end`);
  const members = entries.flatMap(([name, given]): Member[] => {
    const path = [...outer, name];
    const definition = resolve(given, root, nameOf(path));
    const required = Array.isArray(group.required) && group.required.includes(name);
    if (!isGroup(definition)) return [{ path, definition, required }];
    return membersOf(definition, root, path).map((member) => ({ ...member, required: required && member.required }));
  });
  checkCount(members);
  return members;
}

function propertyOf({ path, definition, required }: Member, root: Json): Property {
  const property = { name: path.join("."), path, required };
  const cellsOf = (row: Json) =>
    membersOf(row, root, path).map((cell): Column => {
      const items = itemsOf(cell.definition, root, cell.path);
      if (isMap(cell.definition) || (items && isGroup(items)))
        throw unsupported(nameOf(cell.path), "a row may hold values, lists of values and objects, but no rows or maps");
      return {
        ...columnOf(cell.path, path.length, "cell", items ?? cell.definition),
        ...(items && { isListCell: true }),
      };
    });
  if (isMap(definition)) {
    const given = definition.additionalProperties;
    const value = isObject(given) && Object.keys(given).length ? given : { type: "string" };
    return { ...property, isMap: true, columns: cellsOf({ properties: { name: { type: "string" }, value } }) };
  }
  const items = itemsOf(definition, root, path);
  if (items && isGroup(items)) return { ...property, columns: cellsOf(items) };
  return { ...property, columns: [columnOf(path, 0, items ? "list" : "one", items ?? definition)] };
}

/** Undefined for what is no array. */
function itemsOf({ type, items, title, description }: Json, root: Json, path: string[]): Json | undefined {
  return type === "array" ? { title, description, ...resolve(items, root, `the items of ${nameOf(path)}`) } : undefined;
}

/** The first `rowDepth` steps of `fullPath` lead to the column's rows. */
function columnOf(fullPath: string[], rowDepth: number, shape: Column["shape"], definition: Json): Column {
  const path = fullPath.slice(rowDepth);
  const column = kindOf(fullPath.join("."), path.join("."), shape, definition);
  const pattern = SPELT_BY_GLEANER.has(column.format) ? undefined : patternOf(definition.pattern);
  return { ...column, path, ...(pattern && { pattern }) };
}

/** Takes Python's named groups and leading flags too. A pattern in another dialect checks nothing. */
function patternOf(pattern: unknown): RegExp | undefined {
  if (typeof pattern !== "string") return undefined;
  const [, flags = "", source] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(pattern.replaceAll("(?P<", "(?<"))!;
  for (const unicode of ["u", ""]) {
    try {
      return new RegExp(source!, flags + unicode);
    } catch {}
  }
  return undefined;
}

function kindOf(key: string, name: string, shape: Column["shape"], definition: Json): Omit<Column, "path"> {
  const where = `property "${key}"`;
  const hints = [name, definition.title, definition.description].filter((hint) => typeof hint === "string").join("\n");
  const options = "const" in definition ? [definition.const] : definition.enum;
  if (options !== undefined) {
    const given = Array.isArray(options) ? options.filter((option) => option !== null) : [];
    if (!given.length || given.some((option) => typeof option === "object")) {
      throw unsupported(where, "an enum needs a list of strings, numbers or booleans");
    }
    return { key, name, shape, hints, type: "enum", options: given };
  }
  const type = isRange(definition) ? "money-range" : SCALAR_TYPES.find((scalar) => scalar === definition.type);
  if (!type) {
    const found =
      definition.type === undefined
        ? "it has no type"
        : `type ${JSON.stringify(definition.type)} is not supported here`;
    throw unsupported(where, `${found}; use ${SCALAR_TYPES.join(", ")}, an enum, or an object with format "money"`);
  }
  const wanted = own(FORMAT_SYNONYMS, String(definition.format)) ?? definition.format;
  const format = FORMATS.find((known) => known === wanted);
  const mediaType = LONG_TEXT_TYPES.find((known) => known === definition.contentMediaType);
  if (mediaType && type === "string") return { key, name, shape, hints, type, mediaType };
  if (!format) return { key, name, shape, hints, type };
  if (!own(jsonTypesOf(format), String(definition.type))) {
    throw unsupported(where, `format "${format}" does not go with type "${type}"`);
  }
  return { key, name, shape, hints, type, format };
}

const isRange = ({ type, format }: Json) => type === "object" && "object" in jsonTypesOf(String(format));
