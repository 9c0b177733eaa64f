import { gzipSync } from "node:zlib";
import { pack, unpack } from "msgpackr";
import { beforeAll, describe, expect, test } from "vitest";
import { REQUEST_LIMITS } from "../../src/api/limits.ts";
import { EXTRACT_TOKEN, modelFile, useService } from "./service.ts";
import { book, page, range, record } from "./shops.ts";

const service = useService({ main: "../../src/worker.ts" });
const shops = service.domain("shops");
const post = (query, options) => shops.call("POST", `/extract${query}`, { token: EXTRACT_TOKEN, ...options });
const bytes = Buffer.from(page("alder", 50));
const html = { "Content-Type": "text/html" };

beforeAll(async () => shops.push(await modelFile()));

describe("one document", () => {
  test.each([
    ["as text/html", { body: bytes, headers: html }],
    [
      "under curl's default content type",
      { body: bytes, headers: { "Content-Type": "application/x-www-form-urlencoded" } },
    ],
    ["with no content type", { body: bytes }],
    ["gzipped", { body: gzipSync(bytes), headers: { ...html, "Content-Encoding": "gzip" } }],
    ["as a .html.gz file", { body: gzipSync(bytes) }],
    [
      "in UTF-16",
      { body: Buffer.from(page("alder", 50), "utf16le"), headers: { "Content-Type": "text/html; charset=utf-16le" } },
    ],
  ])("is read %s", async (_, options) => {
    const { status, body } = await post("?source=alder", options);
    expect(status).toBe(200);
    expect(body).toMatchObject({ status: "ok", method: "rules", source: "alder", record: record("alder", 50) });
  });

  test("takes a time of fetching, and refuses one that is none", async () => {
    const at = (time) => post(`?source=alder&fetchedAt=${time}`, { body: bytes });
    expect((await at("2026-03-10T09:15:00+01:00")).status).toBe(200);
    const { status, body } = await at("yesterday");
    expect([status, body.error.message]).toEqual([
      400,
      expect.stringMatching(/fetchedAt.*ISO 8601|ISO 8601.*fetchedAt/s),
    ]);
  });

  test("finds its source's rules from the url alone", async () => {
    const { body } = await post("?url=https://www.alder.example/50", { body: bytes });
    expect(body).toMatchObject({ method: "rules", record: record("alder", 50) });
  });

  test("of an unknown site is classified alone", async () => {
    expect(await shops.read("hazel", 1)).toMatchObject({ method: "single", record: { title: book("hazel", 1).title } });
  });
});

describe("a batch", () => {
  test("of an unknown site is aligned", async () => {
    const documents = range(0, 8).map((n) => ({
      id: n,
      body: page("hazel", n),
      url: `https://hazel.example/${n}`,
      source: null,
    }));
    const { results } = (await post("", { json: { documents } })).body;
    expect(results).toMatchObject(
      range(0, 8).map((n) => ({ id: String(n), method: "aligned", record: record("hazel", n) })),
    );
  });

  test("in JSON may start with a byte-order mark", async () => {
    const body = `\uFEFF${JSON.stringify({ documents: [{ id: "första", body: page("alder", 50) }] })}`;
    expect((await post("?source=alder", { body })).body.results).toMatchObject([
      { id: "första", record: record("alder", 50) },
    ]);
  });

  test("of files is not failed by one bad document", async () => {
    const body = new FormData();
    body.append("files", new Blob([bytes]), "första sidan.html");
    body.append("files", new Blob([]), "empty.html");
    body.append("files", new Blob([gzipSync(bytes).subarray(0, 60)]), "cut.html.gz");
    body.append("files", new Blob([gzipSync(page("alder", 51))]), "51.html.gz");
    expect((await post("?source=alder", { body })).body.results).toMatchObject([
      { id: "första sidan.html", record: record("alder", 50) },
      { status: "error", error: { code: "empty_document" } },
      { status: "error", error: { code: "binary_document" } },
      { id: "51.html", record: record("alder", 51) },
    ]);
  });
});

describe("a refusal names its cause", () => {
  const tooLarge = Buffer.alloc(REQUEST_LIMITS.bytes + 1, "a");
  const tooMany = { documents: range(0, REQUEST_LIMITS.documents + 1).map(() => ({ body: "a" })) };
  test.each([
    ["no body", { body: "" }, 400, "empty_document", /empty/],
    ["a damaged PDF", { body: "%PDF-1.7 …" }, 415, "binary_document", /PDF is damaged/],
    ["a large document", { body: tooLarge.subarray(0, 11 * 2 ** 20) }, 413, "document_too_large", /10485760/],
    ["a large request", { body: tooLarge }, 413, "request_too_large", /16777216/],
    ["a request that is large once unpacked", { body: gzipSync(tooLarge) }, 413, "request_too_large", /decompression/],
    ["too many documents", { json: tooMany }, 413, "too_many_documents", /limit is 400/],
    [
      "JSON in windows-1252",
      { body: Buffer.from('{"documents": [{"body": "é"}]}', "latin1") },
      400,
      "invalid_request",
      /UTF-8/,
    ],
    ["broken JSON", { body: '{"documents": [' }, 400, "invalid_request", /not valid JSON/],
    ["a document without a body", { json: { documents: [{ id: "a" }] } }, 400, "invalid_request", /documents\.0\.body/],
    ["brotli", { body: bytes, headers: { "Content-Encoding": "br" } }, 415, "unsupported_encoding", /gzip/],
  ])("%s", async (_, options, status, code, message) => {
    expect(await post("", options)).toMatchObject({
      status,
      body: { error: { code, message: expect.stringMatching(message) } },
    });
  });

  test("an unknown domain, a bad name, and an unknown call", async () => {
    expect((await service.domain("nowhere").read("alder", 1)).error.code).toBe("unknown_domain");
    expect((await service.domain("shops:x").read("alder", 1)).error.code).toBe("invalid_request");
    expect(await service.call("GET", "/v1/nothing")).toMatchObject({
      status: 404,
      body: { error: { code: "not_found" } },
    });
  });

  test("a model of a newer format", async () => {
    const newer = service.domain("newer");
    await newer.push(new Uint8Array(pack({ ...unpack(await modelFile()), version: 999 })));
    expect((await newer.read("alder", 1)).error.code).toBe("newer_model");
  });

  test("a damaged model", async () => {
    const broken = service.domain("broken");
    await broken.push((await modelFile()).subarray(0, 500));
    expect((await broken.read("alder", 1)).error).toMatchObject({
      code: "damaged_model",
      message: expect.stringContaining("model:broken"),
    });
  });
});

test("the OpenAPI document names its shapes", async () => {
  const { components } = (await service.call("GET", "/openapi.json", { token: null })).body;
  expect(Object.keys(components.schemas)).toEqual(expect.arrayContaining(["Batch", "Error", "Result", "Run"]));
});
