import { describe, expect, test } from "vitest";
import {
  edited,
  formatted,
  modelOf,
  objectOf,
  page,
  readOne,
  rowsOf,
  STRING,
  shared,
  times,
} from "../support/engine.ts";
import { CORPUS_SITES, JOB_SCHEMA, jobPage, jobPages } from "../support/sites.ts";

const MONEY = { type: "number", format: "money" };
const NAMES = ["Oak desk", "Blue kettle", "Reading lamp", "Wool rug"];
const PRICES = [249, 120, 64];

const item = (box: string, fields = {}, seed = 3, head = "") =>
  edited(
    page(`<h1>${NAMES[seed]}</h1><div class="buy">${box}</div><p class="blurb">Made in small batches.</p>`, {
      name: NAMES[seed],
      ...fields,
    }),
    (body) => body.replace("</head>", `${head}</head>`),
  );
const priced = (text: string) => `<p class="price">${text}</p>`;
const offer = (price: number) =>
  `<script type="application/ld+json">{"@type":"Product","offers":{"price":"${price}.00"}}</script>`;

/** A model of three pages, each made from its price. */
const shop = (columns, make: (price: number) => [box: string, fields: object, head?: string]) =>
  shared(() =>
    modelOf(
      objectOf({ name: STRING, ...columns }),
      PRICES.map((price, seed) => {
        const [box, fields, head] = make(price);
        return item(box, fields, seed, head);
      }),
    ),
  );
const fullPrice = shop({ price: MONEY }, (price) => [priced(`£${price}.00`), { price }]);
const priceIn = async (model, box: string, head?: string) =>
  (await readOne(model(), item(box, {}, 3, head))).record.price;

describe("labels on full-price pages", () => {
  test.each([
    ["struck by a tag", priced("<del>£399.00</del> <ins>£310.00</ins>")],
    ["struck, and second", priced("£310.00 <s>£399.00</s>")],
    ["struck by a style", '<p class="price" style="text-decoration:line-through">£399.00</p><p class="x">£310.00</p>'],
    ["hidden", '<p class="price" style="display:none">£399.00</p><b>£310.00</b>'],
    ["in a hidden ancestor", `<div hidden>${priced("£399.00")}</div><b>£310.00</b>`],
    ["was and now", priced("Was £399.00, now £310.00")],
    ["was in brackets", priced("£310.00 (was £399.00)")],
    ["a list price", priced("RRP £399.00 Our price £310.00")],
    ["a list price that is named after it", priced("<span>£399.00 RRP</span> <span>£310.00</span>")],
    ["classes alone", priced('<span class="old-price">£399.00</span> <span class="sale-price">£310.00</span>')],
    ["two bare amounts", `${priced("£399.00")}<p class="k2">£310.00</p>`],
    ["a sale price below", `${priced("£399.00")}<p class="k2">Sale price £310.00</p>`],
    ["German", priced("statt 399,00 € jetzt 310,00 €")],
    ["Portuguese", priced("De R$ 399,00 por R$ 310,00")],
    ["Polish", priced("Najniższa cena: 299,00 zł Teraz 310,00 zł")],
    ["Japanese", priced("通常価格 399円 セール価格 310円")],
    ["a saving first", priced("Save £89.00 £310.00")],
    ["a saving named after it", priced("<span>£89.00 off</span> <span>£310.00</span>")],
    ["instalments first", priced("4 payments of £77.50 or £310.00")],
    ["a monthly rate first", priced("£25.83/month or £310.00")],
    ["a count and a word that is Danish too", priced("2 for £310.00")],
    ["a count first", priced("3 sizes from £310")],
    ["unknown words on a rival", `${priced("£310.00")}<p>Zubrak £200.00</p>`],
    ["shipping beside it", priced("£310.00 <small>Delivery £120.00</small>")],
    ["a wholly new box", '<div class="deal"><s>£399.00</s><strong>£310.00</strong></div>'],
  ])("give the current price: %s", async (_, box) => {
    expect(await priceIn(fullPrice, box)).toBe(310);
  });

  test.each([
    ["sold out", '<p class="gone">Sold out</p>'],
    ["struck out and sold out", `${priced("<s>£399.00</s>")}<p>Zubrak £5.00</p>`],
    ["only a former price", priced("Was £399.00")],
    ["only an instalment", priced("12x £25.83")],
    ["hidden", `<div hidden>${priced("£399.00")}</div>`],
  ])("give no price, but a record: %s", async (_, box) => {
    expect(await readOne(fullPrice(), item(box))).toMatchObject({
      method: "rules",
      record: { name: "Wool rug", price: null },
    });
  });

  test("an overruled rule is named in a warning, and a doubt costs confidence", async () => {
    const [usual, cut] = await Promise.all(
      [priced("£310.00"), priced("Was £399.00, now £310.00")].map((box) => readOne(fullPrice(), item(box))),
    );
    expect(usual.warnings).toEqual([]);
    expect(cut.warnings).toEqual([
      { code: "rule_overruled", column: "price", message: expect.stringMatching(/"price".*£399.*£310/) },
    ]);
    expect(cut.evidence.price.doubts).toContain("other_role");
    expect(cut.evidence.price.confidence).toBeLessThan(usual.evidence.price.confidence);
  });

  test.each([
    ["a plain number", { type: "number" }, (price) => price, 310],
    ["a text", STRING, (price) => `£${price}.00`, "£310.00"],
  ])("the price may be %s", async (_, type, label, wanted) => {
    const model = shop({ price: type }, (price) => [priced(`£${price}.00`), { price: label(price) }]);
    expect(await priceIn(model, priced("Was £399.00, now £310.00"))).toBe(wanted);
    expect(await priceIn(model, priced("<s>£399.00</s> £310.00"))).toBe(wanted);
  });

  test("a rule of format 1, which has no baseline, gets the checks that need none", async () => {
    const old = structuredClone({ ...(await fullPrice()) });
    for (const { rules } of Object.values(old.sources[0].templates[0].columns))
      for (const rule of rules) delete rule.baseline;
    for (const text of ["£310.00", "Was £399.00, now £310.00", "<s>£399.00</s> £310.00", "3 sizes from £310"])
      expect(await priceIn(() => old, priced(text))).toBe(310);
  });
});

describe("a regular price beside the price", () => {
  const columns = { price: MONEY, regular_price: MONEY };
  const cut = (price: number, was = price + 30) => priced(`<del>£${was}.00</del> <ins>£${price}.00</ins>`);
  test.each([
    ["on discounted pages", (price) => [cut(price), { price, regular_price: price + 30 }], null],
    ["as null", (price) => [priced(`£${price}.00`), { price, regular_price: null }], null],
    ["as the price itself", (price) => [priced(`£${price}.00`), { price, regular_price: price }], 310],
  ])("labelled %s", async (_, make, atFullPrice) => {
    const model = shop(columns, make);
    const read = async (box) => (await readOne(model(), item(box))).record;
    expect(await read(cut(310, 399))).toMatchObject({ price: 310, regular_price: 399 });
    expect(await read(priced("Was £399.00, now £310.00"))).toMatchObject({ price: 310, regular_price: 399 });
    expect(await read(priced("£310.00"))).toMatchObject({ price: 310, regular_price: atFullPrice });
  });
});

test("a struck-out copy of the price is no regular price", async () => {
  const box = (price: number, was: number) => priced(`<del>£${was}.00</del> <ins>£${price}.00</ins>`);
  const model = shop({ price: MONEY, regular_price: MONEY }, (price) => [
    box(price, price + 30),
    { price, regular_price: price + 30 },
  ]);
  expect((await readOne(model(), item(box(310, 310)))).record).toMatchObject({ price: 310, regular_price: null });
});

test("a column that was null in every label is read if the classifier is sure", async () => {
  const model = modelOf(
    JOB_SCHEMA,
    CORPUS_SITES.flatMap((site, at) => times(4, (seed) => jobPage(site, seed, at ? {} : { pay: null }))),
  );
  const paid = jobPages(CORPUS_SITES[0], 12, 100).find(({ label }) => label.fields.salary);
  const { record, warnings } = await readOne(model, paid);
  expect(record.salary).toEqual(paid.label.fields.salary);
  expect(warnings).toMatchObject([{ code: "rule_missed", column: "salary" }]);
});

describe("a copy in JSON-LD", () => {
  const model = shop({ price: MONEY }, (price) => [priced(`£${price}.00`), { price }, offer(price)]);
  test.each([
    ["settles between two places", `${priced("£399.00")}<p>Zubrak £310.00</p>`, 310, 310],
    ["stands in where the page shows no price", "<p>See the basket</p>", 310, 310],
    ["loses to what the page shows", priced("£310.00"), 399, 310],
    ["does not bring back a struck-out price", priced("<s>£399.00</s> £310.00"), 399, 310],
    ["says nothing with a zero", "<p>Sold out</p>", 0, null],
  ])("%s", async (_, box, copy, wanted) => {
    expect(await priceIn(model, box, offer(copy))).toBe(wanted);
  });

  test("that disagrees leaves no value sure", async () => {
    expect((await readOne(model(), item(priced("£310.00"), {}, 3, offer(399)))).evidence.price.confidence).toBeLessThan(
      0.9,
    );
  });
});

describe("a date of publication", () => {
  const dated = (text: string) => `<p class="when">${text}</p>`;
  const news = (word: string) =>
    shop({ day: formatted("date") }, (price) => [
      dated(`${word} ${price % 28} March 2025`),
      { day: `${price % 28} March 2025` },
    ]);
  const [english, unknown] = [news("Published"), news("Zubrak")];
  test.each([
    [english, "Updated 5 December 2025. Published 30 October 2025", "2025-10-30"],
    [english, "Published 30 October 2025, updated 5 December 2025", "2025-10-30"],
    [english, "Aktualisiert am 5. Dezember 2025 | Veröffentlicht am 30. Oktober 2025", "2025-10-30"],
    [english, "Updated 6 May 2024", null],
    [unknown, "Molvin 5 December 2025. Zubrak 30 October 2025", "2025-10-30"],
    [unknown, "Molvin 6 May 2024", null],
  ])("%#", async (model, text, wanted) => {
    expect((await readOne(model(), item(dated(text)))).record.day).toBe(wanted);
  });
});

test("a title that emphasis cuts in two is read whole, and a badge is left out", async () => {
  const titled = (title) =>
    readOne(
      fullPrice(),
      edited(item(priced("£5.00")), (body) => body.replace("<h1>Wool rug", `<h1>${title}`)),
    );
  expect((await titled("The <em>Wool</em> rug")).record.name).toBe("The Wool rug");
  expect((await titled('Wool rug <span class="badge">Sale</span>')).record.name).toBe("Wool rug");
});

test("a row's price is the current one", async () => {
  const list = (prices: string[], fields?) =>
    page(`<ul>${prices.map((price, at) => `<li><h2>${NAMES[at]}</h2>${priced(price)}</li>`).join("")}</ul>`, fields);
  const items = PRICES.map((price, at) => ({ name: NAMES[at], price }));
  const model = modelOf(objectOf({ items: rowsOf({ name: STRING, price: MONEY }) }), [
    list(
      PRICES.map((price) => `£${price}`),
      { items },
    ),
  ]);
  expect((await readOne(model, list(["£249", "Was £150, now £120", "£64"]))).record).toEqual({ items });
});

test("one label does not make a rule all but certain", async () => {
  const model = modelOf(objectOf({ name: STRING, price: MONEY }), [item(priced("£9.00"), { price: 9 }, 0)]);
  expect((await readOne(model, item(priced("£5.00")))).evidence.price.confidence).toBeLessThan(0.95);
});

test("a page with two records gets a warning", async () => {
  const second = `<h1>Pine shelf</h1><div class="buy">${priced("£7.00")}</div></main>`;
  const { warnings } = await readOne(
    fullPrice(),
    edited(item(priced("£5.00")), (body) => body.replace("</main>", second)),
  );
  expect(warnings.map(({ code }) => code)).toContain("several_records");
});

test.each([
  ["a challenge", page("<h1>Slow down</h1><p>We have seen unusual traffic. Try again in 10 minutes.</p>")],
  ["an empty search", page("<h1>Ei hakutuloksia</h1><p>Kokeile toisia sanoja.</p>")],
  [
    "a bare challenge",
    edited(page(""), () => "<title>もう一歩</title><div><h1>もう一歩</h1><p>5 秒お待ちください。</p></div>"),
  ],
])("%s from a known site is no record", async (_, sample) => {
  expect(await readOne(fullPrice(), sample)).toMatchObject({
    status: "no_record",
    reason: "message_page",
    record: { name: null },
  });
});
