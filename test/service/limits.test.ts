import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { ADMISSION, REQUEST_LIMITS } from "../../src/api/limits.ts";
import { LIMITS } from "../../src/schema/limits.ts";
import { partsOf } from "../../src/service/extract/parts.ts";
import { ADMIN_TOKEN, modelFile, useService } from "./service.ts";
import { documents, page, range, record, schema } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");
const post = (body, options) => shops.call("POST", "/extract?source=alder", { body, ...options });
const padded = (bytes, n = 50) => page("alder", n).replace("</body>", `<script>${"x".repeat(bytes)}</script></body>`);
const large = padded(2 * ADMISSION.sharedBytes);

/** Sends all but the end of a large request, which then holds the isolate's one large place. */
async function stalledUpload() {
  await service.control();
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Length": large.length };
  const upload = request(new URL("/v1/domains/shops/extract?source=alder", service.url), { method: "POST", headers });
  const status = new Promise((resolve) =>
    upload.on("response", (r) => resolve(r.resume().statusCode)).on("error", resolve),
  );
  await new Promise((resolve) => upload.write(large.slice(0, -10), resolve));
  await expect.poll(async () => (await service.control()).held).toBeGreaterThan(ADMISSION.sharedBytes);
  return { upload, status };
}

beforeAll(async () => shops.push(await modelFile()));

test("a large request waits for another, and a small one does not", async () => {
  const { upload, status } = await stalledUpload();
  const waiting = [post(large), post(gzipSync(large))];
  expect((await post(page("alder", 50))).status).toBe(200);
  expect(await Promise.race([...waiting, sleep(500, "waiting")])).toBe("waiting");
  upload.end(large.slice(-10));
  expect([await status, ...(await Promise.all(waiting)).map(({ status }) => status)]).toEqual([200, 200, 200]);
});

test("a client that hangs up frees its place", async () => {
  (await stalledUpload()).upload.destroy();
  expect((await post(large)).status).toBe(200);
});

test("a body of unknown length is read, and stopped at the limit", async () => {
  const chunked = (text) => post(new Blob([text]).stream(), { duplex: "half" });
  expect((await chunked(large)).body.record).toEqual(record("alder", 50));
  expect((await chunked(padded(REQUEST_LIMITS.bytes))).body.error.code).toBe("request_too_large");
});

test("joined gzip files are read, though they understate their size", async () => {
  const joined = Buffer.concat([gzipSync(large.slice(0, -10)), gzipSync(large.slice(-10))]);
  expect((await post(joined)).body.record).toEqual(record("alder", 50));
});

test("files that are too large together once unpacked are refused", async () => {
  const body = new FormData();
  for (const n of range(0, 5)) body.append("files", new Blob([gzipSync(large)]), `${n}.html.gz`);
  expect((await post(body)).body.error.message).toMatch(/decompression.*16777216/);
});

test.each([
  ["nesting", "<div>".repeat(LIMITS.nesting + 9), LIMITS.nesting],
  ["nodes", "<p>x</p>".repeat(LIMITS.nodes), LIMITS.nodes],
])("the refusal for %s names the limit", async (_, body, limit) => {
  expect(await post(body)).toMatchObject({
    status: 422,
    body: { error: { message: expect.stringContaining(`${limit}`) } },
  });
});

test("so does that for columns", async () => {
  const properties = Object.fromEntries(range(0, LIMITS.columns + 1).map((n) => [`c${n}`, { type: "string" }]));
  const { body } = await service.domain("wide").call("PUT", "", { json: { schema: { type: "object", properties } } });
  expect(body.error).toMatchObject({ code: "invalid_schema", message: expect.stringContaining(`${LIMITS.columns}`) });
});

test("a batch too large to align at once is cut by source, and answered in order", async () => {
  const batch = range(0, 12).map((n) => {
    const shop = n % 4 ? "hazel" : "alder";
    return { source: shop, body: page(shop, n).replace("</body>", `<script>${"<".repeat(15_000)}</script></body>`) };
  });
  expect(partsOf(batch)).toEqual([[0, 4, 8], expect.arrayContaining([1, 2, 3]), expect.arrayContaining([9, 10, 11])]);
  expect((await shops.ok("POST", "/extract", { documents: batch })).results).toMatchObject(
    batch.map(({ source }, n) => ({
      id: String(n),
      method: source === "hazel" ? "aligned" : "rules",
      record: record(source, n),
    })),
  );
});

test("a batch that would take too long is read in part, and the rest when it is sent again", async () => {
  const heavy = (n) => page("hazel", n).replace("</body>", `<script>${"<".repeat(30_000)}</script></body>`);
  const batch = range(0, 8).map((n) => ({ id: `page-${n}`, source: `site-${n}`, body: heavy(n) }));
  const { results } = await shops.ok("POST", "/extract", { documents: batch });
  expect(results.map(({ method, error }) => method ?? error.code)).toEqual([
    ...Array(5).fill("single"),
    ...Array(3).fill("over_budget"),
  ]);
  expect(results[7]).toMatchObject({ id: "page-7", source: "site-7" });
  const again = await shops.ok("POST", "/extract", { documents: batch.slice(5) });
  expect(again.results.map(({ method }) => method)).toEqual(Array(3).fill("single"));
});

test("odd names of columns and sources are learnt and served, in their own domain alone", async () => {
  const names = { title: "constructor", author: "a:b", price: "../x" };
  const renamed = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [names[name], value]));
  const sources = { alder: "__proto__", birch: "shops:alder", cedar: "../shops/alder" };
  const odd = service.domain("odd");
  const properties = { ...renamed(schema.properties), ["__proto__"]: { type: "string", format: "phone" } };
  await odd.ok("PUT", "", { schema: { type: "object", properties } });
  for (const [shop, source] of Object.entries(sources))
    await odd.upload(documents(shop).map((one) => ({ ...one, source, fields: one.fields && renamed(one.fields) })));
  expect(await odd.retrain()).toMatchObject({ state: "published", problems: [] });
  for (const [shop, source] of Object.entries(sources)) {
    const { results } = await odd.ok("POST", "/extract", { documents: [{ source, body: page(shop, 9) }] });
    expect(results[0].method).toBe("rules");
    expect(Object.entries(results[0].record)).toEqual([
      ...Object.entries(renamed(record(shop, 9))),
      ["__proto__", null],
    ]);
    await odd.ok("DELETE", `/sources/${encodeURIComponent(source)}`);
  }
  expect((await service.keys("")).filter((key) => key.includes("shops"))).toHaveLength(2);
  expect((await post(page("alder", 50))).body.record).toEqual(record("alder", 50));
});

test("a large page is sampled whole, though its request's bytes are freed", async () => {
  await shops.ok("PUT", "", { settings: { sampling: { enabled: true } } });
  await shops.call("POST", "/extract?source=sampled", { body: large });
  await expect.poll(() => service.keys("samples/")).toHaveLength(1);
  expect((await service.env.CORPORA.head((await service.keys("samples/"))[0])).size).toBe(large.length);
});
