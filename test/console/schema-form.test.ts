import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { changesOf } from "../../src/console/schema/changes.ts";
import { blankColumn, toDrafts, toSchema } from "../../src/console/schema/drafts.ts";
import { KINDS } from "../../src/console/schema/kinds.ts";
import { parseSchema } from "../../src/index.ts";
import { FORMATS } from "../../src/values/index.ts";
import { arrayOf, objectOf, rowsOf, STRING } from "../support/engine.ts";

const json = {
  type: "object",
  $defs: { stars: { enum: [1, 2], title: "Stars" } },
  properties: {
    stars: { $ref: "#/$defs/stars" },
    board: { enum: ["bed, breakfast", "full", null], description: "Meals" },
    code: { type: ["string", "null"], title: "Code", maxLength: 6, "x-owner": "sales" },
    legs: { ...rowsOf({ from: { ...STRING, minLength: 3 }, to: STRING }), minItems: 1 },
    maker: objectOf({ name: STRING, tags: arrayOf(STRING) }),
    specs: { type: "object", additionalProperties: STRING },
  },
  required: ["code", "stars"],
};
const { stars, board, code, legs, maker, specs } = json.properties;
const schema = parseSchema(json);

/** The schema after `edit` has changed the form's drafts, which it gets by name. */
function edited(edit) {
  const drafts = toDrafts(schema).map((draft) => ({ ...draft, cells: draft.cells.map((cell) => ({ ...cell })) }));
  edit(Object.fromEntries(drafts.map((draft) => [draft.name, draft])));
  const after = parseSchema(toSchema(drafts, json));
  return { ...after.json, ...changesOf(schema, after, drafts) };
}

test.each(["jobs", "flights"])("the form can state the columns of %s", (name) => {
  const schema = parseSchema(JSON.parse(readFileSync(`examples/${name}/schema.json`, "utf8")));
  const retyped = (draft) => ({ ...draft, original: undefined, cells: draft.cells.map(retyped) });
  expect(parseSchema(toSchema(toDrafts(schema).map(retyped))).properties).toEqual(schema.properties);
});

test("every kind comes back as it was chosen, and every format is offered", () => {
  const drafts = [...KINDS.keys()].map((kind) => ({ ...blankColumn(), name: kind, kind }));
  const made = parseSchema(toSchema(drafts));
  expect(toDrafts(made)).toMatchObject(drafts);
  expect(made.columns.map(({ format }) => format)).toEqual(expect.arrayContaining(FORMATS));
  expect(made.json.properties["long text"]).toEqual({ type: "string", contentMediaType: "text/plain" });
});

test("adding a column keeps the others as they were", () => {
  expect(toSchema(toDrafts(schema), json)).toBe(json);
  const drafts = [...toDrafts(schema), { ...blankColumn(), name: " town " }, blankColumn()];
  expect(toSchema(drafts, json).properties).toEqual({ ...json.properties, town: STRING });
});

test("a rename keeps the definition, and names what moves", () => {
  const { properties, required, renames, removed } = edited((drafts) => {
    for (const draft of Object.values(drafts)) draft.name += "2";
    drafts.legs.cells[0].name = "origin";
  });
  const legs2 = { ...rowsOf({ origin: legs.items.properties.from, to: STRING }), minItems: 1 };
  expect(properties).toEqual({ stars2: stars, board2: board, code2: code, legs2, maker2: maker, specs2: specs });
  expect([required, removed]).toEqual([["stars2", "code2"], []]);
  expect(renames).toMatchObject({
    stars: "stars2",
    legs: "legs2",
    "legs.from": "legs2.origin",
    "maker.name": "maker2.name",
  });
});

test("a change touches only what was changed", () => {
  const { properties } = edited((drafts) => {
    drafts.stars.detail += ", 3";
    drafts.board.detail += ", half";
    drafts.code.detail = "On the ticket";
    drafts.maker.cells[1].isList = false;
  });
  expect(properties).toEqual({
    ...json.properties,
    stars: { enum: [1, 2, 3], title: "Stars" },
    board: { ...board, enum: ["bed, breakfast", "full", "half", null] },
    code: { ...code, description: "On the ticket" },
    maker: objectOf({ name: STRING, tags: STRING }),
  });
  const { code: counted } = edited(({ code }) => Object.assign(code, { kind: "number" })).properties;
  expect(counted).toEqual({ type: "number", title: "Code", "x-owner": "sales" });
});

test("what is removed is named, also where another column takes its name", () => {
  const { removed } = edited(({ stars, code, legs }) => {
    stars.name = legs.cells[1].name = "";
    code.name = "stars";
  });
  expect(removed).toEqual(["stars", "legs.to"]);
});

test("two columns of one name are refused", () => {
  const column = { ...blankColumn(), name: "town" };
  expect(() => toSchema([column, column])).toThrow('Two columns are named "town".');
});
