import { expect, test } from "vitest";
import { withCheerio, withLinkedom } from "../../bench/rivals.ts";
import { selectorsFor } from "../../bench/selectors.ts";
import { parseSchema } from "../../src/schema/parse.ts";
import { arrayOf, formatted, objectOf, STRING } from "../support/engine.ts";

const schema = parseSchema(
  objectOf({ name: STRING, sent: formatted("date"), maker: STRING, tags: arrayOf(STRING), size: STRING }),
);

const item = (name, day, maker) => ({
  body: Buffer.from(`<html><head><meta property="maker" content="${maker}"></head><body><h1> ${name} </h1>
<dl id="facts"><dt>Stock</dt><dd>Plenty</dd><dt>Sent</dt><dd>${day} March 2026</dd></dl>
<ul><li class="tag">for ${day}</li><li class="tag">new</li></ul></body></html>`),
  label: { fields: { name, sent: `2026-03-${day}`, maker, tags: [`for ${day}`, "new"], size: null } },
});
const taught = [item("Oak table", 14, "Zorbo"), item("Wool rug", 21, "Vexmoor")];

test("a column gets a short selector, with which the rivals read another page", () => {
  const selectors = selectorsFor(schema, taught);
  expect(selectors.map(({ css }) => css)).toEqual([
    "h1",
    "#facts > dd:nth-of-type(2)",
    'meta[property="maker"]',
    "li.tag",
  ]);
  for (const rival of [withCheerio, withLinkedom]) {
    expect(rival(selectors)(item("Brass lamp", 30, "Umberlark").body)).toEqual({
      name: ["Brass lamp"],
      sent: ["30 March 2026"],
      maker: ["Umberlark"],
      tags: ["for 30", "new"],
    });
  }
});

test("a written selector comes first, and one for no column is refused", () => {
  expect(selectorsFor(schema, taught, { name: "body > h1" })[0].css).toBe("body > h1");
  expect(() => selectorsFor(schema, taught, { nmae: "h1" })).toThrow('"nmae"');
});
