import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { z } from "zod";
import { FORMATS } from "../../src/cli/formats.ts";
import { parseCsv } from "../../src/cli/label-csv.ts";
import { headingsOf } from "../../src/cli/reader.ts";
import { toDrafts, toSchema } from "../../src/console/schema/drafts.ts";
import { evaluate, parseSchema } from "../../src/index.ts";
import { flatLabel } from "../../src/schema/nesting.ts";
import {
  arrayOf,
  edited,
  fieldsOf,
  formatted,
  learn,
  modelOf,
  objectOf,
  page,
  readOne,
  rowsOf,
  STRING,
  shared,
  times,
} from "../support/engine.ts";
import { corpusOf } from "../support/writing.ts";

const SHAPE = z.object({
  code: z.string().regex(/^[A-Z]{2}\d{3}$/),
  maker: z.object({ name: z.string(), address: z.object({ town: z.string() }) }).nullable(),
  specs: z.record(z.string(), z.string()),
  parts: z.array(z.object({ name: z.string(), colours: z.array(z.string()), stock: z.object({ count: z.int() }) })),
});
const SCHEMA = z.toJSONSchema(SHAPE);
const WORDS = ["Zorbo", "Vexmoor", "Umberlark", "Plinkerton", "Quillby"];
const COLOURS = ["red", "dark green", "tan", "navy", "gold", "rose", "teal"];
const SPECS = ["Width", "Depth", "Finish", "Weight", "Origin", "Care"];
const some = (items, from, count) => times(count, (at) => items[(from + at) % items.length]);

function product(at) {
  const fields = {
    code: `AB10${at}`,
    maker: { name: `${WORDS[at]} Works`, address: { town: ["Leeds", "Bristol", "Cardiff", "York", "Bath"][at] } },
    specs: Object.fromEntries(some(SPECS, at, 2 + at).map((name, row) => [name, `${7 + at}${row} units`])),
    parts: times(3, (row) => ({
      name: `Part ${WORDS[(at + row) % 5]}`,
      colours: some(COLOURS, at + 3 * row, 1 + ((at + row) % 3)),
      stock: { count: 200 + 10 * at + row },
    })),
  };
  const specs = Object.entries(fields.specs).map(([name, value]) => `<tr><th>${name}:</th><td>${value}</td></tr>`);
  const parts = fields.parts.map(
    ({ name, colours, stock }) =>
      `<div class="part"><h3>${name}</h3><ul><li>${colours.join("<li>")}</ul><b>${stock.count}</b></div>`,
  );
  const maker = `<p class="maker">Maker: <b>${fields.maker.name}</b></p><p class="town">Town: <b>${fields.maker.address.town}</b></p>`;
  return page(`<h1>${fields.code}</h1>${maker}<table>${specs.join("")}</table>${parts.join("")}`, fields, `${at}.html`);
}
const trained = shared(() => learn(SCHEMA, times(3, product)));
const read = async (sample) => readOne((await trained()).model, sample);

test("nested objects, a map and lists in rows are learnt from labels of that shape, and come back in it", async () => {
  expect((await trained()).problems).toEqual([]);
  const { record, evidence, warnings } = await read(product(4));
  expect(SHAPE.parse(record)).toEqual(fieldsOf(product(4)));
  expect(evidence).toMatchObject({
    maker: { address: { town: { text: "Bath" } } },
    specs: { Care: { text: "111 units" } },
  });
  expect(warnings).toEqual([]);
});

test("an object without any value is null, and a value that fails its pattern too", async () => {
  const sample = edited(product(4), (body) =>
    body.replace(/<p class="maker.*?<table/, "<table").replace("AB104", "A8104"),
  );
  expect(await read(sample)).toMatchObject({
    record: { code: null, maker: null },
    evidence: { code: { reason: "failed_check" } },
  });
});

test("a name that a map has twice keeps its first value, with a warning", async () => {
  const { record, warnings } = await read(edited(product(4), (body) => body.replace("Care:", "Origin:")));
  expect([record.specs.Origin, warnings[0].code]).toEqual(["110 units", "skipped"]);
});

test("eval scores each member", async () => {
  const { byColumn, overall } = await evaluate(corpusOf("test", SCHEMA, times(5, product)), { suite: "seen" });
  expect(Object.keys(byColumn)).toEqual(parseSchema(SCHEMA).columns.map(({ key }) => key));
  expect(overall.f1).toBe(1);
});

test("CSV has a column for each member, in results and in labels", async () => {
  const schema = parseSchema(SCHEMA);
  const [row] = parse(await FORMATS.csv([await read(product(4))], headingsOf(schema), true), { columns: true });
  expect(row).toMatchObject({ "maker.address.town": "Bath", specs: JSON.stringify(fieldsOf(product(4)).specs) });
  const [{ label }] = parseCsv('page;maker.name;specs\n1.html;Zorbo;{"Width": "5"}', schema);
  expect(flatLabel(schema, label).fields).toEqual({ "maker.name": "Zorbo", specs: [{ name: "Width", value: "5" }] });
});

test("the console's form keeps what it cannot show", () => {
  const { additionalProperties: _, ...kept } = SCHEMA;
  expect(toSchema(toDrafts(parseSchema(SCHEMA)), SCHEMA)).toMatchObject(kept);
});

const linkTo = (colour) => `https://shop.example/${colour.replace(" ", "-")}.jpg`;
test.each(
  [
    ["commas", STRING, (colours) => colours.join(", "), (colour) => colour],
    [
      "links",
      STRING,
      (colours) => colours.map((colour) => `<a href="/c">${colour}</a>`).join(" | "),
      (colour) => colour,
    ],
    [
      "images",
      formatted("uri"),
      (colours) => colours.map((colour) => `<img src="${linkTo(colour)}">`).join(""),
      linkTo,
    ],
    [
      "numbers",
      { type: "integer" },
      (colours) => colours.map((colour) => 40 + COLOURS.indexOf(colour)).join(", "),
      (colour) => 40 + COLOURS.indexOf(colour),
    ],
  ].flatMap((row) => [
    [...row, 1],
    [...row, 3],
  ]),
)("a cell's list of %s (%#)", async (_, items, write, valueFor, most) => {
  const listing = (at, longest) => {
    const rows = times(3, (row) => ({
      name: `${WORDS[(at + row) % 5]} desk`,
      colours: some(COLOURS, at + 3 * row, 1 + ((at + row) % longest)),
      price: 100.5 + 10 * at + row,
    }));
    const html = rows.map(({ name, colours, price }) => `<tr><td>${name}<td>${write(colours)}<td>£${price}0`);
    return page(`<table>${html.join("")}</table>`, {
      rows: rows.map((row) => ({ ...row, colours: row.colours.map(valueFor) })),
    });
  };
  const schema = objectOf({
    rows: rowsOf({ name: STRING, colours: arrayOf(items), price: { type: "number", format: "money" } }),
  });
  const model = modelOf(
    schema,
    times(3, (at) => listing(at, most)),
  );
  expect((await readOne(model, listing(4, 3))).record).toEqual(fieldsOf(listing(4, 3)));
});
