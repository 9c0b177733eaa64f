import { expect, test } from "vitest";
import { PUSHED_BYTES } from "../../src/api/limits.ts";
import { decodeModel } from "../../src/index.ts";
import { digest, r2Keys } from "../../src/service/storage/keys.ts";
import { writeRules } from "../../src/service/storage/rules-file.ts";
import { labelledShops, modelFile, useService } from "./service.ts";
import { book, documents, record, schema } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");
const first = await modelFile(["dogwood", "elm"].flatMap((shop) => documents(shop)));
const second = await modelFile();
const idOf = (bytes) => decodeModel(bytes).id;
const serving = async (domain = shops) => (await domain.read("alder", 1)).model;
const wait = (seconds) => service.control({ seconds });

test("a miss is cached, and a push serves within 30 s", async () => {
  expect(await serving()).toBeUndefined();
  await shops.push(first);
  expect(await serving()).toBeUndefined();
  await wait(30);
  expect(await serving()).toBe(idOf(first));
  expect((await shops.get()).serving).toMatchObject({ kind: "pushed", model: idOf(first) });
});

test("warm requests read nothing and store nothing, for an unknown source too", async () => {
  await expect.poll(() => service.env.MODELS.get("serving:shops")).not.toBeNull();
  for (const _ of [1, 2]) {
    await service.control();
    await shops.read("dogwood", 2);
    await shops.read("unknown", 2);
  }
  expect((await service.control()).calls).toEqual([]);
});

test("a run supersedes the push without writing its key, and keeps the rules of its file", async () => {
  await shops.upload([...labelledShops(), ...documents("hazel", { labelled: 0 })]);
  expect(await shops.retrain()).toMatchObject({ state: "published", gate: { compared: 9 } });
  expect(
    (await service.control()).calls.filter(({ method, key }) => key === "model:shops" && !method.startsWith("get")),
  ).toEqual([]);
  expect(await serving()).not.toBe(idOf(first));
  expect(await shops.read("elm", 9)).toMatchObject({ method: "rules", record: record("elm", 9) });
});

test("the same bytes again change nothing, unless they come with a nonce", async () => {
  await shops.push(first);
  await wait(30);
  expect(await serving()).not.toBe(idOf(first));
  await shops.push(first, { metadata: { nonce: "1" } });
  await wait(30);
  expect(await serving()).toBe(idOf(first));
});

test("a new push takes effect, no run overwrites it, and learnt rules stay", async () => {
  await shops.push(second);
  await shops.cron();
  await wait(30);
  expect(await shops.read("hazel", 9)).toMatchObject({
    model: idOf(second),
    method: "rules",
    record: record("hazel", 9),
  });
});

test("a correction comes before the model's own rules", async () => {
  const relabelled = documents("alder").map((one, n) => ({
    ...one,
    fields: one.fields && { ...one.fields, title: book("alder", n).stock },
  }));
  const { sources, schema } = decodeModel(await modelFile(relabelled));
  for (const { columns } of sources[0].templates) columns.title.origin = "reviewed";
  const correction = writeRules(sources[0], schema);
  await service.env.CORPORA.put(r2Keys("shops").source("alder").corrections(digest(correction)), correction);
  await service.control({ correct: { domain: "shops", source: "alder", hash: digest(correction) } });
  expect((await shops.read("alder", 9)).record.title).toBe(book("alder", 9).stock);
});

test("after a push with another schema, the learnt rules that still fit it serve", async () => {
  const { title, author } = schema.properties;
  const changed = { type: "object", properties: { title, author, price: { type: "string", format: "date" } } };
  const uploads = labelledShops().map((one, n) => ({
    ...one,
    fields: one.fields && { ...one.fields, price: book(one.source, n % 6).published },
  }));
  await shops.push(await modelFile(uploads, undefined, changed));
  await wait(30);
  const result = await shops.read("hazel", 9);
  expect(result).toMatchObject({
    method: "rules",
    record: { title: book("hazel", 9).title, author: book("hazel", 9).author },
  });
  expect([null, book("hazel", 9).published]).toContain(result.record.price);
});

test("a push during a run wins", async () => {
  const raced = await service.domain("raced").create(documents("alder"));
  await service.control({ faults: [{ binding: "CORPORA", method: "get", key: "^corpora/", hang: true }] });
  const id = await raced.start();
  await raced.push(first);
  await service.control({ faults: [] });
  expect(await raced.ended(id)).toMatchObject({ state: "rejected", reason: expect.stringContaining("pushed") });
  expect(await serving(raced)).toBe(idOf(first));
});

test("a pushed model without a corpus takes its domain's settings in a run", async () => {
  const strict = service.domain("strict");
  await strict.push(second);
  await strict.ok("PUT", "", { settings: { aliases: { alder: ["*.alder.test"] } } });
  expect((await strict.retrain()).state).toBe("published");
  const { body } = await strict.call("POST", "/extract?url=https://eu.alder.test/1", {
    body: documents("alder")[0].body,
  });
  expect(body).toMatchObject({ method: "rules", source: "alder" });
});

test("a rollback just after a push that KV does not show yet undoes that push, and no more", async () => {
  const hasty = service.domain("hasty");
  const pushAndLook = (bytes) => hasty.push(bytes).then(() => hasty.get());
  await pushAndLook(first);
  await pushAndLook(second);
  await service.control({ stale: true });
  await hasty.get();
  await hasty.push(first, { metadata: { nonce: "2", pushedAt: Date.now() } });
  await hasty.ok("POST", "/rollback");
  await service.control({ stale: false });
  expect(await serving(hasty)).toBe(idOf(second));
  expect((await hasty.get()).serving).toMatchObject({ kind: "rollback", restores: 2 });
});

test("a model too large for an isolate's memory is refused before it is decoded", async () => {
  await service.domain("huge").push(new Uint8Array(PUSHED_BYTES + 1));
  expect((await service.domain("huge").read("alder", 1)).error.code).toBe("model_too_large");
});

test("a damaged push leaves the last good model serving, in a new isolate too, and shows in the status", async () => {
  const good = await serving();
  await shops.push(second.subarray(0, 300));
  await wait(30);
  expect(await serving()).toBe(good);
  await service.env.MODELS.delete("serving:shops");
  await service.restart();
  expect(await serving()).toBe(good);
  expect(await shops.get()).toMatchObject({ serving: { model: good }, refusedPush: { code: "damaged_model" } });
});
