import { expect, test } from "vitest";
import { parseSelectorList } from "../../src/console/rules/selector-list.ts";
import { parseSchema } from "../../src/index.ts";

const text = { type: "string" };
const schema = parseSchema({
  properties: { job_title: text, pay: text, legs: { type: "array", items: { properties: { from: text, to: text } } } },
});
const expected = [
  { source: "a.example", property: "job_title", selectors: { job_title: "h1, h2" } },
  { source: "b.example", property: "pay", selectors: { pay: '[id="pay"]' } },
];

test.each([
  ["a line for each selector", 'source,column,selector\na.example,job_title,"h1, h2"\nb.example,pay,"[id=""pay""]"\n'],
  ["a head for each column", 'source,job_title,pay\na.example,"h1, h2",\nb.example,,[id="pay"]'],
  ["a line that names the delimiter", 'sep=;\nsource;job_title;pay\na.example;h1,\u00a0h2;\nb.example;;[id="pay"]'],
  ["pasted cells", 'Source\tJob title\tPay\na.example\th1, h2\t\nb.example\t\t[id="pay"]'],
  [
    "a saved spreadsheet",
    '\ufeffOur selectors, 2026;;\r\n;;\r\nColumn;Source;Selector\r\njob_title;a.example;h1, h2\r\n;;\r\npay; b.example ;[id="pay"]\r\n',
  ],
])("reads %s", (_, list) => {
  expect(parseSelectorList(list, schema)).toEqual(expected);
});

test("gathers the cells of a row", () => {
  expect(parseSelectorList("source,legs.from,legs.to\na,.from,.to", schema)).toEqual([
    { source: "a", property: "legs", selectors: { "legs.from": ".from", "legs.to": ".to" } },
  ]);
});

test.each([
  ["a.example,pay,.pay", /line of heads/],
  ["source,column,selector\na,wage,.pay", /no column "wage"/],
  ["source,column,selector\na,pay,h1, h2", /more cells/],
  ["source,column,selector\na,pay,h1\na,pay,h2", /two selectors/],
  ["source,column,selector\n,pay,h1", /names no source/],
])("refuses %j", (list, message) => {
  expect(() => parseSelectorList(list, schema)).toThrow(message);
});
