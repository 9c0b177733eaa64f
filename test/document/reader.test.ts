import { describe, expect, test } from "vitest";
import { readDocument } from "../../src/document/read.ts";
import { textOf } from "../../src/document/tree.ts";
import { extract, LIMITS } from "../../src/index.ts";
import { formatted, modelOf, objectOf, page, readOne, recordOf, SHOP, STRING, shared } from "../support/engine.ts";

test.each(
  [
    ["blocks part texts", "<p>one</p><div>two<br>three</div>", ["one", "two", "three"]],
    ["white space collapses", "<p>  one \n\t two </p>", ["one two"]],
    ["an entity does not part a text", "<p>Fish &amp; chips &#8364;5</p>", ["Fish & chips €5"]],
    ["scripts, styles and comments are no text", "<script>a<b</script><style>p{}</style><!-- c --><p>one</p>", ["one"]],
    ["CDATA hides no markup", "<p>one<![CDATA[<div></div><p>two</p><![x]><![>three", ["one", "two", "three"]],
    ["lines are the nodes of plain text", "one <b>\r\n\r\ntwo", ["one <b>", "two"], "text/plain"],
    ["a gap parts cells, and padding does not", "Shelf  No   7  B2  120", ["Shelf", "No 7", "B2", "120"], "text/plain"],
  ].map(([name, body, texts, contentType = "text/html"]) => [name, { body, contentType }, texts]),
)("%s", async (_, input, texts) => {
  const document = await readDocument(input);
  expect(document.leaves.map((leaf) => textOf(document, leaf))).toEqual(texts);
});

const item = (name, maker, price) =>
  page(
    `<h1>${name}</h1><table class="facts"><tr><td>Maker</td><td>${maker}</td></tr><tr><td>Price</td><td>${price},00 €</td></tr></table><p>Sent within two days</p>`,
    { name, maker, price },
  );
const model = shared(() =>
  modelOf(objectOf({ name: STRING, maker: STRING, price: { type: "number", format: "money" } }), [
    item("Oak table", "Zorbo", 240),
    item("Wool rug", "Vexmoor Mills", 85),
    item("Brass lamp", "Umberlark", 32),
  ]),
);
const NAME = "Café crème set";
const clean = item(NAME, "Müller Söhne", 19);
const bytes = (text, encoding?) => new Uint8Array(Buffer.from(text, encoding));
const windows1252 = (html) => bytes(html.replace("€", "\x80"), "latin1");
const declaring = (charset, html = clean.body) => html.replace("<head>", `<head><meta charset="${charset}">`);

describe("a document as people really have it gives the clean one's record", () => {
  const html = clean.body;
  test.each([
    ["UTF-8, undeclared", { body: bytes(html) }],
    ["UTF-8 with a byte-order mark", { body: bytes(`\ufeff${html}`) }],
    ["windows-1252, undeclared", { body: windows1252(html) }],
    ["windows-1252 by header", { body: windows1252(html), contentType: "text/html; charset=windows-1252" }],
    ["windows-1252 by <meta>", { body: windows1252(declaring("windows-1252")) }],
    ["windows-1252 called ISO-8859-1", { body: windows1252(declaring("ISO-8859-1")) }],
    ["saved as UTF-8, with its old <meta>", { body: bytes(declaring("ISO-8859-1")) }],
    ["UTF-16LE by byte-order mark", { body: bytes(`\ufeff${html}`, "utf16le") }],
    ["UTF-16BE by byte-order mark", { body: new Uint8Array(Buffer.from(`\ufeff${html}`, "utf16le").swap16()) }],
    ["UTF-16 by header", { body: bytes(html, "utf16le"), contentType: "text/html; charset=utf-16le" }],
    ["a string whose <meta> names another charset", { body: declaring("shift_jis") }],
    ["curl's default content type", { body: bytes(html), contentType: "application/x-www-form-urlencoded" }],
    ["CRLF", { body: html.replaceAll("><", ">\r\n<") }],
    ["upper-case tags", { body: html.replace(/<\/?\w+| class=/g, (tag) => tag.toUpperCase()) }],
    ["unclosed cells", { body: html.replace(/<\/(td|tr|p)>/g, "") }],
    ["a fragment", { body: html.replace(/.*<body>|<\/body>.*/gs, "") }],
    ["minified", { body: html.replace(/>\s+</g, "><").replace(/="(\w+)"/g, "=$1") }],
    ["pretty-printed", { body: html.replace(/<[^>]+>/g, "\n    $&\n      ") }],
    [
      "saved from a browser",
      {
        body: `<!-- saved from url=(0021)https://${SHOP}/ -->\n${html.replace(/<table[^>]*>/, "$&<tbody>").replace("</table>", "</tbody>$&")}`,
      },
    ],
    ["entities", { body: html.replace("é", "&eacute;").replace("ü", "&#252;").replace("€", "&#x20AC;") }],
    ["non-breaking spaces", { body: html.replace(" crème ", "&nbsp;crème\u00a0").replace(" €", "\u202f€") }],
    [
      "zero-width spaces and soft hyphens",
      { body: html.replace("Müller", "Mül&shy;ler\u200b").replace("Maker", "Ma\u200bker").replace("19", "1\u200b9") },
    ],
  ])("%s", async (_, given) => {
    const { method, record } = await readOne(model(), { source: SHOP, ...given });
    expect({ method, record }).toEqual({ method: "rules", record: clean.label.fields });
  });

  test.each([
    ["windows-1252 that opens like UTF-8", bytes("<p>CAFÉ\u00a0NOIR à emporter", "latin1"), "CAFÉ NOIR à emporter"],
    ["UTF-8 with a damaged byte", Buffer.concat([bytes("<p>\xe9 ", "latin1"), bytes(NAME)]), `\ufffd ${NAME}`],
  ])("undeclared %s", async (_, body, text) => {
    expect((await readDocument({ body })).text).toBe(text);
  });

  test.each([
    ["Shift_JIS", "\x93\xfa\x96\x7b", "日本"],
    ["GBK", "\xd6\xd0\xce\xc4", "中文"],
  ])("%s", async (charset, encoded, name) => {
    const body = bytes(declaring(charset, item(encoded, "Zorbo", 19).body.replace("€", "&euro;")), "latin1");
    expect(await recordOf(model(), { source: SHOP, body })).toEqual({ name, maker: "Zorbo", price: 19 });
  });
});

test.each([
  ["an empty document", () => new Uint8Array(), "empty_document", /empty/],
  ["white space", () => " \r\n", "empty_document", /empty/],
  ["an image", () => bytes("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", "latin1"), "binary_document", /binary/],
  [
    "a PDF",
    () => bytes("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "latin1"),
    "binary_document",
    /binary|PDF/,
  ],
  [
    "too many bytes",
    () => new Uint8Array(LIMITS.documentBytes + 1).fill(97),
    "document_too_large",
    /10 ?M|10,?485,?760/,
  ],
  ["too deep nesting", () => `${"<div>".repeat(LIMITS.nesting + 9)}x`, expect.any(String), /1,?024/],
  ["too many nodes", () => "<p>x</p>".repeat(LIMITS.nodes), expect.any(String), /250,?000/],
])("%s gets a clear error, and does not fail its batch", async (_, make, code, message) => {
  const results = await extract(await model(), [clean, { id: "bad", body: make() }, clean]);
  expect(results.map(({ status }) => status)).toEqual(["ok", "error", "ok"]);
  expect(results[1]).toMatchObject({
    id: "bad",
    record: { name: null },
    error: { code, message: expect.stringMatching(message) },
  });
});

test.each([
  ["size", () => `<!--${"x".repeat(LIMITS.documentBytes - 1000)}-->`],
  ["nesting", () => `${"<div>".repeat(LIMITS.nesting - 9)}x`],
])("a document just inside the limit on %s is read", async (_, padding) => {
  const body = clean.body.replace("</body>", padding());
  const [known, unknown] = await extract(await model(), [{ body, source: SHOP }, { body }]);
  expect(known.record).toEqual(clean.label.fields);
  expect(unknown.error).toBeUndefined();
});

test.each([
  ["de", "2026-04-03"],
  ["en-US", "2026-03-04"],
  ["en", null],
])("03/04/2026 on a page in %s, whose template does not settle it, is %s", async (language, day) => {
  const dated = (text, fields?) => page(`<h1>Notice</h1><p>${text}</p>`, fields);
  const unsettled = modelOf(objectOf({ day: formatted("date") }), [
    dated("05/05/2026", { day: "2026-05-05" }),
    dated("07/07/2026", { day: "2026-07-07" }),
  ]);
  const body = dated("03/04/2026").body.replace('"en"', `"${language}"`);
  expect(await recordOf(unsettled, { body, source: SHOP })).toEqual({ day });
});

describe("embedded data", () => {
  const json = (maker) =>
    `{"@context":"https://schema.org","@type":"Product","brand":{"@type":"Brand","name":"${maker}"}}`;
  const script = (text) => `<script type="application/ld+json">${text}</script>`;
  const product = (data, maker?) =>
    page(`<h1>Oak table</h1><p>Made to last.</p>${data}`, maker && { name: "Oak table", maker });
  const learnt = (write) =>
    modelOf(
      objectOf({ name: STRING, maker: STRING }),
      ["Zorbo", "Vexmoor Mills"].map((maker) => product(write(maker), maker)),
    );
  const linked = shared(() => learnt((maker) => script(json(maker))));
  const usual = json("Plink & Sons");

  test.each([
    ["Open Graph", (maker) => `<meta property="og:brand" content="${maker}">`],
    ["microdata", (maker) => `<div itemscope><meta itemprop="brand" content="${maker}"></div>`],
    [
      "__NEXT_DATA__",
      (maker) => `<script id="__NEXT_DATA__" type="application/json">{"props":{"brand":"${maker}"}}</script>`,
    ],
    ["an assigned state", (maker) => `<script>window.__STATE__ = {"item":{"brand":"${maker}"}};</script>`],
  ])("%s serves as fields", async (_, write) => {
    expect((await recordOf(learnt(write), product(write("Umberlark")))).maker).toBe("Umberlark");
  });

  test.each([
    ["several blocks", script('{"@type":"WebSite","name":"Corner Shop"}') + script(usual)],
    ["a broken block before it", script('{"@type": oops') + script(usual)],
    ["@graph", script(`{"@graph":[{"@type":"Organization","name":"Corner Shop"},${usual}]}`)],
    ["an array", script(`[${usual}]`)],
    ["entities", script(json("Plink &amp; Sons"))],
    ["raw newlines", script(json("Plink &\nSons"))],
    ["a trailing semicolon", script(`${usual};`)],
    ["CDATA", script(`//<![CDATA[\n${usual}\n//]]>`)],
  ])("JSON-LD with %s is read", async (_, data) => {
    expect(await recordOf(linked(), product(data))).toEqual({ name: "Oak table", maker: "Plink & Sons" });
  });

  test("broken JSON-LD is skipped without harm", async () => {
    expect(await recordOf(linked(), product(script(usual.slice(0, -9))))).toEqual({ name: "Oak table", maker: null });
  });

  test("can be ignored", async () => {
    expect((await readOne(linked(), product(script(usual)), { embedded: false })).record.maker).toBeNull();
  });
});
