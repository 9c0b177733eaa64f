import { beforeAll, expect, test } from "vitest";
import { r2Keys } from "../../src/service/storage/keys.ts";
import { labelledShops, modelFile, useService } from "./service.ts";
import { documents, range, record } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");
const drift = async (name) => (await shops.get("/drift")).sources.find(({ source }) => source === name);
const samples = async (name) => (await shops.call("GET", `/sources/${name}`)).body.samples;

beforeAll(async () => {
  await shops.create(labelledShops({ count: 20 }));
  await shops.retrain();
});

test("traffic is counted by source, and nothing is kept of it by default", async () => {
  await shops.readAll("alder", range(100, 120));
  await shops.readAll("hazel", range(0, 3));
  expect(await drift("alder")).toMatchObject({
    drifted: false,
    total: { documents: 20, fit: 1, filled: { title: 1, price: 1 } },
  });
  expect(await drift("hazel")).toMatchObject({ drifted: false, total: { documents: 3, fit: 0 } });
  expect(await service.keys("samples/")).toEqual([]);
});

test("with sampling on, a new site gets rules once it has Γ samples, and its samples are bounded", async () => {
  await shops.ok("PUT", "", { settings: { minSamples: 5, sampling: { enabled: true, perSource: 8 } } });
  await shops.readAll("alder", range(100, 103));
  await shops.readAll("hazel", range(0, 4));
  await expect.poll(() => service.keys("samples/")).toHaveLength(4);
  expect(await shops.retrain()).toMatchObject({ state: "unchanged", reason: expect.stringContaining("minSamples") });
  await shops.readAll("hazel", range(4, 8));
  await expect.poll(() => service.keys("samples/")).toHaveLength(8);
  await shops.readAll("hazel", range(8, 30));
  await expect.poll(() => service.keys("samples/")).toHaveLength(8);
  expect((await shops.retrain()).state).toBe("published");
  expect(await shops.read("hazel", 50)).toMatchObject({ method: "rules", record: record("hazel", 50) });
  expect([await samples("hazel"), await samples("alder")]).toEqual([8, 0]);
});

test("nothing is learnt from block pages", async () => {
  const body = (n) => `<div class="challenge" data-request="${n}"></div><script>verify()</script>`;
  const { results } = await shops.ok("POST", "/extract?source=walled", {
    documents: range(0, 8).map((n) => ({ body: body(n) })),
  });
  expect(new Set(results.map(({ status }) => status))).toEqual(new Set(["no_record"]));
  expect(await drift("walled")).toMatchObject({ drifted: false, noRecord: 8 });
  expect(await samples("walled")).toBeUndefined();
});

test.each([
  ["a redesigned site", "birch", { design: 1 }, { layout: true }],
  ["a column that goes empty", "cedar", { priceMoved: true }, { layout: false, columns: ["price"] }],
])("%s shows as drifted and is learnt anew", async (_, shop, look, how) => {
  await shops.readAll(shop, range(100, 120), look);
  expect(await drift(shop)).toMatchObject({ drifted: true, remedy: { action: expect.any(String) }, ...how });
  expect((await shops.get("/drift?drifted=true")).sources).toHaveLength(1);
  await shops.readAll(shop, range(120, 130), look);
  const sampled = r2Keys("shops").source(shop).sample("");
  await expect.poll(() => service.keys(sampled)).toHaveLength(8);
  expect((await drift(shop)).remedy.action).toBe("run");
  expect(await shops.retrain()).toMatchObject({ state: "published", sources: { changed: 1, toReview: 0 } });
  expect(await shops.read(shop, 200, look)).toMatchObject({ method: "rules", record: record(shop, 200) });
  expect((await drift(shop)).drifted).toBe(false);
});

test("a new label on a page of the old layout does not undo a repair", async () => {
  await shops.upload(documents("cedar", { from: 3, count: 1 }));
  expect((await shops.retrain()).sources).toMatchObject({ studied: 1, failed: 0 });
  for (const look of [{}, { priceMoved: true }])
    expect((await shops.read("cedar", 201, look)).record).toEqual(record("cedar", 201));
});

test("an alarm is logged and polled, says what is missing, outlasts a rollback, and can be dismissed", async () => {
  await shops.ok("PUT", "", { settings: { sampling: { enabled: false } } });
  expect((await shops.call("GET", "/health")).body).toEqual({ status: "ok" });
  await shops.readAll("alder", range(300, 340), { design: 1 });
  expect(await shops.call("GET", "/health")).toMatchObject({ status: 503, body: { error: { code: "unhealthy" } } });
  await expect.poll(() => JSON.stringify(service.harness.getLogs())).toMatch(/drift.{1,30}shops.{1,30}layout/);
  expect((await drift("alder")).remedy).toMatchObject({
    action: "sample",
    message: expect.stringContaining("5 fresh"),
  });
  expect((await shops.call("POST", "/rollback", { json: { source: "alder" } })).status).toBe(409);
  await shops.ok("POST", "/rollback", { source: "cedar", version: 1 });
  await shops.readAll("cedar", range(300, 320), { priceMoved: true });
  expect(await drift("cedar")).toMatchObject({ drifted: true, signs: [{ column: "price" }] });
  for (const shop of ["alder", "cedar"]) await shops.ok("DELETE", `/drift/${shop}`);
  expect((await shops.call("GET", "/health")).status).toBe(200);
});

test("the run that takes over a pushed model's rules also mends them", async () => {
  const pushed = service.domain("pushed");
  await pushed.push(await modelFile());
  await pushed.readAll("cedar", range(100, 120));
  await pushed.readAll("cedar", range(120, 140), { priceMoved: true });
  expect((await pushed.get("/drift")).sources).toMatchObject([{ remedy: { action: "push" } }]);
  const fresh = documents("cedar", { from: 60, labelled: 0, priceMoved: true });
  await pushed.upload([...documents("alder"), ...documents("birch"), ...fresh]);
  expect((await pushed.retrain()).state).toBe("published");
  const { record: read, warnings } = await pushed.read("cedar", 400, { priceMoved: true });
  expect([read, warnings]).toEqual([record("cedar", 400), []]);
});
