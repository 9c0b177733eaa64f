import { isObject, own } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { FORMATS, jsonTypesOf } from "../values/index.ts";
import type { Column, Property, Schema } from "./columns.ts";
import { LIMITS } from "./limits.ts";

type Json = Record<string, unknown>;

const MAX_REFERENCES = 32;
const SCALAR_TYPES = ["string", "number", "integer", "boolean"] as const;
const FORMAT_SYNONYMS: Record<string, string> = { url: "uri", "uri-reference": "uri", "idn-email": "email" };

/**
 * Reads a JSON Schema, as people, Zod or Pydantic write it, into columns.
 *
 *     parseSchema({ type: "object", properties: { title: { type: "string" } } }).columns
 */
export function parseSchema(json: unknown): Schema {
  if (!isObject(json)) throw new GleanerError("invalid_schema", "The schema must be a JSON object.");
  const root = resolve(json, json, "the schema");
  const required = Array.isArray(root.required) ? root.required : [];
  const properties = propertiesOf(root, "the schema").map(
    ([name, definition]): Property => ({
      name,
      required: required.includes(name),
      columns: columnsOf(name, resolve(definition, json, `property "${name}"`), json),
    }),
  );
  const columns = properties.flatMap((property) => property.columns);
  if (columns.length > LIMITS.columns) {
    throw unsupported("the schema", `it has ${columns.length} columns, and the limit is ${LIMITS.columns}`);
  }
  const doubled = columns.find((column, index) => columns.findIndex(({ key }) => key === column.key) !== index);
  if (doubled) throw unsupported(`property "${doubled.key}"`, "a property and a cell of a row share this name");
  return { json, properties, columns };
}

function columnsOf(name: string, definition: Json, root: Json): Column[] {
  if (definition.type !== "array") return [columnOf(name, name, "one", definition)];
  const where = `the items of property "${name}"`;
  const items = resolve(definition.items, root, where);
  if (isRange(items) || (items.type !== "object" && !items.properties)) {
    const { title, description } = definition;
    return [columnOf(name, name, "list", { title, description, ...items })];
  }
  return propertiesOf(items, where).map(([cell, cellDefinition]) => {
    const key = `${name}.${cell}`;
    return columnOf(key, cell, "cell", resolve(cellDefinition, root, `property "${key}"`));
  });
}

function columnOf(key: string, name: string, shape: Column["shape"], definition: Json): Column {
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
  if (definition.format === undefined) return { key, name, shape, hints, type };
  const wanted = own(FORMAT_SYNONYMS, String(definition.format)) ?? definition.format;
  const format = FORMATS.find((known) => known === wanted);
  if (!format) throw unsupported(where, `format ${JSON.stringify(wanted)} is not one of ${FORMATS.join(", ")}`);
  if (!own(jsonTypesOf(format), String(definition.type))) {
    throw unsupported(where, `format "${format}" does not go with type "${type}"`);
  }
  return { key, name, shape, hints, type, format };
}

const isRange = ({ type, format }: Json) => type === "object" && "object" in jsonTypesOf(String(format));

function propertiesOf(definition: Json, where: string): [string, unknown][] {
  const entries = isObject(definition.properties) ? Object.entries(definition.properties) : [];
  if (!entries.length || (definition.type ?? "object") !== "object") {
    throw unsupported(where, 'it must have type "object" and at least one entry in "properties"');
  }
  return entries;
}

/** Follows local references and takes `null` out of a union. */
function resolve(definition: unknown, root: Json, where: string, hops = 0): Json {
  if (!isObject(definition)) throw unsupported(where, "a schema object is expected");
  if (hops > MAX_REFERENCES) throw unsupported(where, "its references form a loop");
  const { $ref, anyOf, oneOf, allOf, ...rest } = definition;
  const union = anyOf ?? oneOf ?? allOf;
  if ($ref !== undefined) return { ...resolve(follow($ref, root, where), root, where, hops + 1), ...rest };
  if (Array.isArray(union)) {
    const given = union.filter((choice) => !isObject(choice) || choice.type !== "null");
    if (given.length > 1 && given.every((choice) => isObject(choice) && "const" in choice)) {
      return { ...rest, enum: given.map((choice) => choice.const) };
    }
    if (given.length !== 1) throw unsupported(where, "a union may only add null to one type");
    return { ...resolve(given[0], root, where, hops + 1), ...rest };
  }
  const types = Array.isArray(rest.type) ? rest.type.filter((type) => type !== "null") : [];
  return types.length === 1 ? { ...rest, type: types[0] } : rest;
}

function follow(reference: unknown, root: Json, where: string): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#")) {
    throw unsupported(where, `only local references are read, not ${JSON.stringify(reference)}`);
  }
  const steps = reference.split("/").slice(1);
  const target = steps.reduce<unknown>(
    (node, step) => own(isObject(node) ? node : undefined, step.replaceAll("~1", "/").replaceAll("~0", "~")),
    root,
  );
  if (target === undefined) throw unsupported(where, `"${reference}" points at nothing`);
  return target;
}

function unsupported(where: string, why: string): GleanerError {
  return new GleanerError("invalid_schema", `Cannot use ${where}: ${why}.`);
}
