// A page as people really have it gives the clean page's record, by every way in.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { x } from "tinyexec";
import { afterAll, beforeAll, expect, test } from "vitest";
import { EXTRACT_TOKEN, modelFile, useService } from "./service.ts";
import { book, documents, page, record } from "./shops.ts";

const service = useService({ main: "../../src/worker.ts" });
const shops = service.domain("shops");
const scratch = mkdtempSync(join(tmpdir(), "gleaner-"));
const modelPath = join(scratch, "shops.msgpack");
afterAll(() => rmSync(scratch, { recursive: true }));

/** Its details stand in a table. */
const SHOP = "dogwood";
const WESTERN = "The Café of the Œuvre";
const EASTERN = "The 日本 of the 文学";

const titled = (title) => page(SHOP, 50).replaceAll(book(SHOP, 50).title, title);
const clean = titled(WESTERN);
const declaring = (html, charset) => html.replace("<head>", `<head><meta charset="${charset}">`);
const windows1252 = createSinglebyteEncoder("windows-1252");
const utf16 = (html) => Buffer.from(html, "utf16le");

const FILES = [
  ["clean.html", clean],
  ["windows-1252.html", windows1252(declaring(clean, "windows-1252"))],
  ["shift-jis.html", createMultibyteEncoder("shift_jis")(declaring(titled(EASTERN), "Shift_JIS")), EASTERN],
  ["gbk.html", createMultibyteEncoder("gbk")(declaring(titled(EASTERN), "GBK")), EASTERN],
  ["utf-16le.html", utf16(`\ufeff${clean}`)],
  ["utf-16be.html", utf16(`\ufeff${clean}`).swap16()],
  ["marked.html", `\ufeff${clean}`],
  ["crlf.html", clean.replaceAll("><", ">\r\n<")],
  ["UPPER.HTM", clean.replace(/<\/?\w+| class=/g, (tag) => tag.toUpperCase())],
  ["unclosed.html", clean.replace(/<\/(td|tr)>/g, "")],
  ["fragment.html", clean.replace(/.*<body>|<\/body>.*/gs, "")],
  ["minified.html", clean.replace(/>\s+</g, "><").replace(/="(\w+)"/g, "=$1")],
  ["pretty.html", clean.replace(/<[^>]+>/g, "\n    $&\n      ")],
  ["from a browser.html", clean.replace(/<table>(.*)<\/table>/, "<table><tbody>$1</tbody></table>")],
  ["entités.html", clean.replaceAll(WESTERN, "The&nbsp;Caf&eacute; of\u200b the &#338;u&shy;vre")],
  ["packed.html.gz", gzipSync(clean)],
].map(([name, body, title = WESTERN]) => ({ name, body: Buffer.from(body), title }));

const outcomeOf = ({ method, record }, at) => [FILES[at].name, method, record];
const expected = FILES.map(({ name, title }) => [name, "rules", { ...record(SHOP, 50), title }]);
const post = async (options) => (await shops.call("POST", `/extract?source=${SHOP}`, options)).body;

beforeAll(async () => {
  const model = await modelFile([SHOP, "alder"].flatMap((shop) => documents(shop)));
  await shops.push(model);
  writeFileSync(modelPath, model);
  for (const { name, body } of FILES) writeFileSync(join(scratch, name), body);
});

test("as a request's body", async () => {
  expect(clean).toContain("<table>");
  expect((await Promise.all(FILES.map(({ body }) => post({ body })))).map(outcomeOf)).toEqual(expected);
});

test("as multipart files", async () => {
  const body = new FormData();
  for (const file of FILES) body.append("files", new Blob([file.body]), file.name);
  expect((await post({ body })).results.map(outcomeOf)).toEqual(expected);
});

test("as base64 in JSON", async () => {
  const encoded = FILES.map(({ body }) => ({ body: body.toString("base64"), encoding: "base64" }));
  expect((await post({ json: { documents: encoded } })).results.map(outcomeOf)).toEqual(expected);
});

test.each([
  ["by itself", () => ["--model", modelPath]],
  ["with --endpoint", () => ["--model", "shops", "--endpoint", service.url.href, "--token", EXTRACT_TOKEN]],
])("through the command line %s", async (_, options) => {
  const paths = FILES.map(({ name }) => join(scratch, name));
  const { stdout } = await x(process.execPath, [
    "src/cli/main.ts",
    "extract",
    "--source",
    SHOP,
    ...options(),
    ...paths,
  ]);
  const results = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results.map(outcomeOf)).toEqual(expected);
  expect(results.map(({ id }) => id)).toEqual(paths);
});

test("with its charset in the header, or already decoded", async () => {
  const headers = { "Content-Type": "text/html; charset=windows-1252" };
  expect((await post({ body: windows1252(clean), headers })).record.title).toBe(WESTERN);
  const { results } = await post({ json: { documents: [{ body: declaring(clean, "shift_jis") }] } });
  expect(results[0].record.title).toBe(WESTERN);
});
