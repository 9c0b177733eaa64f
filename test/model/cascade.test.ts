import { describe, expect, test } from "vitest";
import { readDocument } from "../../src/document/read.ts";
import { textOf } from "../../src/document/tree.ts";
import { decodeModel, parseSchema } from "../../src/index.ts";
import { wantedBy } from "../../src/model/eligible.ts";
import { NO_PROFILE } from "../../src/model/profile.ts";
import { shortlistOf } from "../../src/model/shortlist.ts";
import { fieldsOf } from "../../src/template/fields.ts";
import { arrayOf, objectOf, page, projectFile, recordOf, STRING, shared, times } from "../support/engine.ts";

const articles = shared(() => decodeModel(projectFile("models/articles.msgpack")));
const article = projectFile("examples/web/article.html").toString();
const notices = times(300, (at) => `<div class="notice-${at}"><span>Ward ${at}</span> <b>Road works</b></div>`);
const crowded = { body: article.replace("</body>", `${notices.join("")}</body>`) };

describe("the first stage", () => {
  const titleOf = ({ schema }) => schema.columns.find(({ key }) => key === "title");
  const listFor = async (profile) => {
    const document = await readDocument(crowded);
    const nodes = shortlistOf(articles().schema, titleOf(articles()), profile, [document]);
    return nodes && [...nodes].map((node) => textOf(document, node));
  };

  test("keeps a few of a page's many nodes, and the value among them", async () => {
    const kept = await listFor(articles().profiles.title);
    expect(kept.length).toBeLessThan(20);
    expect(kept).toContain("Aldwick will rebuild its footbridge");
    expect(await recordOf(articles(), crowded)).toEqual(await recordOf(articles(), { body: article }));
  });

  test("keeps more where few sources have taught it, and all where none has", async () => {
    expect((await listFor({ ...articles().profiles.title, sources: 5 })).length).toBeGreaterThan(100);
    expect(await listFor(NO_PROFILE)).toBeUndefined();
  });
});

describe("the lists of a page", () => {
  const listsIn = async (main) => {
    const wanted = wantedBy(parseSchema(objectOf({ steps: arrayOf(STRING) })));
    const { fields } = fieldsOf([await readDocument(page(`<h1>Tea</h1>${main}`))], wanted);
    return fields.filter(({ isList }) => isList).map(({ spans }) => spans[0].map(({ text }) => text));
  };

  test("may leave out a heading, but not their first item", async () => {
    const lists = await listsIn("<div><h2>Method</h2><ol><li>Boil it<li>Pour it<li>Drink it</ol></div>");
    expect(lists).toContainEqual(["Boil it", "Pour it", "Drink it"]);
    expect(lists).not.toContainEqual(["Pour it", "Drink it"]);
  });

  test("are not cut at a link inside an item", async () => {
    const lists = await listsIn('<ol><li>Fill the <a href="/kettle">kettle</a> with water<li>Pour it</ol>');
    expect(lists).toContainEqual(["Fill the kettle with water", "Pour it"]);
    expect(lists.flat()).not.toContain("with water");
  });
});

test("a <meta> that instructs a browser or a crawler gives no field", async () => {
  const head = '<meta name="viewport" content="initial-scale=1"><meta name="rooms" content="3">';
  const document = await readDocument({ body: `<html><head>${head}</head><body><h1>A flat</h1></body></html>` });
  const { fields } = fieldsOf([document], wantedBy(parseSchema(objectOf({ baths: { type: "integer" } }))));
  expect(fields.map(({ spans }) => spans[0][0].text)).toEqual(["3"]);
});

describe("an article's authors", () => {
  const NAMES = ["Mara Quill", ...times(14, (at) => `Tom ${String.fromCharCode(66 + at)}ackett`)];
  const linked = (name, at) => `<a rel="author" href="/staff/${at}">${name}</a>`;

  test.each([
    ["leave out a link that follows them", `${linked(NAMES[0], 0)} · <a href="#comments">Leave a comment</a>`, 1],
    ["are all given, though few articles have so many", NAMES.map(linked).join(", "), NAMES.length],
    ["are parted at an and", `${NAMES.slice(0, 3).join(", ")} and ${NAMES[3]}`, 4],
  ])("%s", async (_, byline, count) => {
    const body = article.replace(/<a[^>]*>Mara Quill<\/a>/, byline);
    expect((await recordOf(articles(), { body })).author).toEqual(NAMES.slice(0, count));
  });
});
