import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { blankColumn, toDrafts, toSchema } from "../../src/console/schema/drafts.ts";
import { parseSchema } from "../../src/index.ts";

test.each(["jobs", "flights"])("the form can state the columns of %s", (name) => {
  const schema = parseSchema(JSON.parse(readFileSync(`examples/${name}/schema.json`, "utf8")));
  const retyped = toDrafts(schema).map((draft) => ({ ...draft, original: undefined }));
  expect(parseSchema(toSchema(retyped)).properties).toEqual(schema.properties);
});

test("adding a column keeps what the form cannot show of the others", () => {
  const json = {
    type: "object",
    $defs: { stars: { enum: [1, 2], title: "Stars" } },
    properties: { stars: { $ref: "#/$defs/stars" } },
  };
  const drafts = [...toDrafts(parseSchema(json)), { ...blankColumn(), name: " town " }, blankColumn()];
  expect(toSchema(drafts)).toEqual({ ...json, properties: { ...json.properties, town: { type: "string" } } });
});

test("two columns of one name are refused", () => {
  const column = { ...blankColumn(), name: "town" };
  expect(() => toSchema([column, column])).toThrow('Two columns are named "town".');
});
