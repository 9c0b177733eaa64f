import { expect, test } from "vitest";
import { edited, formatted, mail, modelOf, objectOf, page, readOne, recordOf, STRING } from "../support/engine.ts";

const PRICE = { type: "number", format: "money" };
const [DATE, INTEGER, NUMBER] = [formatted("date"), { type: "integer" }, { type: "number" }];
const NAMES = ["Oak table", "Wool rug", "Brass lamp"];
const html = (markup, at = 2) => `<h1>${NAMES[at]}</h1><p class=value>${markup}</p><p>Made to last.</p>`;
const learnt = (definition, labelled, make = page) =>
  modelOf(
    objectOf({ value: definition }),
    labelled.map(([markup, value], at) => make(html(markup, at), { value })),
  );

const cents = (whole, part) => `£${whole}<sup>${part}</sup>`;

// Each case gives the labelled markup with its values, and then other markup with the values to be read from it.
test.each([
  [
    "raised cents",
    PRICE,
    [
      [cents(249, "00"), 249],
      [cents(89, 50), 89.5],
    ],
    [
      [cents(5, 40), 5.4],
      [cents("1,074", 99), 1074.99],
      ["£12", 12],
    ],
  ],
  [
    "raised cents, by a selector",
    PRICE,
    [
      [cents(249, "00"), { selector: "p.value" }],
      [cents(89, 50), { selector: "p.value" }],
    ],
    [[cents(5, 40), 5.4]],
  ],
  [
    "split prices that no label showed",
    PRICE,
    [
      ["£249", 249],
      ["£89", 89],
    ],
    [
      [cents(5, 40), 5.4],
      ["1.299<sup>95</sup> €", 1299.95],
      ["74<sup>€99</sup>", 74.99],
      ["£74<small>99</small>", 74.99],
      ["£74.<span>99</span>", 74.99],
      ["£74 <span>.99</span>", 74.99],
      ["£74 <span class=priceCents>99</span>", 74.99],
      ["£5<table><tr><td class=decimal>12</table>", 5],
      ["£499<sup>1</sup>", 499],
      ["£5<span class=reviews>12</span>", 5],
    ],
  ],
  [
    "brackets that are no minus",
    PRICE,
    [
      ["($5.00)", 5],
      ["($7.50)", 7.5],
    ],
    [["($9.00)", 9]],
  ],
  [
    "minutes",
    INTEGER,
    [
      ["45 minutes", 45],
      ["20 minutes", 20],
    ],
    [
      ["1 hour 10 minutes", 70],
      ["1½ hours", 90],
      ["30", 30],
      ["2 awr", null],
      ["5 km", null],
    ],
  ],
  [
    "minutes from hours",
    INTEGER,
    [
      ["1 h 10 min", 70],
      ["2 hours", 120],
    ],
    [["3 hours", 180]],
  ],
  [
    "kilograms",
    NUMBER,
    [
      ["1.5 kg", 1.5],
      ["2 kg", 2],
    ],
    [["500 g", 0.5]],
  ],
  [
    "a clock as minutes",
    formatted("duration"),
    [
      ["3:45", "PT3M45S"],
      ["4:10", "PT4M10S"],
    ],
    [["5:05", "PT5M5S"]],
  ],
  [
    "years of birth",
    DATE,
    [
      ["25/03/62", "1962-03-25"],
      ["14/07/55", "1955-07-14"],
    ],
    [["02/01/48", "1948-01-02"]],
  ],
  [
    "the year first",
    DATE,
    [
      ["25/03/14", "2025-03-14"],
      ["24/11/02", "2024-11-02"],
    ],
    [["26/01/27", "2026-01-27"]],
  ],
  [
    "the first day of a range",
    DATE,
    [
      ["10–12 May 2026", "2026-05-10"],
      ["3 June 2026", "2026-06-03"],
    ],
    [["7–9 July 2026", "2026-07-07"]],
  ],
  [
    "whole dates",
    DATE,
    [
      ["May 10, 2026", "2026-05-10"],
      ["June 3, 2026", "2026-06-03"],
    ],
    [
      ["Ebrill 14, 2026", null],
      ["April 30, 2026 – May 2, 2026", null],
      ["2008", "2008"],
    ],
  ],
  [
    "dots against a learnt order",
    DATE,
    [
      ["03/25/2026", "2026-03-25"],
      ["04/18/2026", "2026-04-18"],
    ],
    [
      ["03/04/2026", "2026-03-04"],
      ["03.04.2026", "2026-04-03"],
    ],
  ],
  [
    "a dollar that the labels name",
    formatted("currency"),
    [
      ["$5", "CAD"],
      ["$7", "CAD"],
    ],
    [
      ["$9", "CAD"],
      ["9 €", "EUR"],
    ],
  ],
  [
    "a sentence's full stop",
    STRING,
    [
      ["Its number is ZX110022. Allow a day.", "ZX110022"],
      ["Its number is ZX556677. Allow a day.", "ZX556677"],
    ],
    [["Its number is ZX908172. Allow a day.", "ZX908172"]],
  ],
  [
    "a stop that no label showed",
    STRING,
    [
      ["ZX110022", "ZX110022"],
      ["ZX556677", "ZX556677"],
    ],
    [["ZX908172.", "ZX908172"]],
  ],
])("%s", async (_, definition, labelled, unseen) => {
  const model = await learnt(definition, labelled);
  for (const [markup, value] of unseen) expect(await recordOf(model, page(html(markup))), markup).toEqual({ value });
});

test("the declared locale outranks what pages of another one showed", async () => {
  const model = await learnt(DATE, [
    ["03/25/2026", "2026-03-25"],
    ["04/18/2026", "2026-04-18"],
  ]);
  const french = edited(page(html("03/04/2026")), (body) => body.replace('"en"', '"fr"'));
  expect(await recordOf(model, french)).toEqual({ value: "2026-04-03" });
});

test.each([
  ['<meta content="AUD" property="product:price:currency">', undefined, "AUD"],
  ['<script type="application/ld+json">{"priceCurrency": "NZD"}</script>', "https://shop.example.ca/1", "NZD"],
  ['<link rel="canonical" href="https://shop.example.com.au/1">', undefined, "AUD"],
  ["", "https://shop.example.ca/1", "CAD"],
])("a dollar with %j at %s is %s", async (head, url, currency) => {
  const model = await learnt(PRICE, [
    ["$5.00", 5],
    ["$7.50", 7.5],
  ]);
  const { evidence } = await readOne(model, {
    ...edited(page(html("$9.00")), (body) => body.replace("</head>", `${head}</head>`)),
    url,
  });
  expect(evidence.value.currency).toBe(currency);
});

test("a page's relative dates count from its fetching, in labels too", async () => {
  const labelled = (markup, fields) => ({ ...page(markup), label: { fields, fetchedAt: "2026-03-10" } });
  const model = await learnt(
    DATE,
    [
      ["3 days ago", "2026-03-07"],
      ["yesterday", "2026-03-09"],
    ],
    labelled,
  );
  const readAt = (fetchedAt) => readOne(model, { ...page(html("5 hours ago")), fetchedAt });
  expect((await readAt("2026-06-01 03:00:00+02")).record).toEqual({ value: "2026-05-31" });
  expect((await readAt(undefined)).record).toEqual({ value: null });
  expect((await readAt("1 June")).error.message).toMatch(/"1 June".*ISO 8601/);
});

test("a mail's dates count from its own, and from the date above", async () => {
  const trip = (departs, arrives) => `<table><tr><td>Departs<td>${departs}<tr><td>Arrives<td>${arrives}</table>`;
  const model = await modelOf(objectOf({ value: formatted("date-time") }), [
    mail(trip("2 Apr 2026 08:05 EDT", "2 Apr 2026 19:50 CEST"), { value: "2026-04-02T19:50" }),
    mail(trip("9 May 2026 09:15 EDT", "9 May 2026 21:10 CEST"), { value: "2026-05-09T21:10" }),
  ]);
  for (const [arrives, value] of [
    ["10:05 (+1 day)", "2026-04-15T10:05"],
    ["Friday at 10:05 CEST", "2026-03-13T10:05"],
  ])
    expect(await recordOf(model, mail(trip("14 Apr 2026 22:40", arrives)))).toEqual({ value });
});
