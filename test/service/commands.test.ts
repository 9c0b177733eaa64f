import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { x } from "tinyexec";
import { afterAll, expect, test } from "vitest";
import { wrangler } from "../../src/cli/remote/wrangler.ts";
import { createClient, parseResponse } from "../../src/client.ts";
import { decodeModel, extract } from "../../src/index.ts";
import { ADMIN_TOKEN, labelledShops, useService } from "./service.ts";
import { documents, page, range, record, schema } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");
const scratch = mkdtempSync(join(tmpdir(), "gleaner-"));
const path = (...names) => join(scratch, ...names);
afterAll(() => rmSync(scratch, { recursive: true }));

function gleaner(...args) {
  const env = { GLEANER_ENDPOINT: service.url.href, GLEANER_TOKEN: ADMIN_TOKEN };
  return x(process.execPath, [resolve("src/cli/main.ts"), ...args], { nodeOptions: { env } });
}

function write(name, content, flag = "w") {
  mkdirSync(dirname(path("shops", name)), { recursive: true });
  writeFileSync(path("shops", name), content, { flag });
}

const uploads = [...labelledShops(), ...documents("hazel", { labelled: 0 })];
const legacy = Buffer.from('<meta charset="windows-1252"><h1>Café</h1>', "latin1");
write("schema.json", JSON.stringify(schema));
write("settings.json", JSON.stringify({ minSamples: 5 }));
write("old site/café.html", legacy);
for (const { source, id, body, url, fields } of uploads) {
  write(`${source}/${id}`, body);
  if (fields) write(`${source}/labels.jsonl`, `${JSON.stringify({ page: id, url, fields })}\n`, "a");
}

test("upload goes on where it was interrupted, and keeps the service's settings", async () => {
  await shops.create(uploads.slice(0, 5), { minSamples: 9, sampling: { enabled: true } });
  expect(await gleaner("upload", path("shops"))).toMatchObject({
    exitCode: 0,
    stdout: "Uploaded 20 documents to shops; 5 were there already.\n",
  });
  expect(await shops.get()).toMatchObject({
    counts: { documents: 25, labels: 9 },
    settings: { minSamples: 5, sampling: { enabled: true } },
  });
});

test("retrain --watch reports the outcome, and pull gives a model with every source's rules", async () => {
  expect(await gleaner("retrain", "shops", "--watch")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("published"),
  });
  expect((await gleaner("pull", "shops", "--out", path("pulled.msgpack"))).exitCode).toBe(0);
  const model = decodeModel(readFileSync(path("pulled.msgpack")));
  expect(await extract(model, [{ source: "hazel", body: page("hazel", 9) }])).toMatchObject([
    { method: "rules", record: record("hazel", 9) },
  ]);
});

test("rollback undoes a source's rules, and fails when there is nothing to go back to", async () => {
  expect(await gleaner("rollback", "shops")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("no earlier version"),
  });
  expect((await gleaner("rollback", "shops", "--source", "hazel")).exitCode).toBe(0);
  expect((await shops.read("hazel", 9)).method).toBe("single");
});

test("download gives the folder back, keeps odd names inside it, and overwrites nothing", async () => {
  const body = '<meta charset="windows-1252"><h1>Café</h1>';
  await shops.upload([{ source: "../out", id: "../../page", body, fields: { title: "Café" } }]);
  expect((await gleaner("download", "shops", path("back"))).exitCode).toBe(0);
  for (const name of ["alder/1.html", "alder/labels.jsonl", "hazel/5.html", "old site/café.html"]) {
    expect(readFileSync(path("back", name))).toEqual(readFileSync(path("shops", name)));
  }
  const { page: file } = JSON.parse(readFileSync(path("back", "%2E.%2Fout", "labels.jsonl"), "utf8"));
  expect(readFileSync(path("back", "%2E.%2Fout", file), "utf8")).toBe(body);
  expect(readdirSync(scratch).sort()).toEqual(["back", "pulled.msgpack", "shops"]);
  expect(await gleaner("download", "shops", path("back"))).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("not empty"),
  });
});

test("push refuses a damaged file, and gives wrangler a good one with a nonce", async () => {
  const local = ["--persist-to", path("state")];
  writeFileSync(path("cut.msgpack"), readFileSync(path("pulled.msgpack")).subarray(0, 99));
  expect((await gleaner("push", path("cut.msgpack"), ...local)).exitCode).toBe(1);
  expect((await gleaner("push", path("pulled.msgpack"), "--domain", "shops", ...local)).exitCode).toBe(0);
  const keys = JSON.parse(await wrangler(["kv", "key", "list", "--binding", "MODELS", ...local]));
  expect(keys).toEqual([
    { name: "model:shops", metadata: { nonce: expect.any(String), pushedAt: expect.any(Number) } },
  ]);
});

test("a token is issued, used by extract --endpoint, listed, rotated and revoked", async () => {
  const token = (
    await gleaner("token", "issue", "crawler", "--role", "extract", "--domains", "shops, jobs")
  ).stdout.trim();
  const read = (token) =>
    gleaner(
      "extract",
      "-m",
      "shops",
      "--endpoint",
      service.url.href,
      "--token",
      token,
      "--source",
      "alder",
      path("shops/alder"),
    );
  const lines = (await read(token)).stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).record)).toEqual(range(0, 6).map((n) => record("alder", n)));
  expect((await gleaner("token", "list")).stdout).toMatch(/crawler.*extract.*shops, jobs/);
  const rotated = (await gleaner("token", "rotate", "crawler", "--overlap", "0")).stdout.trim();
  expect(await read(token)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("not valid") });
  expect((await shops.call("POST", "/extract", { token: rotated, body: "a" })).status).toBe(200);
  expect((await gleaner("token", "revoke", "crawler")).exitCode).toBe(0);
  expect((await shops.call("POST", "/extract", { token: rotated, body: "a" })).status).toBe(401);
});

test("erase counts first if asked, then erases", async () => {
  await shops.upload([{ source: "alder", body: "<p>Zebedee Quill" }]);
  expect((await gleaner("erase", "Zebedee Quill", "--dry-run")).stdout).toBe("Would erase documents: 1.\n");
  expect((await gleaner("erase", "Zebedee Quill", "--domain", "shops")).stdout).toBe("Erased documents: 1.\n");
  expect(await gleaner("erase", "Zebedee Quill")).toMatchObject({ exitCode: 0, stdout: "Found nothing.\n" });
});

test("the typed client reaches a document whatever its name", async () => {
  const { domains } = createClient(service.url.href, { token: ADMIN_TOKEN }).v1;
  const { label } = domains[":domain"].sources[":source"].documents[":id"];
  const param = { domain: "shops", source: "../out", id: "../../page" };
  const patch = (query) => parseResponse(label.$patch({ param, query, json: { fields: { price: 3 } } }));
  expect((await patch({})).label.fields).toEqual({ title: "Café", price: 3 });
  await expect(patch({ revision: 0 })).rejects.toMatchObject({
    statusCode: 409,
    detail: { data: { error: { code: "conflict" } } },
  });
});
