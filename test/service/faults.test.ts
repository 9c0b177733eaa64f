import { afterEach, beforeAll, expect, test } from "vitest";
import { labelledShops, useService } from "./service.ts";
import { documents, range, record, widerSchema } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");
const add = (shop) => shops.upload(documents(shop, { labelled: 0 }));
const expectRules = async (shop) =>
  expect(await shops.read(shop, 40)).toMatchObject({ method: "rules", record: record(shop, 40) });

async function startAndHang(key) {
  await service.control({ faults: [{ binding: "CORPORA", method: "get", key, hang: true }] });
  const id = await shops.start();
  await expect.poll(async () => (await service.control()).faults[0].seen).toBeGreaterThan(0);
  await expectRules("alder");
  return id;
}

beforeAll(async () => {
  await shops.create();
  await shops.retrain();
});

afterEach(async () => {
  await service.control({ faults: [] });
  await expectRules("alder");
  expect((await shops.get()).counts.labels).toBe(9);
});

test("a restart in mid-run: the run ends by itself", async () => {
  await add("hazel");
  const id = await startAndHang("^corpora/shops/hazel");
  await service.restart();
  await expectRules("alder");
  expect((await shops.ended(id)).state).toBe("published");
  await expectRules("hazel");
});

test("a task that is terminated: the run ends and names its sources", async () => {
  await add("ivy");
  const id = await startAndHang("^corpora/shops/ivy");
  const sql = await service.worker.getDurableObjectStorage("DOMAINS", { name: "shops" });
  const [task] = await sql.exec("SELECT id FROM tasks WHERE NOT done");
  await (await service.env.TASKS.get(task.id)).terminate();
  expect(await shops.ended(id)).toMatchObject({
    state: "failed",
    problems: [{ source: "ivy", message: expect.stringContaining("terminated") }],
  });
});

test("a source that keeps failing and an unreadable document: the rest goes on, and the run names both", async () => {
  await add("juniper");
  await service.env.CORPORA.put("corpora/shops/ivy/photo.html", new Uint8Array(200));
  await service.control({ faults: [{ binding: "CORPORA", method: "get", key: "^corpora/shops/juniper" }] });
  expect(await shops.retrain()).toMatchObject({
    state: "published",
    sources: { failed: 1 },
    problems: [
      { source: "juniper", message: expect.stringContaining("429") },
      { source: "ivy", document: "photo.html", message: expect.stringContaining("binary") },
    ],
  });
  await expectRules("ivy");
});

test("R2 and KV answering 429: the next run learns the source that failed", async () => {
  const faults = ["CORPORA", "MODELS"].map((binding) => ({ binding, method: ".", key: ".", every: 7 }));
  await service.control({ faults });
  expect(await shops.retrain()).toMatchObject({ state: "published", sources: { compiled: 1, failed: 0 } });
  await expectRules("juniper");
});

test("a lost reply: a read is made again, and a rollback is not; an overloaded object gives 503", async () => {
  const failing = (method, marks) => service.control({ faults: [{ method, marks }] });
  const { serving } = await shops.get();
  await failing("rollBack", { retryable: true });
  expect((await shops.call("POST", "/rollback")).body.error.code).toBe("unconfirmed");
  await failing("domainStatus", { retryable: true });
  expect((await shops.get()).serving).toMatchObject({ id: serving.id + 1, restores: serving.id - 1 });
  await failing("domainStatus", { retryable: true, overloaded: true });
  expect((await shops.call("GET", "")).status).toBe(503);
  await shops.ok("POST", "/rollback", { version: serving.id });
});

test("a source that is deleted while the model is fitted: the run goes on without it", async () => {
  await shops.upload(documents("maple"));
  const id = await startAndHang("/summary$");
  await shops.ok("DELETE", "/sources/maple");
  await service.control({ faults: [] });
  const run = await shops.ended(id);
  expect(run).toMatchObject({ state: "unchanged", problems: [] });
  expect(JSON.stringify(run)).not.toContain("maple");
});

test("R2 listing short and empty pages: a scan finds every object, and a large domain is deleted in several goes", async () => {
  const large = await service.domain("large").create([]);
  for (const n of range(0, 25)) await service.env.CORPORA.put(`corpora/large/a/${n}.html`, `<p>${n}`);
  await service.control({ pageSize: 1 });
  await large.retrain();
  expect((await large.get()).counts.documents).toBe(25);
  expect((await large.call("DELETE", "")).status).toBe(202);
  await expect.poll(() => service.keys("corpora/large/")).toEqual([]);
  await service.control({ pageSize: 0 });
  await large.create([]);
});

test("KV failing: a warm isolate goes on answering", async () => {
  await service.control({ seconds: 30, faults: [{ binding: "MODELS", method: "get", key: "^model:" }] });
  await expectRules("alder");
});

test("KV that is 60 s stale and caches misses, during a schema change: every answer is whole", async () => {
  await service.control({ stale: true, seconds: 30 });
  await expectRules("alder");
  await service.control({ seconds: 30 });
  await expectRules("birch");
  expect((await shops.read("larch", 40)).method).toBe("single");

  await shops.ok("PUT", "", { schema: widerSchema });
  await shops.upload([...labelledShops({ columns: widerSchema }), ...documents("larch", { labelled: 0 })]);
  expect((await shops.retrain()).state).toBe("published");
  // The old model with old rules, and with new ones.
  for (const shop of ["alder", "cedar"]) expect((await shops.read(shop, 40)).record).toEqual(record(shop, 40));
  // The new model with old rules.
  await service.control({ seconds: 30 });
  const mixed = await shops.read("birch", 40);
  expect(mixed.record).toMatchObject(record("birch", 40));
  expect([null, record("birch", 40, widerSchema).published]).toContain(mixed.record.published);

  await service.control({ seconds: 60 });
  expect(await shops.read("larch", 40)).toMatchObject({ method: "rules", record: record("larch", 40, widerSchema) });
});
