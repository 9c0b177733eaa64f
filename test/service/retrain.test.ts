import { describe, expect, test } from "vitest";
import { decodeModel, extract } from "../../src/index.ts";
import { labelledShops, modelFile, useService } from "./service.ts";
import { book, documents, page, range, record, SHOPS, widerSchema } from "./shops.ts";

const service = useService();
const withUnlabelled = [...labelledShops(), ...documents("hazel", { labelled: 0 })];

/** Labels that call the shelf mark the author. */
const mislabelled = (shop) =>
  documents(shop).map((document, n) => ({
    ...document,
    fields: document.fields && { ...document.fields, author: book(shop, n).shelf },
  }));

describe("a domain's life", () => {
  const shops = service.domain("shops");

  test("cron gives every source rules, with the records that `train` gives", async () => {
    await shops.create(withUnlabelled);
    const run = await shops.cron();
    expect(run).toMatchObject({
      state: "published",
      trigger: "cron",
      version: 1,
      sources: { studied: 3, changed: 4 },
      problems: [],
    });
    expect(Object.keys(run.scores).sort()).toEqual(SHOPS);
    expect(await shops.read("hazel", 30)).toMatchObject({ method: "rules", record: record("hazel", 30) });

    const offline = decodeModel(await modelFile(withUnlabelled));
    for (const source of [...SHOPS, "hazel", "unseen"]) {
      const [{ method, record, evidence }] = await extract(offline, [{ source, body: page(source, 31) }]);
      expect(await shops.read(source, 31)).toMatchObject({ method, record, evidence });
    }
  });

  test("learnt rules are found from a url alone", async () => {
    const { body } = await shops.call("POST", "/extract?url=https://www.birch.example/9", { body: page("birch", 9) });
    expect(body).toMatchObject({ method: "rules", record: record("birch", 9) });
    const named = await shops.call("POST", "/extract?source=WWW.Birch.example", { body: page("birch", 9) });
    expect(named.body).toMatchObject({ method: "rules", source: "birch" });
  });

  test("cron firing twice starts one run, which reads nothing and ends as unchanged", async () => {
    await service.control({ faults: [{ binding: "CORPORA", method: "list", key: "^corpora/", hang: true }] });
    await Promise.all([service.worker.scheduled({}), service.worker.scheduled({})]);
    const { id, started } = await shops.ok("POST", "/runs");
    const { calls } = await service.control({ faults: [] });
    expect([started, (await shops.ended(id)).state]).toEqual([false, "unchanged"]);
    expect((await shops.get("/runs")).runs).toHaveLength(2);
    calls.push(...(await service.control()).calls);
    expect(
      calls.filter(({ binding, method }) => method === "put" || (binding === "CORPORA" && method === "get")),
    ).toEqual([]);
  });

  test("only a source that has changed is read, and a template needs Γ documents", async () => {
    await shops.upload([...documents("ivy", { labelled: 0 }), ...documents("juniper", { labelled: 0, count: 4 })]);
    await service.control();
    expect(await shops.retrain()).toMatchObject({
      state: "published",
      sources: { studied: 0, compiled: 2, changed: 1 },
    });
    const read = (await service.control()).calls.filter(
      ({ method, key }) => method === "get" && key.startsWith("corpora/"),
    );
    expect(new Set(read.map(({ key }) => key.split("/")[2]))).toEqual(new Set(["ivy"]));
    expect([(await shops.read("ivy", 30)).method, (await shops.read("juniper", 30)).method]).toEqual([
      "rules",
      "single",
    ]);
  });

  test("a new column is served once a run has learnt it, and leaves the others alone", async () => {
    const { evidence } = await shops.read("hazel", 32);
    await shops.ok("PUT", "", { schema: widerSchema });
    await shops.upload(labelledShops({ columns: widerSchema }));
    expect((await shops.read("alder", 32)).record).toEqual(record("alder", 32));
    expect(await shops.retrain()).toMatchObject({ state: "published", sources: { toReview: 0 } });
    expect((await shops.read("alder", 32)).record).toEqual(record("alder", 32, widerSchema));
    expect(await shops.read("hazel", 32)).toMatchObject({ record: record("hazel", 32, widerSchema), evidence });
  });

  test("a rollback restores the model and its rules, and cron does not undo it", async () => {
    expect(await shops.ok("POST", "/rollback")).toMatchObject({ id: 4, kind: "rollback", restores: 2 });
    await shops.upload(documents("alder", { from: 10, count: 1, labelled: 0 }));
    await shops.cron();
    expect(await shops.read("hazel", 32)).toMatchObject({ method: "rules" });
    expect((await shops.read("alder", 32)).record).toEqual(record("alder", 32));
    const { versions } = await shops.get("/versions");
    expect(versions.map(({ kind }) => kind)).toEqual(["rollback", "trained", "trained", "trained"]);
    expect(versions.map(({ scores }) => Object.keys(scores.alder).length)).toEqual([3, 4, 3, 3]);
  });

  test("one source is rolled back alone, and what a run then learns for it waits for review", async () => {
    await shops.ok("POST", "/rollback", { source: "ivy", version: 1 });
    await shops.upload(documents("ivy", { from: 10, count: 2, labelled: 0 }));
    expect(await shops.cron()).toMatchObject({ state: "unchanged", sources: { toReview: 1 } });
    expect([(await shops.read("ivy", 30)).method, (await shops.read("hazel", 30)).method]).toEqual(["single", "rules"]);
    expect((await shops.get("/sources?review=true")).sources).toMatchObject([{ name: "ivy", held: true }]);
    expect(await shops.ok("POST", "/sources/ivy/review", { accept: true })).toMatchObject({
      held: false,
      review: null,
    });
    expect(await shops.read("ivy", 30)).toMatchObject({ method: "rules", record: record("ivy", 30) });
  });

  test("a source is rolled back one change at a time, and the domain's rollback undoes that", async () => {
    expect(await shops.ok("POST", "/rollback", { source: "hazel" })).toMatchObject({ source: "hazel", restores: 0 });
    expect((await shops.call("POST", "/rollback", { json: { source: "hazel" } })).status).toBe(409);
    await shops.ok("POST", "/rollback");
    expect(await shops.read("hazel", 30)).toMatchObject({ method: "rules", record: record("hazel", 30) });
  });
});

describe("the gate", () => {
  const gated = service.domain("gated");

  test("rejects a worse model and says why; its labels do not serve, and other sources go on learning", async () => {
    await gated.create(withUnlabelled);
    await gated.retrain();
    await gated.upload([...mislabelled("alder"), ...documents("ivy", { labelled: 0 })]);
    const run = await gated.retrain();
    expect(run).toMatchObject({ state: "rejected", reason: expect.stringMatching(/would fall .* author on alder/) });
    expect((await gated.read("alder", 20)).record).toEqual(record("alder", 20));
    expect(await gated.read("ivy", 20)).toMatchObject({ method: "rules", record: record("ivy", 20) });
    expect(await gated.retrain()).toMatchObject({ state: "unchanged", reason: expect.stringContaining("rejected") });
  });

  test("keeps refusing those labels when new code has outdated the summaries and the scores", async () => {
    const sql = await service.worker.getDurableObjectStorage("DOMAINS", { name: "gated" });
    await sql.exec(`UPDATE sources SET studyKey = 'old', summaryVersion = 'old';
      UPDATE versions SET data = json_set(data, '$.scorer', 'old');
      UPDATE facts SET value = json_set(value, '$.key', 'old') WHERE name = 'lastFit'`);
    expect(await gated.retrain()).toMatchObject({ state: "rejected", gate: null, sources: { studied: 3 } });
    expect((await gated.read("alder", 20)).record).toEqual(record("alder", 20));
  });

  test("can be forced; an unlabelled source keeps its rules, and a change in its values waits for review", async () => {
    await gated.upload(SHOPS.flatMap(mislabelled));
    expect(await gated.retrain({ force: true, full: true })).toMatchObject({
      state: "published",
      sources: { toReview: 2 },
    });
    expect((await gated.read("alder", 20)).record.author).toBe(book("alder", 20).shelf);
    expect((await gated.read("hazel", 20)).record).toEqual(record("hazel", 20));
    const { review } = await gated.get("/sources/hazel");
    expect(review[0]).toMatchObject({
      column: "author",
      before: book("hazel", 5).author,
      after: book("hazel", 5).shelf,
    });
    expect(await gated.ok("POST", "/sources/hazel/review", { accept: false })).toMatchObject({ review: null });
  });
});

test("a domain without labels reads by its schema alone, before a run and after it", async () => {
  const empty = await service.domain("empty").create(documents("hazel", { labelled: 0 }));
  expect((await empty.read("alder", 6)).record).toEqual(record("alder", 6));
  expect(await empty.retrain()).toMatchObject({ state: "published" });
  expect((await empty.read("alder", 7)).record).toEqual(record("alder", 7));
});

test("a run reads a bounded number of a source's documents", async () => {
  const large = await service
    .domain("large")
    .create(documents("alder", { count: 40 }), { retraining: { perSource: 6 } });
  await service.control();
  await large.retrain();
  const read = (await service.control()).calls.filter(
    ({ method, key }) => method === "get" && key.startsWith("corpora/"),
  );
  expect(read).toHaveLength(2 * (3 + 6));
  expect((await large.readAll("alder", range(50, 53))).map((result) => result.record)).toEqual(
    range(50, 53).map((n) => record("alder", n)),
  );
});

test("a label may be a selector", async () => {
  const pointed = documents("alder").map((one) => ({
    ...one,
    fields: one.fields && { ...one.fields, title: { selector: "h1.title" } },
  }));
  const domain = await service.domain("selectors").create(pointed);
  expect(await domain.retrain()).toMatchObject({ state: "published", problems: [] });
  expect((await domain.read("alder", 50)).record).toEqual(record("alder", 50));
});
