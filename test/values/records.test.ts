import { expect, test } from "vitest";
import { arrayOf, fieldsOf, formatted, modelOf, objectOf, page, recordOf, SHOP, STRING } from "../support/engine.ts";

const MONEY = { type: "number", format: "money" };
const RANGE = { type: "object", format: "money" };
const range = (min, max, currency, period) => ({ min, max, currency, period });
const NAMES = ["Oak table", "Wool rug", "Brass lamp", "Linen cloth"];

// Each case lists [markup, value]. The last is read by the rules of those before it.
test.each([
  [
    "a part of a text",
    STRING,
    [
      ["<p>Made by Zorbo Works since 1990</p>", "Zorbo Works"],
      ["<p>Made by Vexmoor since 2004</p>", "Vexmoor"],
      ["<p>Made by Plink and Sons since 1875</p>", "Plink and Sons"],
    ],
  ],
  [
    "a text with inline markup",
    STRING,
    [
      ["<p class=a>Very <b>solid</b> wood</p>", "Very solid wood"],
      ["<p class=a>Soft and warm</p>", "Soft and warm"],
      ["<p class=a><i>Bright</i> at <b>night</b></p>", "Bright at night"],
    ],
  ],
  [
    "an href",
    formatted("uri"),
    [
      ['<a class=m href="https://a.example/1.pdf">Manual</a>', "https://a.example/1.pdf"],
      ['<a class=m href="https://a.example/2.pdf">Manual</a>', "https://a.example/2.pdf"],
      ['<a class=m href="/files/3.pdf">Manual</a>', `https://${SHOP}/files/3.pdf`],
    ],
  ],
  [
    "a src",
    formatted("uri"),
    [
      ['<img src="https://a.example/1.jpg">', "https://a.example/1.jpg"],
      ['<img src="https://a.example/2.jpg">', "https://a.example/2.jpg"],
      ['<img src="3.jpg">', `https://${SHOP}/items/3.jpg`],
    ],
  ],
  [
    "a price labelled as a number",
    MONEY,
    [
      ["<p>R$ 1.299,00</p>", 1299],
      ["<p>R$ 45,50</p>", 45.5],
      ["<p>R$ 2.100,90</p>", 2100.9],
    ],
  ],
  [
    "a price with a space in it",
    MONEY,
    [
      ["<p>1 299 kr</p>", 1299],
      ["<p>450 kr</p>", 450],
      ["<p>12 000 kr</p>", 12000],
    ],
  ],
  [
    "a number before its unit",
    { type: "number" },
    [
      ["<p>3 beds, 2 baths</p>", 2],
      ["<p>4 beds, 3 baths</p>", 3],
      ["<p>2 beds, 1.5 baths</p>", 1.5],
    ],
  ],
  [
    "no end of a range as a number",
    MONEY,
    [
      ["<p>Price: $20</p>", 20],
      ["<p>Price: $35</p>", 35],
      ["<p>Price: $40 - $60</p>", null],
    ],
  ],
  [
    "a range in thousands",
    RANGE,
    [
      ["<p>£30–40k a year</p>", range(30000, 40000, "GBP", "year")],
      ["<p>£20–25k a year</p>", range(20000, 25000, "GBP", "year")],
      ["<p>£45–55k a year</p>", range(45000, 55000, "GBP", "year")],
    ],
  ],
  [
    "a rent with its period",
    RANGE,
    [
      ["<p>£900 pcm</p>", range(900, 900, "GBP", "month")],
      ["<p>£1,200 pcm</p>", range(1200, 1200, "GBP", "month")],
      ["<p>£350 pw</p>", range(350, 350, "GBP", "week")],
    ],
  ],
  [
    "the price beside a struck one",
    MONEY,
    [
      ["<p><span>$20</span></p>", 20],
      ["<p><span>$35</span></p>", 35],
      ["<p><s><span>$60</span></s> <span>$48</span></p>", 48],
    ],
  ],
  [
    "the price beside one struck by style",
    MONEY,
    [
      ["<p><span>$20</span></p>", 20],
      ["<p><span>$35</span></p>", 35],
      ['<p><span style="text-decoration: line-through">$60</span> <span>$48</span></p>', 48],
    ],
  ],
  [
    "the price beside a hidden one",
    MONEY,
    [
      ["<p>$20</p>", 20],
      ["<p>$35</p>", 35],
      ["<p hidden>$99</p><p>$48</p>", 48],
    ],
  ],
  [
    "a date in the order that the labels show",
    formatted("date"),
    [
      ["<p>25/03/2026</p>", "2026-03-25"],
      ["<p>14/07/2026</p>", "2026-07-14"],
      ["<p>03/04/2026</p>", "2026-04-03"],
    ],
  ],
  [
    "a month as a month",
    formatted("date"),
    [
      ["<p>Published March 2008</p>", "2008-03"],
      ["<p>Published June 2019</p>", "2019-06"],
      ["<p>Published May 2010</p>", "2010-05"],
    ],
  ],
  [
    "every item of a list",
    arrayOf(STRING),
    [
      ["<ul><li>red<li>green</ul>", ["red", "green"]],
      ["<ul><li>blue</ul>", ["blue"]],
      ["<ul><li>teal<li>pink<li>grey<li>black</ul>", ["teal", "pink", "grey", "black"]],
    ],
  ],
  [
    "a list in one text",
    arrayOf(STRING),
    [
      ["<p>Tags: red, green</p>", ["red", "green"]],
      ["<p>Tags: blue, navy, tan</p>", ["blue", "navy", "tan"]],
      ["<p>Tags: teal, pale pink, grey, black</p>", ["teal", "pale pink", "grey", "black"]],
    ],
  ],
  [
    "true from a phrase",
    { type: "boolean" },
    [
      ["<p>In stock</p>", true],
      ["<p>Sold out</p>", false],
      ["<p>In stock</p>", true],
      ["<p>Sold out</p>", false],
      ["<p>In stock</p>", true],
    ],
  ],
  [
    "false from a phrase",
    { type: "boolean" },
    [
      ["<p>In stock</p>", true],
      ["<p>Sold out</p>", false],
      ["<p>In stock</p>", true],
      ["<p>Sold out</p>", false],
      ["<p>Sold out</p>", false],
    ],
  ],
  [
    "a boolean from Yes and No",
    { type: "boolean" },
    [
      ["<p>Pets: Yes</p><p>Garden: No</p>", true],
      ["<p>Pets: No</p><p>Garden: No</p>", false],
      ["<p>Pets: Yes</p><p>Garden: Yes</p>", true],
      ["<p>Pets: No</p><p>Garden: Yes</p>", false],
      ["<p>Pets: No</p><p>Garden: Yes</p>", false],
    ],
  ],
])("reads %s", async (_, column, cases) => {
  const pages = cases.map(([markup, value], at) => {
    const name = [...NAMES, "Glass vase"][at];
    return page(`<h1>${name}</h1>${markup}`, { name, value });
  });
  const last = pages.pop();
  const model = modelOf(objectOf({ name: STRING, value: column }), pages);
  expect(await recordOf(model, { ...last, url: `https://${SHOP}/items/3` })).toEqual(fieldsOf(last));
});

test("reads a whole element of several paragraphs", async () => {
  const described = (...lines) =>
    page(`<h1>About</h1><div class="text"><p>${lines.join("</p><p>")}</p></div><p>Share this</p>`, {
      text: lines.join(" "),
    });
  const model = modelOf(objectOf({ text: STRING }), [
    described("It is made of oak.", "Seats six."),
    described("Woven by hand.", "Keep it dry.", "Ships rolled up."),
  ]);
  const last = described("Gives a warm light.", "Takes one bulb.", "The cord is long.", "Polish it yearly.");
  expect((await recordOf(model, last)).text.replace(/\s+/g, " ")).toBe(fieldsOf(last).text);
});
