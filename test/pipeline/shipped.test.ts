// The shipped page models, on layouts that they were not trained on.
import { describe, expect, test } from "vitest";
import { decodeModel } from "../../src/index.ts";
import { projectFile, readOne, times } from "../support/engine.ts";

const read = (model, main, { head = "", url = "https://site.example/a" } = {}) =>
  readOne(decodeModel(projectFile(`models/${model}.msgpack`)), {
    url,
    body: `<html lang="en"><head>${head}</head><body><nav><a href="/">Home</a></nav><main>${main}</main></body></html>`,
  });

describe("a thread", () => {
  const AUTHORS = ["fennick", "oddvar77", "Ilse", "wren_b"];
  const LINES = [
    "My kettle has begun to hum before it boils, and I wonder whether that is the scale or the element.",
    "I have tried vinegar twice, and it made no difference at all to the noise.",
  ];
  const TEXTS = [LINES, LINES.toReversed(), ["Nice kettle"], [`${LINES[1]} Any ideas?`, LINES[0]]];
  const posts = times(4, (at) => ({ author: AUTHORS[at], date: `2026-03-1${at}`, text: TEXTS[at].join("\n") }));
  const author = (at) => `<div class="author"><a class="username" href="/u/${at}">${AUTHORS[at]}</a></div>`;
  const text = (at) => `<div class="content">${TEXTS[at].map((line) => `<p>${line}</p>`).join("")}</div>`;
  const date = (at) => `<span class="date">March 1${at}, 2026 at 9:15 am</span>`;

  test.each([
    [
      "a bar above each post",
      (at) => `<div class="bar">${date(at)}</div><div class="reply">${author(at)}${text(at)}</div>`,
    ],
    ["two rows for each post", (at) => `<tr><td>${author(at)} ${date(at)}<tr><td>${text(at)}`, "table"],
    [
      "the day on which each member joined",
      (at) => `<div class="post"><h2>${date(at)}</h2>${author(at)}<p>Registered: 201${at}-07-02</p>${text(at)}</div>`,
    ],
    [
      "days that only their markup has",
      (at) => `<div class="post">${author(at)}<time datetime="2026-03-1${at}">March 2026</time>${text(at)}</div>`,
    ],
  ])("with %s", async (_, post, tag = "div") => {
    const main = `<h1>A humming kettle</h1><${tag}>${times(4, post).join("")}</${tag}>`;
    const { record } = await read("threads", main, { head: "<title>A humming kettle - Forum</title>" });
    expect(record.posts).toEqual(posts);
  });
});

describe("a product", () => {
  const product = (box, head = "") =>
    read("products", `<h1>Blue kettle</h1><div class="buy">${box}</div>`, {
      head: `<title>Blue kettle</title><meta property="og:type" content="product">${head}`,
    });

  test("with two bare prices costs the lower", async () => {
    const { record } = await product("<div><span>$130.00</span><span>$98.00</span></div><button>Add to cart</button>");
    expect(record).toMatchObject({ price: 98, regular_price: 130 });
  });

  test("that its markup calls sold out is so, whatever words went with stock elsewhere", async () => {
    const offers = { "@type": "Offer", price: 98, availability: "https://schema.org/OutOfStock" };
    const head = `<script type="application/ld+json">${JSON.stringify({ "@type": "Product", name: "Blue kettle", offers })}</script>`;
    const { record } = await product("<p>$98.00</p><h2>Pay Later</h2><h2>Follow the author</h2>", head);
    expect(record.availability).toBe("OutOfStock");
  });
});

test.each([
  [8, "https://site.example/kettles/page/9/"],
  [9, null],
])("the page after page %i of 9", async (own, next) => {
  const item = (at) => `<li><a href="/p/${at}">Kettle number ${at}</a> <span class="price">$2${at}.00</span></li>`;
  const link = (to, text = to) => `<a class="page-numbers" href="/kettles/page/${to}/">${text}</a>`;
  const numbers = [1, 7, 8, 9].map((each) => (each === own ? `<span class="current">${own}</span>` : link(each)));
  const main = `<h1>Kettles</h1><ul>${times(6, item).join("")}</ul><div class="pagination">${link(own - 1, "«")} ${numbers.join(" ")}</div>`;
  const { record } = await read("categories", main, { url: `https://site.example/kettles/page/${own}/` });
  expect(record.next_page).toBe(next);
});
