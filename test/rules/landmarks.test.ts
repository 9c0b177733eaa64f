import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeModel, encodeModel, extract } from "../../src/index.ts";
import {
  arrayOf,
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

const NAMES = ["Oak desk", "Blue kettle", "Reading lamp", "Wool rug", "Garden chair", "Pine shelf"];
const TAGS = ["kitchen", "garden", "office", "gift", "wood", "steel", "sale"];
const filler = (name: string) =>
  `<section class="${name}"><h2>Also in ${name}</h2>${times(25, (at) => `<p class="note">Aisle ${at} has <a href="/${at}">more things</a> to see.</p>`).join("")}</section>`;

const SCHEMA = objectOf({
  name: STRING,
  price: { type: "number", format: "money" },
  made: formatted("date"),
  tags: arrayOf(STRING),
});

function product(
  seed: number,
  { tags = times(2 + (seed % 2), (at) => TAGS[(seed + at) % 7]), made = `2026-03-1${seed % 10}` } = {},
) {
  const [name, price] = [NAMES[seed % 6], 20 + seed];
  return page(
    `${filler("offers")}<article class="product"><div class="top"><h1 class="name">${name}</h1>
<p class="cost"><b>Price:</b> <span class="amount">$${price}.50</span></p><p class="delivery">Free delivery</p></div>${filler("stories")}
<dl class="facts"><dt>Colour</dt><dd>Plain</dd><dt>Made</dt><dd>${made}</dd></dl>
<div class="tagging"><h3>Tags</h3><ul class="tags">${tags.map((tag) => `<li class="tag">${tag}</li>`).join("")}</ul></div>
<p class="returns">Free returns</p><p class="help">Ask us</p></article>${filler("news")}`,
    { name, price: price + 0.5, made, tags },
  );
}

const model = shared(() =>
  modelOf(
    SCHEMA,
    [1, 2, 3].map((seed) => product(seed)),
  ),
);
const NEW = product(4);
const HEADING = '<h1 class="name">Garden chair</h1>';
const TOP = /<article class="product">.*?Free delivery<\/p><\/div>/s;

/** Reads a page both ways, checks that they agree, and says whether landmarks were used. */
async function bothWays(sample, taught = model()) {
  const [quick, whole] = [await readOne(taught, sample), await readOne(taught, sample, { whole: true })];
  // Markup that breaks off after the last landmark is not seen.
  const warnings = whole.warnings.filter(({ code }) => code !== "cut_short" || quick.signature !== null);
  expect({ ...quick, signature: whole.signature }).toEqual({ ...whole, warnings });
  return { ...quick, isSkimmed: quick.signature === null && quick.status !== "error" };
}

const replaced = (from, to) => edited(NEW, (body) => body.replace(from, to));
const encoded = (sample, encoding, charset) => ({
  ...sample,
  body: Buffer.from(sample.body, encoding),
  contentType: `text/html; charset=${charset}`,
});

describe("a page of a known template is read by its landmarks", () => {
  const accented = replaced("Garden chair", "Café chair");
  test.each([
    ["as text", NEW, {}],
    ["as UTF-8", encoded(accented, "utf8", "utf-8"), { name: "Café chair" }],
    ["as windows-1252", encoded(accented, "latin1", "windows-1252"), { name: "Café chair" }],
    [
      "with a long list",
      product(4, { tags: times(300, (at) => `tag ${at}`) }),
      { tags: times(300, (at) => `tag ${at}`) },
    ],
    ["with a banner above it", replaced("<main>", "<main><div class=banner>Two days left</div>"), {}],
    ["beside an old copy in a comment", replaced("<main>", `<!-- ${NEW.body.replace("Garden", "Old")} --><main>`), {}],
    [
      "after comments and scripts",
      replaced("<main>", "<!-- <script> --><script>'<!--'</script><svg><title/></svg><main>"),
      {},
    ],
  ])("%s", async (_, sample, changes) => {
    expect(await bothWays(sample)).toMatchObject({
      isSkimmed: true,
      method: "rules",
      record: { ...NEW.label.fields, ...changes },
    });
  });

  test.each([
    ["a rival has appeared", replaced('<p class="delivery">', "<p>Now $9.99</p>$&")],
    [
      "an attribute holds half an element",
      replaced("<h2>Also in offers", '<h2 data-row="</section><div>">Also in offers'),
    ],
    [
      "end tags are missing or stray",
      replaced("<h2>Also in offers</h2>", "<ul><li>One<li>Two</ul><p>Three<div></p></br></div>"),
    ],
  ])("with the full read's result where %s", async (_, sample) => {
    expect((await bothWays(sample)).isSkimmed).toBe(true);
  });

  test("where only its position tells a value from the others", async () => {
    const sized = (seed: number) => {
      const boxes = times(3, (at) => `<div class="box"><p>${NAMES[(seed + at) % 6]}</p></div>`);
      return page(`${filler("offers")}<div>${boxes.join("")}</div>${filler("news")}`, { name: NAMES[(seed + 1) % 6] });
    };
    const taught = modelOf(objectOf({ name: STRING }), [1, 2, 3].map(sized));
    expect(await bothWays(sized(4), taught)).toMatchObject({ isSkimmed: true, record: sized(4).label.fields });
  });

  test("where a doubt needs the copy that only the wide excerpt has", async () => {
    const titled = (seed: number) =>
      edited(product(seed), (body) =>
        body
          .replace("<title>", `<meta property="og:name" content="${NAMES[seed]}">$&`)
          .replace("<h1", "<h2>Item</h2>$&"),
      );
    const taught = modelOf(SCHEMA, [1, 2, 3].map(titled));
    const rivalled = edited(titled(4), (body) => body.replace(HEADING, '$&<h1 class="name">Sale</h1>'));
    expect(await bothWays(rivalled, taught)).toMatchObject({
      isSkimmed: true,
      record: { name: "Garden chair" },
      evidence: { name: { doubts: expect.arrayContaining(["rival"]) } },
    });
  });

  test("after the model was stored", async () => {
    expect((await bothWays(NEW, decodeModel(encodeModel(await model())))).isSkimmed).toBe(true);
  });

  test("with rules learnt from the pages of one call", async () => {
    const stranger = { ...(await model()), sources: [] };
    const learnt = [];
    await extract(
      stranger,
      times(20, (seed) => product(seed)),
      { onRules: (rules) => learnt.push(rules) },
    );
    const result = await readOne(stranger, product(7), { storedRules: async () => ({ learnt: learnt[0] }) });
    expect(result).toMatchObject({ method: "rules", signature: null, record: { name: "Blue kettle" } });
  });

  test("where the value stands in JSON-LD", async () => {
    const linked = (seed: number) => ({
      ...page(
        `${filler("offers")}<script type="application/ld+json">{"@type":"Product","sku":"SKU-${seed}7","mpn":"M${seed}-X"}</script>${filler("news")}`,
      ),
      label: { fields: { sku: `SKU-${seed}7`, part: `M${seed}-X` } },
    });
    const taught = modelOf(objectOf({ sku: STRING, part: STRING }), [1, 2, 3].map(linked));
    expect(await bothWays(linked(4), taught)).toMatchObject({
      isSkimmed: true,
      record: { sku: "SKU-47", part: "M4-X" },
    });
  });

  test("where the values are rows", async () => {
    const order = (count: number) => {
      const items = times(count, (at) => ({ name: NAMES[(at + count) % 6], count: at + count }));
      const rows = items.map(
        (item) => `<tr><td class="what">${item.name}</td><td class="count">${item.count}</td></tr>`,
      );
      return page(
        `${filler("offers")}<table id="items">${rows.join("")}</table><p class="help">Ask us</p>${filler("news")}`,
        { items },
      );
    };
    const taught = modelOf(
      objectOf({ items: rowsOf({ name: STRING, count: { type: "integer" } }) }),
      [2, 3, 4].map(order),
    );
    expect(await bothWays(order(40), taught)).toMatchObject({ isSkimmed: true, record: order(40).label.fields });
  });
});

describe("where an excerpt leaves something open, the whole page is read", () => {
  test.each([
    ["a landmark is missing", replaced(/class="/g, 'class="x')],
    ["a landmark is doubled", replaced(TOP, (top) => top.replace("Garden chair", "Old chair") + top)],
    ["it lies in a comment", replaced(TOP, "<!-- $& -->")],
    ["it lies in a script", replaced(TOP, "<SCRIPT>`$&`</SCRIPT>")],
    ["it lies in a template", replaced(TOP, "<template><template></template>$&</template>")],
    ["it lies in a text area", replaced(TOP, "<textarea>$&</textarea>")],
    ["it lies in an attribute", replaced(TOP, "<div data-card='<i></i>$&'></div>")],
    [
      "an end tag shows an unknown element around it",
      replaced(TOP, (top) => `<del>${top.replace("</h1>", "$&</del>")}`),
    ],
    ["an element around it is hidden", replaced("<main>", '<main style="display: none">')],
    ["a new element around it is hidden", replaced(TOP, '<div class="d-none"><div></div>$&</div>')],
    ["the page is cut short", replaced(/<\/article>.*/s, "")],
    ["the price is called the former one", replaced("<b>Price:</b> ", "$&Was ")],
    [
      "a list goes on in a part that is left out",
      replaced("<h2>Also in news</h2>", '<ul class="tags"><li class="tag">gift</li></ul>'),
    ],
    ["a value is gone", replaced(HEADING, "")],
    ["a check fails", replaced("Garden chair", "Garden chair ".repeat(40))],
    ["the page's language settles a date", product(4, { made: "03/04/2026" })],
    ["the page is in UTF-16", encoded(NEW, "utf16le", "utf-16le")],
    [
      "the page has no source",
      { ...replaced("<head>", '<head><link rel="canonical" href="https://shop.example/4">'), source: undefined },
    ],
  ])("%s", async (_, sample) => {
    expect((await bothWays(sample)).isSkimmed).toBe(false);
  });

  test.each([
    ".amount { text-decoration: line-through }",
    "#page .cost .amount { display: none }",
    "#page { visibility: hidden }",
  ])("or else the style sheet is heeded: %s", (css) =>
    bothWays(
      edited(replaced("<main>", '<main id="page">'), (body) => body.replace("</footer>", `$&<style>${css}</style>`)),
    ),
  );

  test("a copy in <meta> no longer agrees", async () => {
    const copied = (seed: number, price = 20.5 + seed) =>
      edited(product(seed), (body) => body.replace("<title>", `<meta property="og:price" content="${price}">$&`));
    const taught = modelOf(
      SCHEMA,
      [1, 2, 3].map((seed) => copied(seed)),
    );
    expect((await bothWays(copied(4), taught)).isSkimmed).toBe(true);
    expect((await bothWays(copied(4, 9), taught)).evidence.price.doubts).toEqual(["contradicted"]);
  });

  test("a value that some pages lack has been restyled", async () => {
    const coloured = (seed: number) => {
      const colour = seed % 2 ? null : TAGS[seed];
      const row = (name: string, value: string) => `<p class="row"><span class="key">${name}:</span> ${value}</p>`;
      const rows = times(5, (at) => row(TAGS[at], "yes")).join("") + (colour ? row("Colour", colour) : "");
      const main = `<h1 class="name">${NAMES[seed]}</h1>${filler("offers")}<div class="facts">${rows}</div>${filler("news")}`;
      return page(main, { name: NAMES[seed], colour });
    };
    const taught = modelOf(objectOf({ name: STRING, colour: STRING }), [0, 1, 2, 3].map(coloured));
    expect(await bothWays(coloured(5), taught)).toMatchObject({ isSkimmed: true, record: { colour: null } });
    const restyled = edited(coloured(4), (body) => body.replace(/class="(facts|row|key)"/g, 'class="new-$1"'));
    expect((await bothWays(restyled, taught)).record.colour).toBe("wood");
  });

  test("a correction comes first", async () => {
    const corrected = [1, 2, 3].map((seed) => ({ ...product(seed), label: { fields: { name: "Plain" } } }));
    const [corrections] = (await modelOf(objectOf({ name: STRING }), corrected)).sources;
    corrections.templates[0].columns.name.origin = "reviewed";
    const result = await readOne(model(), NEW, { storedRules: async () => ({ corrections }) });
    expect(result.record).toEqual({ ...NEW.label.fields, name: "Plain" });
  });

  test("a template has joined the source, or a rule has changed", async () => {
    const [source] = (await model()).sources;
    const [template] = source.templates;
    const changed = { ...template, columns: { ...template.columns, name: template.columns.made } };
    for (const templates of [[template, { ...template, id: "other", landmarks: undefined }], [changed]]) {
      expect((await bothWays(NEW, { ...(await model()), sources: [{ ...source, templates }] })).isSkimmed).toBe(false);
    }
  });

  test("a <base> changes a relative link", async () => {
    const pictured = (seed: number) => ({
      ...edited(product(seed), (body) =>
        body.replace('<p class="cost">', `<img class="photo" src="/photo/${seed}.jpg">$&`),
      ),
      url: "https://shop.example/item",
      label: {
        url: "https://shop.example/item",
        fields: { name: NAMES[seed], photo: `https://shop.example/photo/${seed}.jpg` },
      },
    });
    const taught = modelOf(objectOf({ name: STRING, photo: formatted("uri") }), [1, 2, 3].map(pictured));
    const based = edited(pictured(4), (body) => body.replace("<head>", '<head><base href="https://cdn.example/">'));
    expect((await bothWays(pictured(4), taught)).isSkimmed).toBe(true);
    expect((await bothWays(based, taught)).record.photo).toBe("https://cdn.example/photo/4.jpg");
  });

  test("an error page in the site's layout is no record of one column", async () => {
    const named = (seed: number) => ({ ...product(seed), label: { fields: { name: NAMES[seed] } } });
    const taught = modelOf(objectOf({ name: STRING }), [1, 2, 3].map(named));
    expect((await bothWays(NEW, taught)).isSkimmed).toBe(true);
    expect(
      (
        await bothWays(
          replaced(
            /<article.*<\/article>/s,
            '<article class="product"><div class="top"><h1 class="name">Nada</h1></div></article>',
          ),
          taught,
        )
      ).status,
    ).toBe("no_record");
  });
});

test("one labelled page gives no landmarks, and neither does a choice that no one place decides", async () => {
  const choosing = objectOf({ ...SCHEMA.properties, inStock: { type: "boolean" } });
  for (const taught of [await modelOf(SCHEMA, [product(1)]), await modelOf(choosing, [product(1), product(2)])]) {
    expect(taught.sources[0].templates[0].landmarks).toBeUndefined();
  }
});

test("a choice with a place of its own is read by landmarks", async () => {
  const stocked = (seed: number, text = "In stock") => {
    const sample = edited(product(seed), (body) => body.replace("Free delivery", text));
    return { ...sample, label: { fields: { ...sample.label.fields, inStock: true } } };
  };
  const taught = modelOf(
    objectOf({ ...SCHEMA.properties, inStock: { type: "boolean" } }),
    [1, 2, 3].map((seed) => stocked(seed)),
  );
  expect(await bothWays(stocked(4), taught)).toMatchObject({ isSkimmed: true, record: { inStock: true } });
  expect((await bothWays(stocked(4, "Sold out"), taught)).record.inStock).toBe(false);
  expect((await bothWays(stocked(4, "Ask us"), taught)).isSkimmed).toBe(false);
});

test("a value in long state is found in its opening, and after it", async () => {
  const stated = (seed: number, before = 0) => {
    const others = (count: number) => times(count, (at) => ({ title: `Other ${at}`, sku: `X-${at}` }));
    const state = { related: others(before), item: { colour: "plain", sku: `SKU-${seed}7` }, more: others(3000) };
    return page(`<h1>Item</h1><script type="application/json">${JSON.stringify(state)}</script>`, {
      sku: `SKU-${seed}7`,
    });
  };
  const taught = modelOf(objectOf({ sku: STRING }), [stated(1), stated(2, 2)]);
  for (const before of [1, 3000]) expect((await bothWays(stated(4, before), taught)).record.sku).toBe("SKU-47");
});

test("`pinpoint` gives each value's own XPath, where a result otherwise has its place in the template", async () => {
  const paths = async (options?) => (await readOne(model(), NEW, options)).evidence.tags.map(({ path }) => path);
  const list = "/html/body/main/article/div[2]/ul";
  expect(await paths()).toEqual([`${list}/li`, `${list}/li`]);
  expect(await paths({ pinpoint: true })).toEqual([`${list}/li`, `${list}/li[2]`]);
});

const PIECES = [
  ...["<!--", "-->", "<script>", "</script>", "<style>", "<svg>", "<select>", "<noscript>", "<textarea>", "<a title='"],
  ...[
    "<div>",
    "</div>",
    "<span>",
    "</p>",
    "</ul>",
    "</article>",
    "</main>",
    "<div hidden>",
    '<div class="d-none">',
    "<br>",
    "<p>New</p>",
    "<h2>News</h2>",
  ],
  ...["<s>$99.00</s>", "<p>Now $9.99</p>", "<b>Was</b>", "<p>Updated 2026-04-01</p>"],
  ...["$9.99", " – $99", "<dt>Shelf</dt><dd>A-17</dd>", '<li class="tag">extra</li>', "\u0001"],
];

/** Edits at the boundaries of tags: a piece is put in, or a run of markup is dropped, doubled, struck or commented out. */
const edits = fc.array(
  fc.record({
    kind: fc.constantFrom("put", "put", "drop", "double", "comment", "strike"),
    at: fc.nat(),
    length: fc.nat(12),
    piece: fc.constantFrom(...PIECES),
  }),
  { minLength: 1, maxLength: 3 },
);

function applyEdits(body: string, changes): string {
  const parts = body.split(/(?=<)/);
  for (const { kind, at, length, piece } of changes) {
    // Most of the page is filler, so edits aim at the rest.
    const places = parts.flatMap((part, index) => (/Aisle|more things|to see|^<\/p>$/.test(part) ? [] : index));
    const start = places[at % places.length];
    const run = parts.slice(start, start + length + 1);
    const made = {
      put: [piece, ...run],
      drop: [],
      double: [...run, ...run],
      strike: [`<del>${parts[start]}</del>`, ...run.slice(1)],
      comment: ["<!--", ...run, "-->"],
    }[kind];
    parts.splice(start, run.length, ...made);
  }
  return parts.join("");
}

test("however a page is edited, landmarks give the full read's record and evidence", async () => {
  let skimmed = 0;
  await fc.assert(
    fc.asyncProperty(fc.nat(50), edits, async (seed, changes) => {
      const sample = edited(product(seed), (body) => applyEdits(body, changes));
      if ((await readOne(model(), sample)).signature !== null) return;
      skimmed++;
      await bothWays(sample);
    }),
    { seed: 7, numRuns: Number(process.env.RUNS ?? 500) },
  );
  expect(skimmed).toBeGreaterThan(100);
});
