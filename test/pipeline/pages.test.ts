// Rules learnt from three pages read values that a page does not simply spell out.
import { expect, test } from "vitest";
import {
  arrayOf,
  edited,
  fieldsOf,
  formatted,
  learn,
  objectOf,
  page,
  readOne,
  rowsOf,
  STRING,
  times,
} from "../support/engine.ts";

const NAMES = ["Oak desk", "Wool rug", "Brass lamp", "Pine shelf"];
const MAKERS = ["Zorbo", "Vexmoor", "Umberlark", "Plinkerton"];
const MONEY = { type: "number", format: "money" };
const item = (at, html, value) => page(`<h1>${NAMES[at]}</h1>${html}<p>Made to last.</p>`, { name: NAMES[at], value });
const state = (data) => `<script type="application/json">${JSON.stringify(data)}</script>`;

async function taught(column, pageOf) {
  const { model, problems } = await learn(objectOf({ name: STRING, value: column }), times(3, pageOf));
  expect(problems).toEqual([]);
  return model;
}

const parts = (at) =>
  times(3, (row) => ({
    finish: `${MAKERS[(at + row) % 4]} wax`,
    part: `Part ${at}${row}`,
    price: 10 * at + row + 1.5,
  }));
const cells = ({ finish, part, price }) => `<td>${finish}</td><td>${part}</td><td>£${price}0</td>`;
const table = (rows) =>
  `<table><tr><th>Finish</th><th>Part</th><th>Price</th></tr><tr>${rows.join("</tr><tr>")}</tr></table>`;
const PARTS = rowsOf({ finish: STRING, part: STRING, price: MONEY });

test.each([
  [
    "a relative date",
    formatted("date"),
    (at) => item(at, `<p><time datetime="2026-03-1${at}T09:00Z">${at + 2} days ago</time></p>`, `2026-03-1${at}`),
  ],
  [
    "a date without its year",
    formatted("date"),
    (at) => item(at, `<p><abbr title="2024-03-1${at}">1${at} March</abbr></p>`, `2024-03-1${at}`),
  ],
  [
    "a lazy image",
    formatted("uri"),
    (at) => item(at, `<img src="/blank.gif" data-src="https://a.example/${at}.jpg">`, `https://a.example/${at}.jpg`),
  ],
  [
    "a logo",
    STRING,
    (at) =>
      item(at, `<img alt="Sale"><a href="/m"><img class="logo" src="/${at}.png" alt="${MAKERS[at]}"></a>`, MAKERS[at]),
  ],
  [
    "a rating",
    { type: "number" },
    (at) => item(at, `<div class="stars" aria-label="${at + 1}.5 out of 5"></div>`, at + 1.5),
  ],
  [
    "a shadow root",
    MONEY,
    (at) => item(at, `<x-buy><template shadowrootmode="open">£2${at}.50</template></x-buy>`, 20.5 + at),
  ],
  [
    "a value after long state",
    MONEY,
    (at) => item(at, state({ menu: times(5000, () => "x"), price: 20.5 + at }), 20.5 + at),
  ],
  [
    "a list that outgrows the opening of the state",
    arrayOf(STRING),
    (at) => {
      const list = times(at < 3 ? 3 : 4500, (each) => `${MAKERS[at]} ${each}`);
      return item(at, state({ list }), list);
    },
  ],
  [
    "rows in a script",
    PARTS,
    (at) => item(at, `<script>var parts = ${JSON.stringify(parts(at))}; draw();</script>`, parts(at)),
  ],
  [
    "ticks in a table",
    rowsOf({ part: STRING, sold: { type: "boolean" } }),
    (at) => {
      const rows = parts(at).map(({ part }, row) => ({ part, sold: row !== at }));
      const html = rows.map(
        ({ part, sold }) => `<tr><td>${part}<td><img src="/${sold}.svg" alt="${sold ? "Yes" : "No"}">`,
      );
      return item(at, `<table>${html.join("")}</table>`, rows);
    },
  ],
  [
    "a merged cell that no labelled page had",
    PARTS,
    (at) => {
      const rows = parts(at);
      if (at < 3) return item(at, table(rows.map(cells)), rows);
      const [first, second, third] = rows.map(cells);
      rows[1].finish = rows[0].finish;
      return item(at, table([first.replace("<td", "<td rowspan=2"), second.replace(/<td>.*?<\/td>/, ""), third]), rows);
    },
  ],
  [
    "merged cells in a table without a header",
    PARTS,
    (at) => {
      const rows = parts(at);
      const html = rows.map(cells);
      if (at === 3) {
        rows[1].finish = rows[0].finish;
        html.splice(
          0,
          2,
          "<td colspan=3>Spare parts",
          html[0].replace("<td", "<td rowspan=2"),
          html[1].replace(/<td>.*?<\/td>/, ""),
        );
      }
      return item(at, `<table><tr>${html.join("<tr>")}</table>`, rows);
    },
  ],
])("%s", async (_, column, pageOf) => {
  const { record, warnings } = await readOne(taught(column, pageOf), pageOf(3));
  expect({ record, warnings }).toEqual({ record: fieldsOf(pageOf(3)), warnings: [] });
});

test("a value that touches the cut of a page is not returned", async () => {
  const priced = (at) => item(at, `<p>Price: <span>£20${at}.50</span></p>`, 200.5 + at);
  expect(
    await readOne(
      taught(MONEY, priced),
      edited(priced(3), (body) => body.replace(/3\.50.*/s, "")),
    ),
  ).toMatchObject({
    record: { name: NAMES[3], value: null },
    warnings: [{ code: "cut_short" }],
  });
});

test("a currency that a labelled site only shows as a sign comes from its price", async () => {
  const offer = (name, price) =>
    page(`<h1>${name}</h1><p class="cost">£${price}.00</p>`, { name, price, currency: "GBP" });
  const schema = objectOf({ name: STRING, price: { type: "number", format: "money" }, currency: STRING });
  const { model } = await learn(schema, [offer("Oak desk", 240), offer("Wool rug", 85)]);
  expect(await readOne(model, offer("Brass lamp", 32))).toMatchObject({
    method: "rules",
    record: { price: 32, currency: "GBP" },
  });
});
