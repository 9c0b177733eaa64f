import { describe, expect, test } from "vitest";
import { evaluate, extract } from "../../src/index.ts";
import { modelOf, objectOf, page, readOne, recordOf, STRING, times } from "../support/engine.ts";
import { corpusOf } from "../support/writing.ts";

const schemaOf = (contentMediaType) => objectOf({ title: STRING, body: { type: "string", contentMediaType } });
const TOWNS = ["Aldwick", "Brenmoor", "Carrow", "Dunhallow", "Eskby", "Fennick"];
const paragraphsOf = (town) => [
  `The council of ${town} voted on Tuesday to rebuild the old footbridge, which has been closed since the winter floods.`,
  `Engineers told the meeting in ${town} that the piers are sound, but that the deck and both railings have to be replaced.`,
  `Work is to begin in May, and the people of ${town} should be able to cross the river again before the autumn fair.`,
];
const CAPTION =
  '<figure><img src="/b.jpg"><figcaption>The bridge as it looked last spring, from the east bank</figcaption></figure>';
const SHARE = '<div class="share"><a href="/s/1">Share</a> <a href="/s/2">Print</a></div>';
const ADVERT = "<p>Advertisement</p>";

function story(town, between = [CAPTION, ADVERT]) {
  const title = `${town} will rebuild its bridge`;
  const html = paragraphsOf(town).map((text, at) => `<p>${text}</p>${between[at] ?? ""}`);
  const fields = { title, body: paragraphsOf(town).join("\n\n") };
  return page(`<article><h1>${title}</h1><div class="story">${html.join("")}</div></article>`, fields);
}
const textOf = (town) => paragraphsOf(town).join("\n");
const labelled = (type = "text/plain") => modelOf(schemaOf(type), [story("Aldwick"), story("Brenmoor")]);

describe("on a labelled site", () => {
  test("a label that leaves out a caption and an advert is accepted, and its rule leaves them out", async () => {
    const result = await readOne(labelled(), story("Carrow", [ADVERT, CAPTION]));
    expect(result).toMatchObject({ method: "rules", record: { body: textOf("Carrow") } });
  });

  test("clutter that no label had is left out, and a kind of text that none had is kept", async () => {
    const { body } = await recordOf(labelled(), story("Eskby", [SHARE, "<h2>What comes next</h2>"]));
    expect(body).toBe(paragraphsOf("Eskby").toSpliced(2, 0, "What comes next").join("\n"));
  });

  test("a label that has the caption keeps captions", async () => {
    const captioned = (town) => {
      const sample = story(town, [CAPTION]);
      sample.label.fields.body = paragraphsOf(town).toSpliced(1, 0, CAPTION.replace(/<.*?>/g, "")).join("\n");
      return sample;
    };
    const model = modelOf(schemaOf("text/plain"), [captioned("Aldwick")]);
    expect((await recordOf(model, captioned("Carrow"))).body).toBe(captioned("Carrow").label.fields.body);
  });

  test("Markdown keeps the structure, and the page's text stays text", async () => {
    const extra = [
      '<h2>Costs</h2><ol><li>A <b>new</b> deck</li><li>See <a href="/plan">the plan</a> for the rest of it</li></ol>',
      "<blockquote><p>*Not* a [link] &lt;b&gt;</p></blockquote>",
    ];
    const [first, second, third] = paragraphsOf("Fennick");
    const { body } = await recordOf(labelled("text/markdown"), {
      ...story("Fennick", extra),
      url: "https://shop.example/news/1",
    });
    expect(body.split("\n\n")).toEqual([
      first,
      "## Costs",
      "1. A **new** deck\n2. See [the plan](https://shop.example/plan) for the rest of it",
      second,
      "> \\*Not\\* a \\[link] \\<b>",
      third,
    ]);
  });
});

test.each([
  ["alone", { each: true }],
  ["aligned", {}],
])("with no label at all, a text is read without its clutter: %s", async (_, options) => {
  const pages = times(4, (at) => story(TOWNS[at], [CAPTION, SHARE]));
  const results = await extract(await modelOf(schemaOf("text/plain"), []), pages, options);
  expect(results.map(({ record }) => record.body)).toEqual(TOWNS.slice(0, 4).map(textOf));
});

test.each([
  ["a word more", " Updated.", 0.99, 1],
  ["as much again", ` ${"More words that the page lacks. ".repeat(11)}`, 0.67, 0],
])("a text is scored by its words, against a label with %s", async (_, rest, f1, accuracy) => {
  const [taught, scored] = [story("Aldwick"), { ...story("Carrow"), id: "second.html" }];
  scored.label.fields.body += rest;
  const corpus = corpusOf("test", schemaOf("text/plain"), [taught, scored]);
  const { byColumn } = await evaluate(corpus, { suite: "seen", labelled: 1 });
  expect(byColumn.body).toMatchObject({ f1: expect.closeTo(f1, 1), accuracy });
});
