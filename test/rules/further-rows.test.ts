import { expect, test } from "vitest";
import { arrayOf, learn, objectOf, page, recordOf, rowsOf, STRING, times } from "../support/engine.ts";

const schema = objectOf({ items: rowsOf({ name: STRING, price: { type: "number", format: "money" } }) });
const WORDS = "Amber Birch Coral Dune Ember Fjord Grove Heath Inlet Jetty Knoll".split(" ");
const itemsOf = (n, count) =>
  times(count, (at) => ({ name: `${WORDS[at % 11]} ${WORDS[n]} lamp ${at}`, price: 10 * n + at + 0.5 }));
const row = ({ name, price }) => `<tr><td>${name}</td><td>$${price.toFixed(2)}</td></tr>`;
const table = (items, labelled?) => page(`<table>${items.map(row).join("")}</table>`, labelled && { items: labelled });
const withLabel = (sample, more) => ({ ...sample, label: { ...sample.label, ...more } });

test.each([
  [3, 0],
  [3, 2],
  [1, 2],
])("the first %i rows of 22, beside %i other pages, teach all of them", async (count, others) => {
  const samples = [table(itemsOf(0, 22), itemsOf(0, count)), ...times(others, (n) => table(itemsOf(n + 1, 22)))];
  const { model, problems } = await learn(schema, samples);
  expect(await recordOf(model, table(itemsOf(5, 20)))).toEqual({ items: itemsOf(5, 20) });
  expect(problems).toMatchObject([{ column: "items", message: expect.stringContaining(`${22 - count} more follow`) }]);
});

test("so do the first items of a list", async () => {
  const names = (n) => itemsOf(n, 12).map(({ name }) => name);
  const list = (n, fields?) => page(`<ul><li>${names(n).join("<li>")}</ul>`, fields);
  const { model } = await learn(objectOf({ names: arrayOf(STRING) }), [list(0, { names: names(0).slice(0, 3) })]);
  expect(await recordOf(model, list(4))).toEqual({ names: names(4) });
});

test("a table's totals are no further rows, and a label may say that it is whole", async () => {
  const totals = (n) => ["Subtotal", "Shipping", "Tax", "Total"].map((name, at) => ({ name, price: 100 * at + n }));
  const receipts = times(3, (n) => table([...itemsOf(n, 2), ...totals(n)], itemsOf(n, 2)));
  const whole = withLabel(table(itemsOf(0, 22), itemsOf(0, 3)), { partial: false });
  for (const samples of [receipts, receipts.slice(0, 1), [whole]])
    expect((await learn(schema, samples)).problems).toEqual([]);
});

test("a label of the wrong kind is not called missing", async () => {
  const { problems } = await learn(schema, [table(itemsOf(0, 1), [{ price: "Amber" }])]);
  expect(problems).toMatchObject([{ message: expect.stringMatching(/^The label is in the document, but is no /) }]);
});
