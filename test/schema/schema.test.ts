import { expect, test } from "vitest";
import { z } from "zod";
import { LIMITS, parseSchema, parseSettings } from "../../src/index.ts";
import { arrayOf, formatted, objectOf, rowsOf, STRING, times } from "../support/engine.ts";

const refusal = (code, words) => expect.objectContaining({ code, message: expect.stringContaining(words) });
const NULL = { type: "null" };

test.each([
  ["a string", STRING, { shape: "one", type: "string" }],
  ["a nullable type", { type: ["integer", "null"] }, { type: "integer" }],
  ["Pydantic's Optional", { anyOf: [formatted("date"), NULL], default: null }, { type: "string", format: "date" }],
  ["Pydantic's Enum", { $ref: "#/$defs/Size" }, { type: "enum", options: ["S", "M"] }],
  ["a reference in allOf", { allOf: [{ $ref: "#/$defs/Size" }] }, { type: "enum" }],
  ["a union of constants", { anyOf: [{ const: "a" }, { const: "b" }, NULL] }, { options: ["a", "b"] }],
  ["a money range", { type: "object", format: "money" }, { type: "money-range" }],
  ["a list", arrayOf(formatted("email")), { shape: "list", format: "email" }],
  ["rows by reference", arrayOf({ $ref: "#/$defs/Line" }), { shape: "cell", key: "value.item" }],
  ["Pydantic's Decimal", { anyOf: [{ type: "number" }, { ...STRING, pattern: "^\\d+$" }, NULL] }, { type: "number" }],
  ["an integer or a string", { type: ["integer", "string"] }, { type: "string" }],
  ["an unknown format as text", formatted("uuid"), expect.not.objectContaining({ format: "uuid" })],
  ["Python's pattern", { ...STRING, pattern: "(?i)^(?P<code>[a-z]+)\\-1$" }, { pattern: /^(?<code>[a-z]+)-1$/i }],
  ["a nested object", objectOf({ street: STRING }), { shape: "one", key: "value.street" }],
  ["hints", { ...STRING, title: "Name", description: "Who sells it" }, { hints: "value\nName\nWho sells it" }],
])("reads %s", (_, value, column) => {
  const $defs = { Size: { enum: ["S", "M"], type: "string" }, Line: objectOf({ item: STRING }) };
  expect(parseSchema({ ...objectOf({ value }), $defs }).columns).toMatchObject([column]);
});

test("reads what Zod writes", () => {
  const shape = z.object({
    link: z.url(),
    day: z.iso.date().nullable(),
    size: z.enum(["S", "M"]).optional(),
    lines: z.array(z.object({ count: z.int(), gift: z.boolean() })),
  });
  const { columns, properties } = parseSchema(z.toJSONSchema(shape));
  expect(columns.map(({ key, type, format }) => `${key} ${format ?? type}`)).toEqual([
    "link uri",
    "day date",
    "size enum",
    "lines.count integer",
    "lines.gift boolean",
  ]);
  expect(properties.map(({ required }) => required)).toEqual([true, true, false, true]);
});

test.each([
  ["no type", {}],
  ["an object without members", { type: "object" }],
  ["an object that holds itself", objectOf({ parent: { $ref: "#/properties/culprit" } })],
  ["a union of two types", { anyOf: [STRING, { type: "boolean" }] }],
  ["a format of another type", { type: "number", format: "date" }],
  ["an array without items", { type: "array" }],
  ["an array of arrays", arrayOf(arrayOf(STRING))],
  ["rows within rows", rowsOf({ parts: rowsOf({ name: STRING }) })],
  ["an empty enum", { enum: [] }],
  ["a remote reference", { $ref: "other.json" }],
  ["a reference to nothing", { $ref: "#/$defs/Gone" }],
  ["a reference to itself", { $ref: "#/properties/culprit" }],
])("refuses %s and names the property", (_, culprit) => {
  expect(() => parseSchema(objectOf({ fine: STRING, culprit }))).toThrow(refusal("invalid_schema", '"culprit'));
});

test.each([[null], ["text"], [[]], [{}], [objectOf({})]])("refuses %j as a schema", (schema) => {
  expect(() => parseSchema(schema)).toThrow(refusal("invalid_schema", "schema"));
});

test("names the limit on columns", () => {
  const wide = (count) => objectOf(Object.fromEntries(times(count, (at) => [`c${at}`, STRING])));
  expect(parseSchema(wide(LIMITS.columns)).columns).toHaveLength(LIMITS.columns);
  expect(() => parseSchema(wide(LIMITS.columns + 1))).toThrow(refusal("invalid_schema", `${LIMITS.columns}`));
});

test.each([
  ["minConfidence", 2],
  ["minSamples", 0],
  ["minConfidense", 0.5],
])("refuses the setting %s = %s by name", (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(refusal("invalid_settings", name));
});
