import { expect, test } from "vitest";
import { parseSchema } from "../../src/index.ts";
import { studySource } from "../../src/pipeline/study.ts";
import { parseSettings } from "../../src/schema/settings.ts";
import { Renaming } from "../../src/service/domains/renaming.ts";
import { readRules, rulesForSchema, writeRules } from "../../src/service/storage/rules-file.ts";

const text = { type: "string" };
const rows = (...cells) => ({ type: "array", items: { properties: Object.fromEntries(cells.map((c) => [c, text])) } });
const before = parseSchema({ properties: { title: text, guide: text, stops: rows("town", "note") } });
const renaming = (properties, renames) => new Renaming(before, parseSchema({ properties }), renames);
const label = {
  fields: { title: "A", guide: "B", stops: [{ town: "C", note: "D" }], old: "E" },
  also: { title: ["a"] },
};

test("a label follows a swap, a list of rows and a cell", () => {
  const renames = { title: "guide", guide: "title", stops: "legs", "stops.town": "legs.city" };
  expect(renaming({ title: text, guide: text, legs: rows("city", "note") }, renames).label(label)).toEqual({
    fields: { guide: "A", title: "B", legs: [{ city: "C", note: "D" }], old: "E" },
    also: { guide: ["a"] },
  });
});

test("the members of a nested object follow it", () => {
  const nested = (name) => parseSchema({ properties: { [name]: { properties: { city: text, zip: text } } } });
  const moved = new Renaming(nested("maker"), nested("brand"), { maker: "brand" });
  expect(moved.label({ fields: { maker: { city: "A" }, "maker.zip": "B" } }).fields).toEqual({
    "brand.city": "A",
    "brand.zip": "B",
  });
});

test("a column that takes a removed one's name does not get its labels", () => {
  expect(renaming({ old: text }, { title: "old" }).label({ fields: { old: "E" } }).fields).toEqual({});
});

test.each([
  [{ name: text }, { nothing: "name" }, "has no such column"],
  [{ name: text }, { title: "nmae" }, 'no column "nmae"'],
  [{ legs: rows("town") }, { stops: "lges" }, 'no column "lges"'],
  [{ guide: text }, { title: "guide" }, '"guide" has that name'],
  [{ name: text }, { title: "name", guide: "name" }, "has that name"],
  [{ stops: text }, { title: "stops" }, '"stops" has that name'],
  [{ town: text }, { "stops.town": "town" }, "out of one"],
  [{ legs: rows("town"), stops: rows("note") }, { "stops.town": "legs.town" }, "out of one"],
])("%j cannot be renamed by %j", (properties, renames, why) => {
  expect(() => renaming(properties, renames)).toThrow(why);
});

test("stored rules of rows too come back whole through a renamed schema", async () => {
  const documents = ["Amber", "Birch", "Coral"].map((name) => {
    const stops = ["North", "South"].map((end) => ({ town: `${name} ${end}`, note: `See ${end} ${name}ton` }));
    const table = stops.map(({ town, note }) => `<tr><td class="a">${town}</td><td class="b">${note}</td></tr>`);
    const body = `<nav>Tours</nav><h1>${name} Tour</h1><table>${table.join("")}</table><footer>Good bye</footer>`;
    return { id: name, label: { fields: { title: `${name} Tour`, stops } }, load: async () => body };
  });
  const { rules } = await studySource(before, parseSettings(), { name: "tours", documents });
  const after = parseSchema({
    properties: { name: text, guide: text, legs: rows("city", "note") },
    "x-stored-as": { name: "title", "legs.city": "stops.town", "legs.note": "stops.note" },
  });
  const stored = writeRules(rules, before);
  const renamed = rulesForSchema(readRules(stored), after);
  const [{ columns }] = renamed.templates;
  expect(Object.keys(columns)).toEqual(["name", "legs.city", "legs.note"]);
  expect(columns["legs.city"].layout.precedes).toEqual(["legs.note"]);
  expect(Buffer.compare(writeRules(renamed, after), stored)).toBe(0);
});
