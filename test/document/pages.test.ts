// What the reader sees of a page, one kind of markup at a time.
import { describe, expect, test } from "vitest";
import { readDocument } from "../../src/document/read.ts";
import { Flag, readRest, textOf } from "../../src/document/tree.ts";
import { surroundingsOf } from "../../src/template/surroundings.ts";
import { times } from "../support/engine.ts";

const read = (body: string) => readDocument({ body, contentType: "text/html" });
const textsOf = (document, test = (_) => true) => document.leaves.filter(test).map((leaf) => textOf(document, leaf));
const leafWith = (document, text) => document.leaves.find((leaf) => textOf(document, leaf) === text);

test.each([
  ['<img src="/a.jpg" srcset="/b.jpg 2x">', "/a.jpg"],
  ['<img src="/small.jpg" data-src="/a.jpg">', "/a.jpg"],
  ['<img src="data:image/gif;base64,R0lGOD" data-original="/a.jpg">', "/a.jpg"],
  ['<img src="/i/spacer.gif" data-photo-url="/a.jpg" data-fallback="/b.jpg">', "/a.jpg"],
  ['<img src="/placeholder-4x3.svg" data-srcset="/w_1,h_1/b.jpg 400w, /w_2,h_2/a.jpg 800w">', "/w_2,h_2/a.jpg"],
  ['<picture><source data-srcset="/a.webp"><img src="/loading.gif"></picture>', "/a.webp"],
  ['<img src="/1x1.png"><noscript><img src="/a.jpg"></noscript>', "/a.jpg"],
  ['<img data-src="/a.jpg"><noscript><img src="/a-small.jpg"></noscript>', "/a.jpg"],
  ['<noscript><img src="/a.jpg"><img width=1 src="/count"></noscript>', "/a.jpg"],
  ['<img src="/blank-notebook.png">', "/blank-notebook.png"],
  ['<img src="/blank.gif">', ""],
])("%s shows %j", async (html, link) => {
  expect((await read(html)).nodes.map((node) => node.link).join("")).toBe(link);
});

test.each([
  ['<table><tr><td>Oak</td><td><i class="tick" title="Yes"></i></td></tr></table>', ["Oak", "Yes"]],
  ["<dl><dt>Stock</dt><dd><svg><title>No</title></svg></dd></dl>", ["Stock", "No"]],
  ['<p>Maker: <img src="/z.png" alt="Zorbo"></p>', ["Maker:", "Zorbo"]],
  ['<p><span aria-label="Rated 4.5 of 5"></span> (12)</p>', ["Rated 4.5 of 5", "(12)"]],
  ['<p>Call: <img alt="Phone"> 555 0100</p><figure><img alt="A desk"></figure>', ["Call:", "555 0100"]],
  ['<p><time datetime="2026-03-07"></time></p>', ["2026-03-07"]],
  ['<x-a><template shadowrootmode="open"><b>£5</b></template></x-a><template>no</template>', ["£5"]],
  ["<noscript><p>Turn on JavaScript</p><p>£5</p></noscript>", ["£5"]],
])("%s has the texts %j", async (html, texts) => expect(textsOf(await read(html))).toEqual(texts));

test("an alternative changes neither the text around it nor that text's neighbours", async () => {
  const document = await read('<p>Very <span aria-label="5 stars"></span> good <noscript>so far</noscript></p>');
  expect(textOf(document, document.body)).toBe("Very good");
  expect(surroundingsOf(document).before(leafWith(document, "good"))).toBe(leafWith(document, "Very"));
});

test.each([
  ['class="d-none"', "", Flag.hidden],
  ['hidden id="S:1a"', "", 0],
  ['class="d-none d-lg-block"', "", 0],
  ['class="md:flex hidden"', "", 0],
  ['class="block lg:hidden"', "", Flag.hidden],
  ['class="hidden-xs sr-only visually-hidden overflow-hidden"', "", 0],
  ['class="price priceStrikeThrough"', "", Flag.struck],
  ['class="hover:line-through tag-strike striker"', "", 0],
  ['class="was"', "/* old */ p, .box span.was { color: red; text-decoration: red line-through }", Flag.struck],
  ['class="was"', ".other .was, .was:hover { display: none }", 0],
  ['class="was"', "@media (max-width: 600px) { .was { display: none } } @media print { .was { display: none } }", 0],
  ['class="was"', ".was { display: none } @media screen and (min-width: 48em) { .was { display: block } }", 0],
  ['class="tab on"', ".tab.on { display: block } .tab { display: none }", 0],
  ['id="old"', "#old { display: none }", Flag.hidden],
])("%s under %j has the flags %i", async (attributes, css, flags) => {
  const { leaves } = await read(`<div class="box"><span ${attributes}><b>£5</b></span></div><style>${css}</style>`);
  expect(leaves[0].flags & (Flag.hidden | Flag.struck)).toBe(flags);
});

test("a page that waits for its scripts to show it is not hidden", async () => {
  const { leaves } = await read(`<div class="hidden"><h1>Oak desk</h1><p>${"Solid oak. ".repeat(100)}</p></div>`);
  expect(leaves[0].flags & Flag.hidden).toBe(0);
});

test("a cell's header is found through merged cells", async () => {
  const document = await read(`<table><tr><th rowspan=2>Part<th colspan=2>Size<th rowspan=2>Price<tr><th>Width<th>Depth
<tr><td rowspan=2>a<td>b<td>c<td>d<tr><td colspan=2>e<td>f</table>`);
  const headers = [..."abcdef"].map((text) =>
    textOf(document, surroundingsOf(document).header(leafWith(document, text))),
  );
  expect(headers).toEqual(["Part", "Width", "Depth", "Price", "Width", "Price"]);
});

test("links keep their rel and icon, and microdata its types", async () => {
  const { nodes } = await read(`<link rel="next" href="?p=2"><a rel="prev" href="?p=0"><svg class="left"></svg></a>
<div itemscope itemtype="https://schema.org/Offer"><link itemprop="availability" href="https://schema.org/InStock"></div>`);
  expect(nodes.filter(({ link }) => link)).toMatchObject([
    { link: "?p=0", details: { rel: "prev", icon: "left" } },
    { link: "?p=2", details: { rel: "next" } },
    { link: "https://schema.org/InStock", name: "availability", details: { itemtype: "https://schema.org/Offer" } },
  ]);
});

describe("data in scripts", () => {
  const linked = (json) => `<script type="application/ld+json">${json}</script>`;
  const push = (text) => `<script>self.__next_f.push(${JSON.stringify([1, text])})</script>`;
  const json = '{"@type":"Product","name":"Oak desk","price":120}';
  test.each([
    ["a trailing comma and a comment", linked('{"name": "Oak desk", /* net */ "price": 120,}')],
    ["single quotes", linked("{name: 'Oak desk', price: 120}")],
    ["a missing comma", linked('{"name": "Oak desk"\n"price": 120}')],
    ["two values in a row", linked('{"name": "Oak desk"}{"price": 120}')],
    ["escaped quotes", linked(json.replaceAll('"', "&quot;"))],
    ["an array", `<script>var items = [${json}];\ndraw(items);</script>`],
    ["an argument", `<script>dataLayer.push(${json});</script>`],
    ["JSON.parse", `<script>window.state = JSON.parse(${JSON.stringify(json)})</script>`],
    ["a JavaScript literal", "<script>start({ name: 'Oak desk', price: 120 })</script>"],
    [
      "two pushes",
      push('1:I["x"]\n2:["$","div",null,{"className":"a","children":["$","$L1",null,{"name":"Oak') +
        push(' desk","ref":"$3","price":120}]}]\n'),
    ],
    ["a pushed text", push(`1:T${(json.length + 16).toString(16)},${json.replace("{", '{"@context":"é",')}2:[]\n`)],
  ])("%s", async (_, script) => {
    const document = await read(script);
    readRest(document);
    expect(textsOf(document)).toEqual(["Oak desk", "120"]);
    expect(document.warnings).toEqual([]);
  });

  test("a value that is cut in two is left out, with a warning", async () => {
    const document = await read(linked('{"name": "Oak desk", "sold": false, "price": 12'));
    expect(textsOf(document)).toEqual(["Oak desk", "false"]);
    expect(document.warnings).toMatchObject([{ code: "skipped" }]);
  });

  test("long state is put off, and the nodes read before stay the same", async () => {
    const items = times(9000, (at) => `item ${at}`);
    const document = await read(
      `<h1>Kit</h1>${linked(json)}<script type="application/json">${JSON.stringify({ items })}</script>`,
    );
    const before = document.leaves.map((leaf) => [leaf, textOf(document, leaf)]);
    expect(before.length).toBeLessThan(4100);
    expect(document.unread.tags).not.toContain("json-ld");
    expect(readRest(document)).toBe(true);
    expect(textsOf(document)).toEqual(["Kit", "Oak desk", "120", ...items]);
    expect(before.every(([leaf, text], at) => leaf === document.leaves[at] && textOf(document, leaf) === text)).toBe(
      true,
    );
    expect(document.nodes.every((node, at) => node.index === at && (!at || node.parent.end >= node.end))).toBe(true);
  });
});

test.each([
  ["<html><body><div><p>£2", true],
  ["<html><body><p>£2", true],
  ['<p><b>£2</b><span class="ce', true],
  ['<html><body><p>£20</p><script>{"a":', true],
  ["<html><body><p>£20\n", false],
  ["<html><body><div><p>£20</body></html>", false],
  ["<p>£20", false],
])("%j is cut short: %s", async (html, isCut) => {
  expect((await read(html)).warnings.map(({ code }) => code)).toEqual(isCut ? ["cut_short"] : []);
});
