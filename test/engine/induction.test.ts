import { describe, expect, test } from "vitest";
import { encodeModel, extract, train } from "../../src/index.ts";
import { CORPUS_SITES, JOB_SCHEMA, jobCorpus, jobPage, jobPages } from "../support/sites.ts";
import {
  arrayOf,
  fieldsOf,
  formatted,
  learn,
  modelOf,
  objectOf,
  page,
  readOne,
  recordOf,
  SHOP,
  STRING,
  shared,
} from "./helpers.ts";

const jobs = shared(() =>
  modelOf(
    JOB_SCHEMA,
    CORPUS_SITES.flatMap((site) => jobPages(site, 4)),
  ),
);

test.each(CORPUS_SITES)("four labelled pages give the rules of %s", async (site) => {
  const pages = jobPages(site, 12, 100);
  const results = await extract(await jobs(), pages);
  expect(results.map(({ record }) => record)).toEqual(pages.map(fieldsOf));
  for (const result of results) expect(result).toMatchObject({ status: "ok", method: "rules", source: site });
});

test("evidence gives each value's text, origin and place, and each null's reason", async () => {
  const { evidence } = await readOne(jobs(), jobPage("vacancylist.example", 50, { posted: "2026-03-29", pay: null }));
  expect(evidence.date_posted).toMatchObject({ text: "29 March 2026", origin: "labelled" });
  expect(evidence.date_posted.confidence).toBeGreaterThan(0.5);
  expect(evidence.title.path).toBe("/html/body/main/article/h1");
  expect(evidence.salary).toMatchObject({ reason: "absent" });
});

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

describe("labels", () => {
  const schema = objectOf({ name: STRING, maker: STRING });
  const item = (name, maker, fields?) => page(`<h1>${name}</h1><p>By <b class="maker">${maker}</b></p>`, fields);
  const good = [
    item("Oak table", "Zorbo", { name: "Oak table", maker: "Zorbo" }),
    item("Wool rug", "Vexmoor", { name: "Wool rug", maker: "Vexmoor" }),
  ];
  const expectToRead = async (model) =>
    expect(await recordOf(model, item("Brass lamp", "Umberlark"))).toEqual({ name: "Brass lamp", maker: "Umberlark" });

  test.each([
    ["values, on one page alone", { name: "Oak table", maker: "Zorbo Works" }],
    ["selectors", { name: { selector: "main > h1" }, maker: { selector: "b.maker" } }],
    ["values in another case and spacing", { name: " OAK  TABLE", maker: "zorbo\u00a0works" }],
  ])("may be %s", async (_, fields) => {
    const { model, problems } = await learn(schema, [item("Oak table", "Zorbo Works", fields)]);
    expect(problems).toEqual([]);
    await expectToRead(model);
  });

  test.each([
    [
      "a value that is not on the page",
      { maker: "Plinkertun" },
      { column: "maker", value: "Plinkertun", nearest: expect.stringContaining("Plinkerton") },
    ],
    ["a selector that finds nothing", { maker: { selector: ".gone" } }, { column: "maker" }],
    ["a broken selector", { maker: { selector: "b[[" } }, { column: "maker" }],
    ["an unknown column", { colour: "red" }, { column: "colour" }],
  ])("%s is reported, and training goes on", async (_, fields, problem) => {
    const { model, problems } = await learn(schema, [...good, item("Linen cloth", "Plinkerton", fields)]);
    expect(problems).toMatchObject([{ source: SHOP, document: "3-page.html", ...problem }]);
    await expectToRead(model);
  });

  test("an unreadable document is reported, and training goes on", async () => {
    const { model, problems } = await learn(schema, [...good, { ...good[0], body: "" }]);
    expect(problems).toMatchObject([{ document: "3-page.html" }]);
    await expectToRead(model);
  });

  test("a missing key is no negative example", async () => {
    const partly = ["Linen cloth", "Glass vase", "Pine shelf"].map((name) => item(name, "Plinkerton", { name }));
    await expectToRead(modelOf(schema, [good[0], ...partly]));
  });

  test("a partial array teaches the whole list", async () => {
    const list = (tags) => {
      const sample = page(`<h1>Colours</h1><ul><li>${tags.join("<li>")}</ul>`);
      return { ...sample, label: { fields: { tags: tags.slice(0, 2) }, partial: true } };
    };
    const model = modelOf(objectOf({ tags: arrayOf(STRING) }), [
      list(["red", "green", "blue", "tan"]),
      list(["navy", "gold", "rose"]),
    ]);
    const tags = ["teal", "pink", "grey", "black", "white"];
    expect(await recordOf(model, list(tags))).toEqual({ tags });
  });

  test("a corpus without any is refused", async () => {
    await expect(learn(schema, [item("Oak table", "Zorbo")])).rejects.toMatchObject({ code: "no_labels" });
  });

  test("a required column that is null makes the result partial", async () => {
    const model = modelOf({ ...schema, required: ["maker"] }, [
      ...good,
      page("<h1>Pine shelf</h1>", { name: "Pine shelf", maker: null }),
    ]);
    expect(await readOne(model, page("<h1>Brass lamp</h1>"))).toMatchObject({
      status: "partial",
      record: { name: "Brass lamp", maker: null },
    });
  });
});

describe("an absent row never gives its neighbour", () => {
  const row = (label, value) => (value ? `<tr><td>${label}</td><td>${value}</td></tr>` : "");
  const book = (title, author, editor, translator) =>
    page(
      `<h1>${title}</h1><table>${row("Author", author)}${row("Editor", editor)}${row("Translator", translator)}${row("Binding", "Paperback")}</table>`,
      { title, author, editor, translator },
    );
  const model = shared(() =>
    modelOf(objectOf({ title: STRING, author: STRING, editor: STRING, translator: STRING }), [
      book("Salt Roads", "Ann Mockford", "Bo Testwood", "Cy Sampleby"),
      book("Late Frost", "Di Fictner", "Ed Beispiel", "Flo Placeholt"),
    ]),
  );
  test.each([
    ["the first", [null, "Gus Exampleton", "Hal Mustermann"]],
    ["the middle", ["Gus Exampleton", null, "Hal Mustermann"]],
    ["the last", ["Gus Exampleton", "Hal Mustermann", null]],
  ])("%s, though every labelled page had it", async (_, people) => {
    const sample = book("Low Tide", ...people);
    expect(await recordOf(model(), sample)).toEqual(fieldsOf(sample));
  });
});

test("labels that begin alike are told apart", async () => {
  const row = (label, value) => `<tr><th>${label}</th><td>${value}</td></tr>`;
  const book = (title, publisher, town) =>
    page(`<h1>${title}</h1><table>${publisher ? row("Publisher", publisher) : ""}${row("Published", town)}</table>`, {
      title,
      publisher,
    });
  const model = modelOf(objectOf({ title: STRING, publisher: STRING }), [
    book("Salt Roads", "Zorbo", "Leeds"),
    book("Late Frost", "Vexmoor", "Bristol"),
  ]);
  expect(await recordOf(model, book("Low Tide", null, "Cardiff"))).toEqual({ title: "Low Tide", publisher: null });
});

test.each(["forest", "skews", "logistic"])("%s: the same corpus in any order gives the same bytes", async (method) => {
  const corpus = jobCorpus({ pages: 4, sites: CORPUS_SITES.slice(0, 3) });
  const sources = corpus.sources
    .toReversed()
    .map((source) => ({ ...source, documents: source.documents.toReversed() }));
  const bytesOf = async (given) => Buffer.from(encodeModel((await train(given, { method })).model));
  expect((await bytesOf({ ...corpus, sources })).equals(await bytesOf(corpus))).toBe(true);
});

describe("finding a source", () => {
  const item = (name) => page(`<h1>${name}</h1><p>Made to last.</p>`, { name });
  const model = shared(() => {
    const samples = NAMES.map(item).map((each) => ({
      ...each,
      source: "corner",
      label: { ...each.label, url: `https://www.${SHOP}/1` },
    }));
    return modelOf(objectOf({ name: STRING }), samples, { aliases: { corner: ["*.corner.example"] } });
  });
  const { body } = item("Glass vase");
  test.each([
    ["its name, before the url", { source: "corner", url: "https://elsewhere.example/" }],
    ["the host of its labels", { url: `https://${SHOP}/9` }],
    ["that host with www and capitals", { url: "https://WWW.Shop.example:8443/9" }],
    ["an alias", { url: "https://uk.corner.example/9" }],
    [
      "the page's canonical link",
      { body: body.replace("<head>", `<head><link rel="canonical" href="https://${SHOP}/9">`) },
    ],
  ])("by %s", async (_, given) => {
    expect(await readOne(model(), { body, ...given })).toMatchObject({
      source: "corner",
      method: "rules",
      record: { name: "Glass vase" },
    });
  });

  test("a host that merely ends like an alias is another source", async () => {
    expect(await readOne(model(), { body, url: "https://notcorner.example/9" })).toMatchObject({
      source: "notcorner.example",
      method: "single",
    });
  });
});
