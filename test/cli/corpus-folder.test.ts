import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readCorpusFolder } from "../../src/cli/corpus-folder.ts";
import { flightCorpus } from "../support/flight-mails.ts";
import { jobCorpus } from "../support/sites.ts";
import { scratchFolders } from "./scratch.ts";

const scratch = scratchFolders();
const SCHEMA = JSON.stringify({
  type: "object",
  properties: {
    title: { type: "string" },
    price: { type: "number" },
    in_stock: { type: "boolean" },
    tags: { type: "array", items: { type: "string" } },
  },
});

async function read(files: Record<string, string | Uint8Array>) {
  const inSource = Object.entries({ "1.html": "<p>1", "2.html": "<p>2", ...files }).map(([name, body]) => [
    `shop/${name}`,
    body,
  ]);
  const folder = await scratch({ "schema.json": SCHEMA, ...Object.fromEntries(inSource) });
  const reports: string[] = [];
  const { sources } = await readCorpusFolder(folder, (message) =>
    reports.push(message.slice(`${folder}/shop/`.length)),
  );
  const { documents } = sources[0];
  return { documents, reports, fields: Object.fromEntries(documents.map(({ id, label }) => [id, label?.fields])) };
}

const FIELDS = { title: "Café; large", price: 12.5, in_stock: true };
const LINE = JSON.stringify({ page: "1.html", fields: FIELDS });
const GERMAN = 'Preisliste;;;\r\n;;;\r\nPage;Title;Price;In stock\r\n1.html;"Café; large";12,50;WAHR\r\n;;;\r\n';

describe("labels as people save them", () => {
  test.each([
    ["JSON lines", "labels.jsonl", LINE],
    ["a byte-order mark and blank lines", "labels.jsonl", `\ufeff\r\n${LINE}\r\n \r\n`],
    ["UTF-16", "labels.jsonl", Buffer.from(`\ufeff${LINE}`, "utf16le")],
    ["names in another case", "labels.jsonl", LINE.replace("1.html", "./1.HTML").replace("in_stock", "In Stock")],
    ["commas", "labels.csv", "page,title,price,in_stock\n1.html,Café; large,12.5,true"],
    ["spaces after commas", "labels.csv", 'page, title, price, in_stock\n1.html, "Café; large", 12.5, yes'],
    ["semicolons, decimal commas and a title row", "labels.csv", GERMAN],
    ["windows-1252", "Labels.CSV", Buffer.from(GERMAN, "latin1")],
    ["tabs, and a page without its ending", "labels.csv", "file\ttitle\tprice\tin_stock\n1\tCafé; large\t12.5\t1"],
  ])("%s", async (_, name, content) => {
    expect(await read({ [name]: content })).toMatchObject({
      reports: [],
      fields: { "1.html": FIELDS, "2.html": undefined },
    });
  });

  test("an empty cell is unknown, null is absent, and an ambiguous number stays as spelt", async () => {
    const { fields } = await read({
      "labels.csv": 'page,title,price,tags\n1.html,,1.299,"a\nb"\n2.html,007,null,"[""c""]"',
    });
    expect(fields).toEqual({
      "1.html": { price: "1.299", tags: ["a", "b"] },
      "2.html": { title: "007", price: null, tags: ["c"] },
    });
  });
});

test("a number that a spreadsheet has put in scientific notation is that number", async () => {
  expect((await read({ "labels.csv": "page;price\n1.html;1,299E+03" })).fields["1.html"]).toEqual({ price: 1299 });
});

describe("a label that cannot be used is reported with file and line, and the others are kept", () => {
  test.each([
    ["{oops", /^labels.jsonl:2: The line is not valid JSON/],
    ['{"page": "9.html", "fields": {}}', /^labels.jsonl:2: There is no document "9.html"/],
    ['{"page": "2.html", "title": "x"}', /^labels.jsonl:2: This is no label \(fields/],
    ['{"page": "2.html", "fields": {"colour": "red"}}', /^labels.jsonl:2: The schema has no column "colour"/],
  ])("%s", async (line, report) => {
    const result = await read({ "labels.jsonl": `${LINE}\n${line}` });
    expect(result).toMatchObject({ reports: [expect.stringMatching(report)], fields: { "1.html": FIELDS } });
  });

  test.each([
    ["2.html,Tea, green,4", /^labels.csv:4: The row has more cells/],
    ['2.html,"Tea,4', /^labels.csv:4: The rows from here on cannot be read/],
    ["9.html,Tea,4", /^labels.csv:4: There is no document/],
  ])("%s", async (row, report) => {
    const result = await read({ "labels.csv": `page,title,price\n1.html,"Two\nlines",3\n${row}\n` });
    expect(result).toMatchObject({ reports: [expect.stringMatching(report)], fields: { "1.html": { price: 3 } } });
  });
});

test.each([
  ["labels.jsonl", '{"page": "1.html", "fields": {"__proto__": "Tea"}}'],
  ["labels.csv", "page,__proto__\n1.html,Tea"],
])("%s labels a column named __proto__", async (name, labels) => {
  const schema = '{"properties": {"__proto__": {"type": "string"}}}';
  const { sources } = await readCorpusFolder(
    await scratch({ "schema.json": schema, "a/1.html": "<p>", [`a/${name}`]: labels }),
  );
  expect(Object.entries(sources[0].documents[0].label.fields)).toEqual([["__proto__", "Tea"]]);
});

test("a source holds gzipped files and mailboxes, but not a browser's clutter", async () => {
  const { documents, fields } = await read({
    "10 é.html.gz": gzipSync("<p>10"),
    "1_files/frame.html": "<p>",
    "._1.html": "",
    "in.mbox": "From a@example.com Mon Dec 14 09:00:00 2026\nSubject: A\n\nHello\n",
    "labels.jsonl":
      '{"page": "10 e\u0301.html", "fields": {"price": 1}}\n{"page": "in.mbox#1", "fields": {"price": 2}}',
  });
  expect(fields).toEqual({
    "1.html": undefined,
    "2.html": undefined,
    "10 é.html.gz": { price: 1 },
    "in.mbox#1": { price: 2 },
  });
  expect(documents).toHaveLength(4);
  expect(String(await documents[2].load())).toBe("<p>10");
});

test("the folder gives the name and the settings", async () => {
  const folder = await scratch({
    "shops/schema.json": SCHEMA,
    "shops/settings.json": '{"minSamples": 3}',
    "shops/a/1.html": "<p>",
  });
  expect(await readCorpusFolder(`${folder}/shops/`)).toMatchObject({ name: "shops", settings: { minSamples: 3 } });
});

test.each([
  [{}, /has no schema.json/],
  [{ "schema.json": "{" }, /schema.json is not valid JSON/],
  [{ "schema.json": SCHEMA, "1.html": "<p>" }, /in a folder of its own/],
])("a folder that is no corpus is refused: %#", async (files, message) => {
  await expect(readCorpusFolder(await scratch(files))).rejects.toThrow(message);
});

test.each([jobCorpus(), flightCorpus()])("examples/$name is what its generator writes", async (generated) => {
  const contents = ({ sources }) =>
    Promise.all(
      sources
        .toSorted((a, b) => a.name.localeCompare(b.name))
        .flatMap(({ documents }) => documents.map(async ({ id, label, load }) => [id, label, String(await load())])),
    );
  const saved = await readCorpusFolder(join(import.meta.dirname, "../../examples", generated.name));
  expect(saved.schema).toEqual(generated.schema);
  expect(await contents(saved)).toEqual(await contents(generated));
});
