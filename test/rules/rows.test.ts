import { expect, test } from "vitest";
import {
  fieldsOf,
  formatted,
  modelOf,
  objectOf,
  page,
  recordOf,
  rowsOf,
  STRING,
  shared,
  times,
} from "../support/engine.ts";
import { each } from "../support/writing.ts";

const schema = objectOf({
  lines: rowsOf({ item: STRING, count: { type: "integer" }, price: { type: "number", format: "money" } }),
});
const line = (item, count, price) => ({ item, count, price });
const money = (price) => (price === null ? "" : `$${price.toFixed(2)}`);
const cells = ({ item, count, price }) => `<td>${item}</td><td>${count ?? ""}</td><td>${money(price)}</td>`;
const TOTAL = '<tr class="total"><td colspan="2"><b>Total</b></td><td><b>$99.99</b></td></tr>';

const LAYOUTS = {
  "a receipt with a total": (lines) =>
    `<table><tr><th>Item</th><th>Qty</th><th>Price</th></tr>${each(lines, (one) => `<tr>${cells(one)}</tr>`)}${TOTAL}</table>`,
  "rows over two <tr>": (lines) =>
    `<table>${each(lines, ({ item, count, price }) => `<tr><td colspan="2"><b>${item}</b></td></tr><tr><td>${count ? `Qty: ${count}` : ""}</td><td>${money(price)}</td></tr>`)}</table>`,
  "a list page of cards": (lines) =>
    each(
      lines,
      ({ item, count, price }) =>
        `<div class="card"><h3>${item}</h3>${count ? `<span class="left">${count} left</span>` : ""}${price ? `<span class="price">${money(price)}</span>` : ""}</div>`,
    ),
  "rows with a hidden copy": (lines) =>
    each(
      lines,
      (one) =>
        `<div><table><tr>${cells(one)}</tr></table><table style="display:none"><tr>${cells(one)}</tr></table></div>`,
    ),
};
const LABELLED = [
  [line("Green tea", 2, 4.5), line("Rye bread", 1, 3.2)],
  [line("Olive oil", 3, 12), line("Sea salt", 5, 1.75), line("Dried figs", 4, 6.4)],
];
const CASES = {
  "one row": [line("Honey", 7, 8.25)],
  "forty rows": times(40, (at) => line(`Spice mix no. ${at + 101}`, 1 + (at % 9), at + 0.5)),
  "a missing middle cell": [line("Honey", 7, 8.25), line("Gift wrap", null, 2), line("Oat milk", 6, 1.9)],
  "a missing last cell": [line("Free sample", 1, null), line("Honey", 7, 8.25)],
  "equal rows": [line("Honey", 2, 8.25), line("Honey", 2, 8.25), line("Oat milk", 2, 8.25)],
};

for (const [layout, write] of Object.entries(LAYOUTS)) {
  const order = (lines) => page(`<h1>Your order</h1>${write(lines)}<p>Thank you.</p>`, { lines });
  const model = shared(() => modelOf(schema, LABELLED.map(order)));
  test.each(Object.entries(CASES))(`${layout}: %s`, async (_, lines) => {
    expect(await recordOf(model(), order(lines))).toEqual({ lines });
  });
}

test("a date heading holds for the rows below it", async () => {
  const programme = (days) =>
    page(
      `<h1>Programme</h1>${each(Object.entries(days), ([day, shows]) => `<h2>${day} May 2026</h2>${each(shows, ([time, show]) => `<p><b>${time}</b> <span>${show}</span></p>`)}`)}`,
      {
        shows: Object.entries(days).flatMap(([day, shows]) =>
          shows.map(([time, show]) => ({ date: `2026-05-${day}`, time, show })),
        ),
      },
    );
  const model = modelOf(
    objectOf({ shows: rowsOf({ date: formatted("date"), time: formatted("time"), show: STRING }) }),
    [
      programme({
        11: [
          ["18:00", "Salt Roads"],
          ["20:30", "Late Frost"],
        ],
        12: [["19:15", "Low Tide"]],
      }),
      programme({ 20: [["17:45", "Paper Boats"]] }),
    ],
  );
  const last = programme({
    25: [["14:00", "Night Shift"]],
    26: [
      ["14:00", "Night Shift"],
      ["16:10", "Tin Drums"],
      ["21:00", "Far Fields"],
    ],
  });
  expect(await recordOf(model, last)).toEqual(fieldsOf(last));
});
