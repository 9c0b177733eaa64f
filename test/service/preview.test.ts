import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { parseSchema } from "../../src/index.ts";
import { locateLabel } from "../../src/service/review/locate-label.ts";
import { findPlace } from "../../src/service/review/marks.ts";
import { previewOf } from "../../src/service/review/preview.ts";
import { open } from "../../src/service/review/read.ts";

const opened = (body, id = "page.html") => open({ id, body }, { dictionaries: {} });
const letters = (text) => text.replace(/[\s\u00ad\u200b]/g, "");

/** Checks that each marked piece is at its offset, and that together they are the whole body. */
async function piecesOf(body, id?) {
  const read = await opened(body, id);
  const { html, text } = previewOf(read);
  const marked = [...parseHTML(`<div>${html}</div>`).document.querySelectorAll("gleaner-text")];
  const pieces = marked.map((element) => [Number(element.getAttribute("data-at")), element.textContent]);
  for (const [at, piece] of pieces) expect(text.slice(at, at + piece.length)).toBe(piece);
  expect(letters(pieces.map(([, piece]) => piece).join(""))).toBe(letters(text.slice(0, read.document.body.end)));
  return { html, pieces: pieces.map(([, piece]) => piece) };
}

test.each([
  ["entities", "<p>Fish &amp; chips &lt;b&gt; &#8364;5</p>", ["Fish & chips <b> €5"]],
  ["wrapped lines", "<p>\n  Night\n  porter </p>", ["Night", "porter"]],
  ["a comment or <wbr> in a text", "<p>4<!-- -->2 ro<wbr>oms</p>", ["4", "2 ro", "oms"]],
  ["soft hyphens and no-break spaces", "<p>Haus&shy;meister&nbsp;(m/w)</p>", ["Haus", "meister", "(m/w)"]],
  ["unclosed cells", "<TABLE><TR><TD>a<TD>b<TR><TD>a</TABLE>", ["a", "b", "a"]],
  ["a fragment", "Cook <b>wanted</b>", ["Cook", "wanted"]],
])("ties the markup to the text through %s", async (_, body, expected) => {
  expect((await piecesOf(body)).pieces).toEqual(expected);
});

test("marks the shown text, and not its twin in the title, a script or a menu", async () => {
  const { html } = await piecesOf("<title>Cook</title><script>Cook</script><select><option>Cook</select><h1>Cook</h1>");
  expect(html).toBe(
    '<title>Cook</title><script>Cook</script><select><option>Cook</select><h1><gleaner-text data-at="0">Cook</gleaner-text></h1>',
  );
});

test("keeps plain text's columns, and its angle brackets as text", async () => {
  const { html, pieces } = await piecesOf("Gate   B4\r\nAsk Ann <img src=x>", "note.txt");
  expect(pieces).toEqual(["Gate", "B4", "Ask Ann <img src=x>"]);
  expect(html).toContain("</gleaner-text>   <gleaner-text");
  expect(html).not.toContain("<img");
});

test("lists the title and embedded data, which the body does not show", async () => {
  const body = '<title>Job</title><script type="application/ld+json">{"@type":"Job","pay":"90"}</script><p>x</p>';
  const { text, title, embedded } = previewOf(await opened(body));
  expect(text.slice(title.start, title.end)).toBe("Job");
  expect(embedded.map(({ name, start, end }) => [name, text.slice(start, end)])).toEqual([
    ["json-ld › Job › pay", "90"],
  ]);
});

test("any tag soup is tied to its text", async () => {
  const parts = [
    "<p>",
    "</p>",
    "<b>",
    "</b>",
    "<td>",
    "<tbody>",
    "</div>",
    "<br>",
    "<wbr>",
    "<!---->",
    "<style>a</style>",
  ];
  const soup = fc.array(fc.constantFrom(...parts, "a", "ab", "1", " ", "\n", "&amp;", "&nbsp;", "&shy;"), {
    maxLength: 30,
  });
  const property = fc.asyncProperty(soup, async (given) => void (await piecesOf(`<div>x${given.join("")}`)));
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

test("finds evidence by its path, and a repeated item further on", async () => {
  const { document } = await opened("<p>red</p><p>red, blue, red</p>");
  expect(findPlace(document, "/html/body/p[2]", "red")).toMatchObject({ start: 4, end: 7 });
  expect(findPlace(document, "/html/body/p[2]", "red", 7)).toMatchObject({ start: 15 });
  expect(findPlace(document, "/html/body/p", "blue")).toBeUndefined();
});

test("locates typed labels and selectors, and names a label that is not there", async () => {
  const properties = { price: { type: "number", format: "money" }, title: { type: "string" }, by: { type: "string" } };
  const page = await opened("<h1>Lamp</h1><p>Now $1,299.00</p>");
  const fields = { price: 1299, title: { selector: "h1" }, by: "Nobody" };
  const { marks, problems } = locateLabel(page, parseSchema({ properties }), { fields });
  expect(marks.map(({ key, start, end }) => [key, page.document.text.slice(start, end)])).toEqual([
    ["price", "$1,299.00"],
    ["title", "Lamp"],
  ]);
  expect(problems).toEqual([{ column: "by", message: expect.stringContaining("Nobody") }]);
});
