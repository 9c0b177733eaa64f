import { describe, expect, test } from "vitest";
import { readDocument } from "../../src/document/read.ts";
import { parseSchema } from "../../src/index.ts";
import { wantedBy } from "../../src/model/eligible.ts";
import { withUsualExtent } from "../../src/model/extent.ts";
import { describeField } from "../../src/model/features/describe.ts";
import { TRAIT, TRAIT_SCALE } from "../../src/model/features/traits.ts";
import { isPlausible, withoutStrayItems } from "../../src/model/plausible.ts";
import { NO_PROFILE } from "../../src/model/profile.ts";
import { fieldsOf } from "../../src/template/fields.ts";
import { arrayOf, objectOf, page, STRING } from "../support/engine.ts";

const textsOf = ({ spans }) => spans[0].map(({ text }) => text);

/** A column, and the fields of a page by their texts. */
async function posed(name, definition, ...mains: string[]) {
  const schema = parseSchema(objectOf({ [name]: definition }));
  const documents = await Promise.all(mains.map((main) => readDocument(page(`<h1>Tides</h1>${main}`))));
  const { fields } = fieldsOf(documents, wantedBy(schema));
  const fieldWith = (...texts) => fields.find((field) => textsOf(field).join("|") === texts.join("|"));
  return { column: schema.columns[0], documents, fields, fieldWith };
}

test.each([
  ["author", "View more", false],
  ["author", "Follow", false],
  ["author", "Mehr erfahren", false],
  ["author", "Reed Moore", true],
  ["brand", "Shop all Kettles", false],
  ["brand", "Shop Direct", true],
  ["location", "Posted today", false],
  ["category", "Report", true],
  ["title", "(Paperback)", false],
  ["title", "Read the room", true],
  ["button_text", "View more", true],
  ["currency", "Glance", false],
  ["currency", "US$", true],
  ["currency", "SEK", true],
  ["isbn_13", "0306406152", false],
  ["isbn_13", "978-0-306-40615-7", true],
  ["isbn_10", "9780306406157", false],
  ["order_2026", "A-17", true],
])("as %s, %j is plausible: %s", async (name, text, expected) => {
  const { column, documents, fieldWith } = await posed(name, STRING, `<p>${text}</p>`);
  expect(isPlausible(column, fieldWith(text), documents)).toBe(expected);
});

test("the letter in place of a logo is no company, though a company may have one letter", async () => {
  const { column, documents, fieldWith } = await posed("company", STRING, "<p>K</p><p>Kiln Works</p><p>Q</p>");
  expect(["K", "Q"].map((letter) => isPlausible(column, fieldWith(letter), documents))).toEqual([false, true]);
});

test.each([
  ["<a>Ada Fenn</a>, <a>Staff Writer</a>, <a>Bo Rusk</a>", ["Ada Fenn", "Bo Rusk"]],
  ["<a>Ada Fenn</a> <a>12 books</a> <a>Follow</a>", ["Ada Fenn"]],
  ["<a>Ada Fenn</a> (Author), <a>Bo Rusk</a> (Translator)", ["Ada Fenn"]],
  ["<a>Ada Fenn</a>, edited by <a>Bo Rusk</a>", ["Ada Fenn"]],
  ["<a>Ada Fenn</a> (Editor), <a>Bo Rusk</a> (Editor)", ["Ada Fenn", "Bo Rusk"]],
])("the authors in %s", async (byline, expected) => {
  const { column, documents, fieldWith } = await posed("authors", arrayOf(STRING), `<p>${byline}</p>`);
  const list = fieldWith(...Array.from(byline.matchAll(/<a>(.*?)</g), ([, text]) => text));
  expect(textsOf(withoutStrayItems(column, list, documents))).toEqual(expected);
});

test("a bare number in one page's text does not take the price's place among the aligned fields", async () => {
  const pages = ["Flat for $310", "Loft for $420", "Barn 5531 for $530"].map((text) => `<p>${text}</p>`);
  const { fields } = await posed("price", { type: "number", format: "money" }, ...pages);
  expect(fields.map(({ spans }) => spans.map(([span]) => span?.text))).toContainEqual(["$310", "$420", "$530"]);
});

describe("how far a value reaches", () => {
  const TAUGHT = { ...NO_PROFILE, sources: 5 };

  async function winnerOf(name, text, scores: Record<string, number>, profile = TAUGHT) {
    const { column, documents, fieldWith } = await posed(name, STRING, `<p>${text}</p>`);
    const ranked = Object.entries(scores).map(([part, score]) => {
      const field = fieldWith(part);
      return { field, score, description: describeField(field, documents, []), reasons: () => [] };
    });
    return textsOf(withUsualExtent(column, profile, ranked)[0].field)[0];
  }

  test("not past a break that no label had", async () => {
    const text = "Kiln Press (second edition)";
    const scores = { [text]: 0.5, "Kiln Press": 0.2 };
    expect(await winnerOf("publisher", text, scores)).toBe("Kiln Press");
    const withBrackets = { ...TAUGHT, traits: TAUGHT.traits.with(TRAIT.brackets, TRAIT_SCALE / 2) };
    expect(await winnerOf("publisher", text, scores, withBrackets)).toBe(text);
    expect(await winnerOf("publisher", text, scores, NO_PROFILE)).toBe(text);
    expect(await winnerOf("title", text, scores)).toBe(text);
  });

  test("over both halves of a text, if neither is likelier", async () => {
    const text = "40 W idle / 900 W peak";
    expect(await winnerOf("power", text, { "40 W idle": 0.3, "900 W peak": 0.28, [text]: 0.05 })).toBe(text);
    expect(await winnerOf("power", text, { "40 W idle": 0.6, "900 W peak": 0.1, [text]: 0.05 })).toBe("40 W idle");
  });
});
