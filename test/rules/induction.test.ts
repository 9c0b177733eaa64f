import { describe, expect, test } from "vitest";
import { extract } from "../../src/index.ts";
import { fieldsOf, modelOf, objectOf, page, readOne, recordOf, STRING, shared } from "../support/engine.ts";
import { CORPUS_SITES, JOB_SCHEMA, jobPage, jobPages } from "../support/sites.ts";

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
