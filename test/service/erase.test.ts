import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { decodeModel, encodeModel } from "../../src/index.ts";
import { labelledShops, modelFile, useService } from "./service.ts";
import { book, documents, page, range, record } from "./shops.ts";

const service = useService();
const people = service.domain("people");
const NAME = "Zebedee Quill";
const PLANTED = /zebedee/i;

const withName = (shop, n) => page(shop, n).replace(book(shop, n).author, NAME);
const mail = (n, html) =>
  `From: hello@alder.example\r\nMessage-ID: <${n}@alder.example>\r\nContent-Type: text/html\r\n\r\n${html}`;
const deliver = (to, raw) => service.worker.email({ from: "hello@alder.example", to, raw: `To: ${to}\r\n${raw}` });

async function finished(domain, { id }) {
  await expect.poll(async () => (await domain.get(`/erasures/${id}`)).state).toBe("done");
  await domain.ended((await domain.get("/runs")).runs[0].id);
}

/** Every place in R2, KV and a domain's Durable Object whose name or content matches. */
async function placesOf(pattern, domain) {
  const { CORPORA, MODELS } = service.env;
  const text = (buffer) => {
    const bytes = Buffer.from(buffer ?? "");
    return (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString("latin1").replaceAll("\0", "");
  };
  const places = [];
  for (const key of await service.keys(""))
    if (pattern.test(key + text(await (await CORPORA.get(key))?.arrayBuffer()))) places.push(`R2 ${key}`);
  for (const { name } of (await MODELS.list()).keys)
    if (pattern.test(name + text(await MODELS.get(name, "arrayBuffer")))) places.push(`KV ${name}`);
  const sql = await service.worker.getDurableObjectStorage("DOMAINS", { name: domain });
  for (const { name } of await sql.exec("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'")) {
    const cells = (await sql.exec(`SELECT * FROM ${name}`)).flatMap(Object.values);
    const shown = cells.map((cell) => (typeof cell === "object" && cell ? text(cell) : cell));
    if (pattern.test(shown.join())) places.push(`SQL ${name}`);
  }
  return places;
}

beforeAll(async () => {
  // On every page of a source, the name becomes wording, and so part of a rule's pattern.
  const worded = documents("damson", { count: 24 }).map((one) => ({
    ...one,
    body: one.body.replace(/\$[\d.]+/, `$& says ${NAME}`),
  }));
  const settings = { sampling: { enabled: true }, mail: { addresses: ["people@inbox.example"] } };
  await people.create([...labelledShops(), ...worded], settings);
  await people.upload([
    { source: "alder", id: "70.html", body: withName("alder", 70), fields: { ...record("alder", 70), author: NAME } },
    { source: "alder", id: "zebedee-quill.html", body: page("alder", 71) },
    { source: "birch", id: "72.html", body: page("birch", 72), fields: { author: NAME } },
    { source: "zebedee-quill.example", id: "1.html", body: page("cedar", 73) },
  ]);
  const put = (key, value) => service.env.CORPORA.put(`corpora/people/${key}`, value);
  const lines = [
    { page: "4.html", fields: record("cedar", 4) },
    { page: "gone.html", fields: { author: NAME } },
  ];
  await put("cedar/labels.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"));
  expect(await people.retrain()).toMatchObject({ state: "published" });

  const { revision } = await people.get("/sources/alder/templates");
  const edit = { property: "author", documents: ["70.html", "0.html"], revision };
  await people.ok("POST", "/sources/alder/corrections", { ...edit, labels: { "70.html": NAME } });
  await put("cedar/unscanned.html.gz", gzipSync(Buffer.from(`\ufeff${withName("cedar", 74)}`, "utf16le")));
  await people.call("POST", "/extract?source=hazel", { body: withName("hazel", 1) });
  await people.read("hazel", 2);
  await deliver("people@inbox.example", mail(1, withName("alder", 75)));
  await deliver("people+zebedee.quill@inbox.example", mail(2, page("alder", 76)));
  await deliver("people@inbox.example", mail(3, page("alder", 77)));
});

test("a dry run counts what holds the value, and changes nothing", async () => {
  await expect.poll(() => service.keys("samples/people/")).toHaveLength(2);
  const before = await placesOf(PLANTED, "people");
  const planted = ["R2 corpora", "R2 samples", "R2 mail", "R2 learnt", "KV rules", "SQL labels", "SQL runs"];
  for (const store of [...planted, "SQL documents", "SQL sources", "SQL mail", "SQL correctedLabels"])
    expect(before.join("\n")).toContain(store);
  expect(await people.ok("POST", "/erase", { value: NAME, dryRun: true })).toMatchObject({
    found: { documents: 28, labels: 3, samples: 1, mail: 2, sources: 1 },
    state: "done",
  });
  expect(await placesOf(PLANTED, "people")).toEqual(before);
});

test("one call erases it from all three stores, and leaves the rest working", async () => {
  const summaries = async () => (await service.keys("learnt/people/")).filter((key) => key.endsWith("/summary"));
  expect(await summaries()).toHaveLength(4);
  await service.control({ faults: [{ binding: "CORPORA", method: "list", key: "^corpora/", hang: true }] });
  const running = await people.start({ full: true });
  const erasing = service.call("POST", "/v1/erase", { json: { value: NAME } });
  expect(await people.ended(running)).toMatchObject({ state: "failed", reason: expect.stringContaining("erasure") });
  await service.control({ faults: [] });
  const { status, body } = await erasing;
  expect({ status, ...body }).toMatchObject({ status: 200, state: "retraining", warnings: [] });
  expect(await placesOf(PLANTED, "people")).toEqual([]);

  expect((await people.get()).counts).toMatchObject({ documents: 19 });
  expect(await service.keys("samples/people/")).toHaveLength(1);
  expect((await people.get("/mail")).mail).toHaveLength(1);
  expect(await people.get("/documents?source=cedar&labelled=true")).toMatchObject({ documents: { length: 4 } });
  expect(await people.read("birch", 9)).toMatchObject({ method: "rules", record: record("birch", 9) });
  await expect.poll(async () => (await service.call("GET", `/v1/erasures/${body.id}`)).body.state).toBe("done");
  expect(await summaries()).toHaveLength(3);
  expect(await placesOf(PLANTED, "people")).toEqual([]);
});

test("the summary of a source that loses a document goes with it", async () => {
  const summaries = async () => (await service.keys("learnt/people/")).filter((key) => key.endsWith("/summary"));
  await service.control({ faults: [{ binding: "CORPORA", method: "put", key: "/studied$", hang: true }] });
  const erasure = await people.ok("POST", "/erase", { value: book("birch", 0).shelf });
  expect(await summaries()).toHaveLength(2);
  await service.control({ faults: [] });
  await finished(people, erasure);
});

test("deleting a document takes its line out of the bucket's label file", async () => {
  await people.ok("DELETE", "/sources/cedar/documents/4.html");
  expect(await placesOf(new RegExp(book("cedar", 4).shelf), "people")).toEqual([]);
  expect(await (await service.env.CORPORA.get("corpora/people/cedar/labels.jsonl")).text()).toBe("");
});

test("deleting a source, and then the domain, leaves no trace of either", async () => {
  for (const source of ["hazel", "birch"]) await people.ok("DELETE", `/sources/${source}`);
  expect(await placesOf(/hazel|birch/, "people")).toEqual([]);
  await people.ok("DELETE", "");
  expect(await placesOf(/people|alder|birch|cedar/, "people")).toEqual([]);
});

test("a pushed model's archive is cleared, and the user's own key is named", async () => {
  const model = decodeModel(await modelFile());
  model.sources[0].templates[0].columns.title.rules[0].pattern = `<text> for ${NAME}`;
  const pushed = service.domain("pushed");
  await pushed.push(encodeModel(model));
  const { warnings } = await pushed.ok("POST", "/erase", { value: NAME });
  expect(warnings).toEqual([expect.stringContaining("model:pushed")]);
  expect(await placesOf(PLANTED, "pushed")).toEqual(["KV model:pushed"]);
  expect(await pushed.read("alder", 9)).toMatchObject({ method: "rules", record: record("alder", 9) });
});

describe("what was learnt from the erased", () => {
  const planted = { source: "alder", id: "70.html", body: withName("alder", 70), fields: { author: NAME } };
  const filesOf = async ({ name }, kind) =>
    (await service.keys(`learnt/${name}/`)).filter((key) => key.includes(kind)).map((key) => key.split("/").at(-1));
  async function learntBy(domain) {
    const [hash, ...others] = await filesOf(domain, "/models/");
    const file = await service.env.CORPORA.get(`learnt/${domain.name}/models/${hash}`);
    const { profiles, relevance, classifier } = decodeModel(new Uint8Array(await file.arrayBuffer()));
    return { profiles, relevance, classifier, others, rules: await filesOf(domain, "/rules/") };
  }

  test("is replaced by what the other documents teach, and no rollback brings it back", async () => {
    const never = await service.domain("never").create();
    const once = await service.domain("once").create([...labelledShops(), planted]);
    for (const domain of [never, once]) await domain.retrain();
    expect((await learntBy(once)).profiles).not.toEqual((await learntBy(never)).profiles);

    await finished(once, await once.ok("POST", "/erase", { value: NAME }));
    expect(await learntBy(once)).toEqual(await learntBy(never));
    expect((await once.get("/versions")).versions.map(({ erased }) => erased)).toEqual([false, true]);
    expect((await once.call("POST", "/rollback", { json: {} })).body.error.message).toContain("erasure");
    expect((await once.call("POST", "/rollback", { json: { source: "birch", version: 1 } })).status).toBe(409);
    expect(await once.read("alder", 9)).toMatchObject({ method: "rules", record: record("alder", 9) });
  });

  test("goes even if no label is left", async () => {
    const lone = await service.domain("lone").create([planted]);
    await lone.retrain();
    await finished(lone, await lone.ok("POST", "/erase", { value: NAME }));
    expect(await learntBy(lone)).toMatchObject({ others: [], rules: [], profiles: { author: { sources: 0 } } });
  });

  test("costs no pushed model, and no rules that a run took over from it", async () => {
    const kept = service.domain("kept");
    await kept.push(await modelFile([...labelledShops(), ...documents("damson")]));
    await kept.upload([...labelledShops(), { source: "damson", id: "70.html", body: withName("damson", 70) }]);
    await kept.retrain({ force: true });
    await finished(kept, await kept.ok("POST", "/erase", { value: NAME }));
    expect(await kept.read("damson", 9)).toMatchObject({ method: "rules", record: record("damson", 9) });
    expect(await kept.ok("POST", "/rollback", { version: 1 })).toMatchObject({ restores: 1 });
  });
});

test("one call is enough for a large corpus, through an outage, and what cannot be searched is named", async () => {
  const large = await service
    .domain("large")
    .create([{ source: "alder", id: "last.html", body: withName("alder", 1) }]);
  for (const n of range(0, 4))
    await service.env.CORPORA.put(`corpora/large/alder/${n}.html`, Buffer.alloc(16 * 2 ** 20));
  await service.control({ pace: 8, faults: [{ binding: "CORPORA", method: "get", key: "last.html" }] });
  const { status, body } = await large.call("POST", "/erase", { json: { value: NAME } });
  expect({ status, ...body }).toMatchObject({ status: 202, state: "searching", warnings: { length: 4 } });
  await service.control({ pace: 1, faults: [] });
  await expect.poll(() => large.get(`/erasures/${body.id}`)).toMatchObject({ state: "done", found: { documents: 1 } });
  await service.env.CORPORA.delete(range(0, 4).map((n) => `corpora/large/alder/${n}.html`));
  expect(await placesOf(PLANTED, "large")).toEqual(["KV model:pushed"]);
});
