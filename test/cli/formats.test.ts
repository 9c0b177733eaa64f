import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { FORMATS } from "../../src/cli/formats.ts";
import { headingsOf } from "../../src/cli/reader.ts";
import { parseSchema } from "../../src/schema/parse.ts";

const headings = headingsOf(
  parseSchema({
    type: "object",
    properties: {
      title: { type: "string" },
      status: { type: "boolean" },
      change: { type: "number" },
      pay: { type: "object", format: "money" },
      tags: { type: "array", items: { type: "string" } },
    },
  }),
);

const result = (title: string) => ({
  id: "1.html",
  status: "ok",
  source: "example.com",
  record: {
    title,
    status: false,
    change: -2.5,
    pay: { min: 1, max: 2, currency: "EUR", period: null },
    tags: ["a", "b"],
  },
  evidence: { title: { confidence: 0.97 }, tags: [{ confidence: 0.9 }, { confidence: 0.61 }] },
  warnings: [],
});

test("CSV has one heading row, with typed cells and no name twice", async () => {
  const text =
    (await FORMATS.csv([result("Café")], headings, true)) + (await FORMATS.csv([result("a;=1")], headings, false));
  expect(text.split("\n")).toEqual([
    "\ufeffid,_status,source,title,status,change,pay.min,pay.max,pay.currency,pay.period,tags,error,warnings",
    '1.html,ok,example.com,Café,false,-2.5,1,2,EUR,,"[""a"",""b""]",,',
    '1.html,ok,example.com,"a;=1",false,-2.5,1,2,EUR,,"[""a"",""b""]",,',
    "",
  ]);
});

test.each(["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1"])("CSV keeps %j as text", async (title) => {
  expect(parse(await FORMATS.csv([result(title)], headings, false))[0][3]).toBe(`'${title}`);
});

test.each([
  ["csv", 1],
  ["table", 1],
  ["table", 2],
])("%s of %i shows warnings", async (format, count) => {
  const warned = { ...result("Cook"), warnings: [{ code: "cut_short", message: "It ends early." }] };
  expect(await FORMATS[format](Array(count).fill(warned), headings, true)).toContain("cut_short: It ends early.");
});

test("a table of one document shows confidences", async () => {
  const text = await FORMATS.table([result("Cook")], headings, true);
  expect(text).toMatch(/title +│ Cook +│ 0.97/);
  expect(text).toMatch(/tags +│ a +│ 0.61/);
});

test.each([1, 2])("a table of %i documents fits, and passes on no control character", async (count) => {
  const text = await FORMATS.table(Array(count).fill(result(`\u001b[2J${"long ".repeat(80)}`)), headings, true);
  expect(text).not.toContain("\u001b");
  expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(160);
});
