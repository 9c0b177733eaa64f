import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { readInputs } from "../../src/cli/inputs.ts";
import { shippedReader } from "../../src/cli/shipped-reader.ts";
import { followLists } from "../../src/cli/web/follow.ts";
import { LIMITS } from "../../src/schema/limits.ts";
import { scratchFolders } from "./scratch.ts";

let requests = [];
let said = "";
vi.spyOn(process.stderr, "write").mockImplementation((text) => {
  said += text;
  return true;
});
beforeEach(() => {
  [requests, said] = [[], ""];
});

/** The query says what to answer. */
async function serve() {
  const server = createServer((request, response) => {
    requests.push({ url: request.url, agent: request.headers["user-agent"], at: performance.now() });
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const { status = 200, type = "text/html", to, body = "Lamps" } = Object.fromEntries(searchParams);
    if (to) return response.writeHead(302, { Location: to }).end();
    if (pathname === "/loop") return response.writeHead(302, { Location: "/loop" }).end();
    response.writeHead(Number(status), { "Content-Type": type, "Content-Encoding": "gzip" });
    if (pathname === "/stall") return response.flushHeaders();
    const page = pathname.match(/^\/list\/(\d)/)?.[1];
    const text = page ? `/list/${(Number(page) % 3) + 1}#top` : body;
    response.end(gzipSync(pathname === "/huge" ? Buffer.alloc(LIMITS.documentBytes + 1) : text));
  }).listen(0, "127.0.0.1");
  afterAll(() => void server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
const [site, otherSite] = [await serve(), await serve()];
const read = (paths, options = {}) => Array.fromAsync(readInputs(paths, { pause: 0, ...options }));

describe("a URL", () => {
  test("comes with its type, its time and the address that it led to", async () => {
    const [page] = await read([`${site}/?to=/new`]);
    expect(page).toMatchObject({ id: `${site}/?to=/new`, url: `${site}/new`, contentType: "text/html" });
    expect(String(page.body)).toBe("Lamps");
    expect(Date.parse(page.fetchedAt)).toBeLessThanOrEqual(Date.now());
    expect(requests[0].agent).toMatch(/^Gleaner\/\d/);
  });

  test.each([
    ["/?status=404", "http_error", /404 Not Found/],
    ["/?type=image/png", "fetch_failed", /image\/png/],
    ["/loop", "fetch_failed", /redirects more than/],
    ["/?to=data:text/html,Lamps", "fetch_failed", /no web address/],
    ["/huge", "document_too_large", /over the limit/],
  ])("%s is an error, and the next is read", async (path, code, message) => {
    const [bad, good] = await read([site + path, site]);
    expect(bad.error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(String(good.body)).toBe("Lamps");
  });

  test("is given up when its body stalls", async () => {
    expect((await read([`${site}/stall`], { timeout: 0.1 }))[0].error.message).toMatch(/over 0.1 s/);
  });

  test("waits for the pause after the last page of its host", async () => {
    await read([site, site], { pause: 0.1 });
    expect(requests[1].at - requests[0].at).toBeGreaterThan(90);
  });
});

describe("--follow", () => {
  // Each page's whole text is its link.
  const reader = {
    model: "m",
    headings: [{ name: "next", path: ["next"] }],
    read: async (pages) => pages.map(({ id, body }) => ({ id, record: { next: String(body) || null } })),
  };
  const walk = (start, options = {}) =>
    Array.fromAsync(followLists(reader, [start], { follow: "next", pause: 0, ...options }));
  const linkTo = (url) => `/?body=${encodeURIComponent(url)}`;

  test.each([
    ["at the limit", "/list/1", 2, 2, /after 2 pages: .*--max-pages.*list\/3/],
    ["where the list starts over", "/list/1", 9, 3, /read already/],
    ["without a link", linkTo(""), 9, 1, /no link/],
    ["at a link to another host", linkTo(otherSite), 9, 1, /is not on 127/],
    ["at a redirect to another host", linkTo(`/?to=${otherSite}`), 9, 2, /is not on 127/],
  ])("stops %s", async (_, path, maxPages, asked, message) => {
    await walk(site + path, { maxPages });
    expect(requests).toHaveLength(asked);
    expect(said).toMatch(message);
  });

  test("names the columns when it is given another", async () => {
    await expect(walk(site, { follow: "more" })).rejects.toThrow(/The columns are next/);
  });
});

describe("a WARC file", () => {
  const scratch = scratchFolders();
  const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  const record = (type, url, block) =>
    bytes(
      `WARC/1.0\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\nWARC-Date: 2026-03-10T09:15:00Z\r\n`,
      `Content-Length: ${block.length}\r\n\r\n`,
      block,
      "\r\n\r\n",
    );
  const response = (path, status, headers, body) =>
    record("response", `https://a.example/${path}`, bytes(`HTTP/1.1 ${status} X\r\n${headers}\r\n\r\n`, body));
  const HTML = "Content-Type: text/html; charset=utf-8";
  const records = [
    record("response", "dns:a.example", "20260310091500\na.example. 60 IN A 127.0.0.1\n"),
    record("request", "https://a.example/1", "GET /1 HTTP/1.1\r\n\r\n"),
    response("1", 200, `${HTML}\r\nTransfer-Encoding: chunked`, "3\r\nOne\r\n0\r\n\r\n"),
    response("2", 200, `${HTML}\r\nContent-Encoding: gzip`, gzipSync("Two")),
    response("3", 200, `${HTML}\r\nContent-Encoding: br`, brotliCompressSync("Three")),
    response("4", 503, HTML, "Later"),
    response("5", 301, HTML, "Moved"),
    response("logo", 200, "Content-Type: image/png", "0123456789"),
  ];
  const contents = (inputs) => inputs.map(({ body, error }) => error?.code ?? String(body));

  test.each([
    ["a.warc", bytes(...records)],
    ["a.warc.gz", bytes(...records.map((each) => gzipSync(each)))],
  ])("%s gives its pages, and counts the other responses", async (name, content) => {
    const inputs = await read([await scratch({ [name]: content })]);
    expect(contents(inputs)).toEqual(["One", "Two", "Three", "http_error"]);
    expect(inputs[0]).toMatchObject({
      url: "https://a.example/1",
      fetchedAt: "2026-03-10T09:15:00Z",
      contentType: "text/html; charset=utf-8",
    });
    expect(said).toMatch(/passed over 3 responses/);
  });

  test("whose line ends were changed is an error", async () => {
    const folder = await scratch({ "a.warc": String(bytes(records[2], records[5])).replaceAll("\r", "") });
    expect(await read([folder])).toMatchObject([{ error: { message: expect.stringContaining("line ends") } }]);
  });

  test("that is cut short gives its whole pages and an error", async () => {
    const folder = await scratch({ "a.warc": bytes(records[2], records.at(-1)).subarray(0, -8) });
    expect(contents(await read([folder]))).toEqual(["One", "unreadable_file"]);
  });
});

test("without a model, each document goes to the shipped one for its kind", async () => {
  const example = (name) => ({ body: readFileSync(join(import.meta.dirname, "../../examples", name)) });
  const documents = ["web/article.html", "mail/booking.eml", "pages/job.html"].map(example);
  const results = await (await shippedReader({})).read([...documents, { body: "" }]);
  expect(results.map(({ domain, error }) => error?.code ?? domain)).toEqual([
    "articles",
    "flights",
    "jobs",
    "empty_document",
  ]);
});
