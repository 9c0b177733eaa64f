// A schema alone, read by the general model.
import { describe, expect, test } from "vitest";
import { arrayOf, formatted, modelOf, objectOf, readOne, rowsOf, STRING, times } from "../support/engine.ts";

const MONEY = { type: "number", format: "money" };
const read = (columns, body, { head = "", lang = "en", url = "https://shop.example/p/1" } = {}) =>
  readOne(modelOf(objectOf(columns), []), {
    url,
    body: `<html lang="${lang}"><head>${head}</head><body><nav><a href="/">Home</a> <a href="/help">Help</a></nav>
<main>${body}</main><footer>Open every day</footer></body></html>`,
  });
const recordOf = async (...page: Parameters<typeof read>) => (await read(...page)).record;
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const facts = (pairs) =>
  `<dl>${Object.entries(pairs)
    .map(([name, value]) => `<dt>${name}</dt><dd>${value}</dd>`)
    .join("")}</dl>`;

describe("a column is known by its meaning", () => {
  const JOB = { title: STRING, company: STRING, location: STRING };
  test.each([
    ["en", { Employer: "Tarn Logistics", Location: "Leeds" }],
    ["de", { Arbeitgeber: "Tarn Logistics", Standort: "Leeds" }],
  ])("in the language %s", async (lang, pairs) => {
    const record = await recordOf(JOB, `<h1>Night Dispatcher</h1>${facts(pairs)}`, {
      lang,
      head: "<title>Night Dispatcher</title>",
    });
    expect(record).toEqual({ title: "Night Dispatcher", company: "Tarn Logistics", location: "Leeds" });
  });

  test("by its own name, if it has no other", async () => {
    const body = `<h1>Reed Lamp</h1>${facts({ Finish: "Brushed brass", Socket: "E27", Cable: "Linen" })}`;
    expect(await recordOf({ finish: STRING, cable: STRING }, body)).toEqual({
      finish: "Brushed brass",
      cable: "Linen",
    });
  });
});

describe("what the page's own entity states fills a column that nothing else does", () => {
  test("by the column's property, however deep, and not by a word of the column's name", async () => {
    const address = { "@type": "PostalAddress", streetAddress: "12 Quay Street", addressLocality: "Aldwick" };
    const location = { "@type": "Place", name: "The Old Custom House", address };
    const head = jsonLd({ "@type": "MusicEvent", name: "Harbour Jazz Night", location });
    const record = await recordOf({ name: STRING, venue: STRING, city: STRING }, "<h1>Harbour Jazz Night</h1>", {
      head,
    });
    expect(record).toEqual({ name: "Harbour Jazz Night", venue: "The Old Custom House", city: "Aldwick" });
  });

  test("with a whole list", async () => {
    const ingredients = ["2 leeks, sliced", "1 potato", "500 ml stock"];
    const head = jsonLd({ "@type": "Recipe", name: "Leek soup", recipeIngredient: ingredients });
    const columns = { title: STRING, ingredients: arrayOf(STRING) };
    expect(await recordOf(columns, "<h1>Leek soup</h1>", { head })).toEqual({ title: "Leek soup", ingredients });
  });
});

test("beside a name, a position is no title; a phone keeps its bracket, and a website gets its link's scheme", async () => {
  const columns = { name: STRING, position: STRING, phone: STRING, website: formatted("uri") };
  const site = '<a href="https://www.okafor.example/">www.okafor.example</a>';
  const body = `<h1>Dario Okafor</h1>${facts({ Position: "Forward", Phone: "(937) 555-0142", Website: site })}`;
  expect(await recordOf(columns, body)).toEqual({
    name: "Dario Okafor",
    position: "Forward",
    phone: "(937) 555-0142",
    website: "https://www.okafor.example/",
  });
});

describe("a product", () => {
  const PRODUCT = { name: STRING, price: MONEY, regular_price: MONEY, currency: STRING, brand: STRING };
  const head = "<title>Reed Lamp - Brass | Corner Shop</title>";
  const body =
    '<h1>Reed Lamp - Brass</h1><p class="price"><del>£89.00</del> <ins>£69.00</ins></p><button>Add to basket</button>';

  test("has its price under its regular price, its title whole, and the price's currency", async () => {
    expect(await recordOf(PRODUCT, body, { head })).toMatchObject({
      name: "Reed Lamp - Brass",
      price: 69,
      regular_price: 89,
      currency: "GBP",
    });
  });

  test("takes the brand from the page's own entity, not from a recommendation's", async () => {
    const product = (name, brand) => ({ "@type": "Product", name, brand: { "@type": "Brand", name: brand } });
    const related = {
      "@type": "ItemList",
      itemListElement: [product("Oak Stool", "Holt"), product("Wool Rug", "Holt")],
    };
    const data = jsonLd(related) + jsonLd(product("Reed Lamp - Brass", "Lumen Works"));
    expect((await recordOf(PRODUCT, body, { head: head + data })).brand).toBe("Lumen Works");
  });
});

test("a list of authors is split at its commas, and takes no other name", async () => {
  const body = `<h1>Tides and Time</h1><p class="byline">By Mara Quill, Peter Hobb</p>
<p>The harbour master, Anna Berg, has kept the tide tables of the town by hand for thirty years.</p>`;
  expect((await recordOf({ title: STRING, authors: arrayOf(STRING) }, body)).authors).toEqual([
    "Mara Quill",
    "Peter Hobb",
  ]);
});

test("each list ends with its section, and a range is a whole", async () => {
  const list = (items) => `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>`;
  const record = {
    title: "Night Dispatcher",
    salary: "£28,000 - £32,000 a year",
    duties: ["Plan routes for twelve drivers", "Answer calls"],
    benefits: ["A pension", "28 days of leave"],
  };
  const body = `<h1>${record.title}</h1><p>Salary: ${record.salary}</p><h2>Duties</h2>${list(record.duties)}
<h2>About you</h2>${list(["Two years in logistics", "A driving licence"])}<h2>Benefits</h2>${list(record.benefits)}`;
  const columns = { title: STRING, salary: STRING, duties: arrayOf(STRING), benefits: arrayOf(STRING) };
  expect(await recordOf(columns, body)).toEqual(record);
});

test("a table is read by its header, whatever its other columns hold", async () => {
  const COUNT = { type: "integer" };
  const cells = (...texts) => texts.map((text) => `<td>${text}`).join("");
  const body = `<h1>Standings</h1><p>Updated 3 March 2026</p><table><thead><tr><th>Group<th>Team<th>Won<th>Drawn<th>Points (2026)</thead>
<tr><td rowspan="2">North${cells("Aldwick", 14, 3, 45)}<tr>${cells("Brenmoor", 13, 2, "")}
<tr><td colspan="5">Below the line<tr>${cells("South", "Carrow", 2, 0, 6)}</table>`;
  const { teams } = await recordOf({ teams: rowsOf({ group: STRING, team: STRING, won: COUNT, points: COUNT }) }, body);
  expect(teams).toEqual([
    { group: "North", team: "Aldwick", won: 14, points: 45 },
    { group: "North", team: "Brenmoor", won: 13, points: null },
    { group: "South", team: "Carrow", won: 2, points: 6 },
  ]);
});

test("each row has the link of its own name", async () => {
  const NAMES = ["Reed Lamp", "Oak Stool", "Wool Rug", "Clay Jug", "Linen Throw", "Ash Shelf"];
  const cards = NAMES.map(
    (name, at) =>
      `<li class="card"><a href="/wish/${at}">Save</a><h3><a href="/p/${at}">${name}</a></h3><span class="price">£${20 + at}.00</span></li>`,
  );
  const columns = { products: rowsOf({ name: STRING, url: formatted("uri"), price: MONEY }) };
  expect((await recordOf(columns, `<h1>Homeware</h1><ul>${cards.join("")}</ul>`)).products).toEqual(
    times(6, (at) => ({ name: NAMES[at], url: `https://shop.example/p/${at}`, price: 20 + at })),
  );
});

test.each([
  [2, "https://shop.example/lamps?page=3"],
  [3, null],
])("the next page after page %i of 3 is %s", async (current, next_page) => {
  const link = (number, text = number) => `<a href="/lamps?page=${number}">${text}</a>`;
  const numbers = [1, 2, 3].map((number) => (number === current ? `<b>${number}</b>` : link(number)));
  const pager = `<div class="pagination">${link(current - 1, "‹")} ${numbers.join(" ")} ${link(Math.min(3, current + 1), "Next ›")}</div>`;
  const url = `https://shop.example/lamps?page=${current}`;
  expect(await recordOf({ next_page: formatted("uri") }, `<h1>Lamps</h1>${pager}`, { url })).toEqual({ next_page });
});
