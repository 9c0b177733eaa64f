// What release 0.1.0 stored opens with today's code. See test/fixtures/format-1.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { brotliDecompressSync } from "node:zlib";
import { unpack } from "msgpackr";
import { beforeAll, describe, expect, test } from "vitest";
import { decodeModel, extract } from "../../src/index.ts";
import { useService } from "./service.ts";

const archive = readFileSync("test/fixtures/format-1/stored.msgpack.br");
const { models, service: stored } = unpack(brotliDecompressSync(archive));

/** Whatever rules read then, they read now. */
async function expectSame({ documents, results }, read) {
  const byRules = (_, at) => results[at].method === "rules";
  const now = await read(documents.filter(byRules), true);
  expect(now.length).toBeGreaterThan(20);
  expect(now.map(({ method, record }) => ({ method, record }))).toEqual(results.filter(byRules));
}

/** The values that equal their labels, less the others. Rows and lists count cell by cell. */
function credit(value, label) {
  if (value === null || label === undefined) return 0;
  if (typeof value !== "object") return isDeepStrictEqual(value, label) ? 1 : -1;
  return Object.keys(value).reduce((sum, key) => sum + credit(value[key], label?.[key]), 0);
}

async function expectNoWorse({ documents, labels, aligned, alone }, read) {
  const scoreOf = (results) => results.reduce((sum, { record }, at) => sum + credit(record, labels[at]), 0);
  expect(scoreOf(aligned)).toBeGreaterThan(0);
  expect(scoreOf(await read(documents, false))).toBeGreaterThanOrEqual(scoreOf(aligned));
  expect(scoreOf(await read(documents, true))).toBeGreaterThanOrEqual(scoreOf(alone));
}

describe.each(Object.entries(models))("the %s model", (_, { file, known, unseen }) => {
  const read = (documents, each) => extract(decodeModel(file), documents, { each });
  test("gives its sources the same records", () => expectSame(known, read));
  test("reads a new source no worse", () => expectNoWorse(unseen, read));
});

/** As 0.1.0 kept a run in the middle of compiling. It is the oldest, so that the last run stays what it was. */
const ACTIVE_RUN = [
  `INSERT INTO runs SELECT 0, 'active', json_set(data, '$.id', 'active', '$.state', 'running', '$.finishedAt', NULL)
    FROM runs LIMIT 1`,
  `INSERT INTO facts VALUES ('plan', '{"id": "active", "wave": 1, "progressAt": 0}')`,
  `INSERT INTO tasks VALUES ('active_1', '{"kind": "compile", "sources": ["mirror"]}', 1, 0)`,
  "INSERT INTO staged VALUES ('mirror', x'00')",
];

describe("the service", () => {
  const service = useService();
  const jobs = service.domain("jobs");
  const read = async (documents, each) =>
    (await jobs.call("POST", `/extract?each=${each}`, { token: stored.token, json: { documents } })).body.results;

  beforeAll(async () => {
    for (const { key, value, metadata } of stored.kv) await service.env.MODELS.put(key, value, { metadata });
    for (const { key, value } of stored.r2) await service.env.CORPORA.put(key, value);
    for (const [name, statements] of Object.entries(stored.sql)) {
      const sql = await service.worker.getDurableObjectStorage("DOMAINS", { name });
      const tables = await sql.exec("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'");
      await sql.exec([...tables.map((table) => `DROP TABLE ${table.name}`), ...statements, ...ACTIVE_RUN].join(";"));
      await service.worker.evictDurableObject("DOMAINS", { name });
    }
  });

  test.each(Object.entries(stored.answers))("answers %s as it did", async (path, answer) => {
    const { body } = await service.call("GET", path);
    expect({ ...body, runs: body.runs?.filter(({ id }) => id !== "active") }).toMatchObject(answer);
  });

  test("has ended the run that was active, and its tasks do nothing", async () => {
    const ended = await jobs.get("/runs/active");
    expect(ended).toMatchObject({ state: "failed", reason: expect.stringContaining("upgrade") });
    expect(Date.parse(ended.finishedAt)).toBeGreaterThan(Date.parse(ended.startedAt));
    for (const [workflow, id] of [
      ["RUNS", "active"],
      ["TASKS", "active_1"],
    ]) {
      const instance = await service.env[workflow].create({ id, params: { domain: "jobs", id } });
      await expect.poll(async () => (await instance.status()).status).toBe("complete");
    }
    expect(await jobs.get("/runs/active")).toEqual(ended);
  });

  test("gives known sources the same records, and reads a new one no worse", async () => {
    await expectSame(stored.known, read);
    await expectNoWorse(stored.unseen, read);
  });

  test("serves the pushed model", async () => {
    const flights = service.domain("flights");
    const readMail = async (documents) => (await flights.ok("POST", "/extract?each=true", { documents })).results;
    await expectSame(models.mail.known, readMail);
  });

  test("studies every labelled source again in the next run, and keeps the correction and the hold", async () => {
    expect(await jobs.retrain({ force: true })).toMatchObject({
      state: "published",
      sources: { studied: 4, failed: 0 },
      // The old scores of the two sources that the serving model knows are not compared.
      gate: { compared: 6 },
    });
    await expectSame(stored.known, read);
    expect(await jobs.get("/sources/mirror")).toMatchObject({ held: true, hasRules: false });
  });

  test("accepts the rules that waited for review, undoes the correction, and rolls back", async () => {
    expect(await jobs.ok("POST", "/sources/mirror/review", { accept: true })).toMatchObject({ hasRules: true });
    const { revision } = await jobs.get("/sources/vacancylist.example/templates");
    await jobs.ok("POST", "/sources/vacancylist.example/corrections/undo", { revision });
    expect(await jobs.get("/sources/vacancylist.example")).toMatchObject({ hasCorrections: false, labels: 0 });
    const { model } = stored.answers["/v1/domains/jobs/versions"].versions.at(-1);
    expect(await jobs.ok("POST", "/rollback", { version: 1 })).toMatchObject({ model });
  });
});
