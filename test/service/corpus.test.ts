import { expect, test } from "vitest";
import { labelledShops, useService } from "./service.ts";
import { documents, page, range, record, schema } from "./shops.ts";

const service = useService();
const at = (source, id) => `/sources/${encodeURIComponent(source)}/documents/${encodeURIComponent(id)}`;

test("a domain is created, changed and listed; a bad schema or setting is named", async () => {
  const domain = service.domain("plain");
  const put = (json) => domain.call("PUT", "", { json });
  expect(await put({ settings: {} })).toMatchObject({ status: 400, body: { error: { code: "invalid_schema" } } });
  expect((await put({ schema: { properties: { maker: { type: "object" } } } })).body.error.message).toContain("maker");
  expect((await put({ schema, settings: { sampling: { on: true } } })).body.error).toMatchObject({
    code: "invalid_settings",
  });
  expect((await domain.call("GET", "")).status).toBe(404);

  expect((await put({ schema, settings: { minSamples: 3 } })).status).toBe(201);
  expect(await put({ schema })).toMatchObject({ status: 200, body: { settings: { minSamples: 3 }, serving: null } });
  expect((await service.call("GET", "/v1/domains")).body.domains).toContainEqual({ name: "plain" });
});

test("settings are merged, and null resets one", async () => {
  const domain = await service.domain("merged").create([], { mail: { addresses: ["in@inbox.example"], keepDays: 3 } });
  const patch = { sampling: { enabled: true }, mail: { keepDays: null }, aliases: { ["__proto__"]: ["a.example"] } };
  const { settings } = await domain.ok("PUT", "", { settings: patch });
  expect(JSON.stringify(settings)).toBe(
    JSON.stringify({
      minSamples: 5,
      mail: { addresses: ["in@inbox.example"] },
      sampling: patch.sampling,
      aliases: patch.aliases,
    }),
  );
  expect(await service.keys("addresses/")).toHaveLength(1);
  await domain.ok("PUT", "", { settings: { mail: null } });
  expect(await service.keys("addresses/")).toEqual([]);
});

test("the same document twice is stored once, and a bad one does not stop the rest", async () => {
  const domain = await service.domain("twice").create([]);
  const [first, second] = documents("alder", { count: 2, labelled: 0 });
  const labelledCopy = { ...first, id: "copy.html", fields: record("alder", 0) };
  const nameless = { body: page("birch", 1), url: "https://www.birch.example/1" };
  const outcomes = await domain.upload([
    first,
    labelledCopy,
    { ...second, body: "" },
    nameless,
    { body: page("cedar", 1) },
  ]);
  expect(outcomes).toMatchObject([
    { id: "0.html", status: "stored" },
    { id: "0.html", status: "duplicate" },
    { status: "error", error: { code: "empty_document" } },
    { source: "birch.example", status: "stored" },
    { status: "error", error: { message: expect.stringContaining("source") } },
  ]);
  expect(await domain.upload([first])).toMatchObject([{ status: "duplicate" }]);
  expect(await service.keys("corpora/twice/alder/")).toEqual(["corpora/twice/alder/0.html"]);
  expect((await domain.get("/documents?labelled=true")).documents).toMatchObject([
    { id: "0.html", label: { fields: record("alder", 0) } },
  ]);
});

test("20 concurrent uploads and label edits are all kept, while R2 answers 429", async () => {
  const domain = await service.domain("busy").create(documents("alder", { count: 1, labelled: 0 }));
  await service.control({ faults: [{ binding: "CORPORA", method: "put", key: "^corpora/busy", every: 4 }] });
  await Promise.all(
    range(1, 21).flatMap((n) => [
      domain.upload(documents("alder", { from: n, count: 1 })),
      domain.upload([{ source: "birch", id: `same-${n}.html`, body: page("birch", 0) }]),
      domain.ok("PATCH", `${at("alder", "0.html")}/label`, { fields: { [`field${n}`]: n } }),
    ]),
  );
  expect((await service.control({ faults: [] })).calls.length).toBeGreaterThan(25);
  const stored = (await domain.get("/documents?source=alder")).documents;
  expect(Object.keys(stored[0].label.fields)).toHaveLength(20);
  for (const n of range(1, 21)) {
    expect(stored.find(({ id }) => id === `${n}.html`).label.fields).toEqual(record("alder", n));
    expect(await domain.get(at("alder", `${n}.html`))).toBe(page("alder", n));
  }
  expect(await service.keys("corpora/busy/birch/")).toHaveLength(1);
});

test("an edit of a label that has changed meanwhile is refused", async () => {
  const domain = await service.domain("edits").create(documents("alder", { count: 1 }));
  const [{ revision }] = (await domain.get("/documents")).documents;
  const edit = (title) =>
    domain.call("PUT", `${at("alder", "0.html")}/label?revision=${revision}`, { json: { fields: { title } } });
  expect((await edit("First")).body.label).toEqual({ fields: { title: "First" } });
  expect((await edit("Second")).status).toBe(409);
  expect((await domain.ok("DELETE", `${at("alder", "0.html")}/label`)).label).toBeNull();
});

test("odd names stay themselves, inside their own domain", async () => {
  const names = ["__proto__", "a:b", "../twice/alder", "50%2F", "café x", "a", "a/b"];
  const domain = await service
    .domain("odd")
    .create(names.map((name, n) => ({ source: name, id: name, body: page("alder", n) })));
  for (const [n, name] of names.entries()) {
    expect(await domain.get(at(name, name))).toBe(page("alder", n));
    expect((await domain.get(`/documents?source=${encodeURIComponent(name)}`)).documents).toMatchObject([
      { source: name, id: name },
    ]);
  }
  const seen = [];
  for (let cursor = ""; cursor !== null; ) {
    const listed = await domain.get(`/documents?limit=3&cursor=${encodeURIComponent(cursor)}`);
    seen.push(...listed.documents.map(({ id }) => id));
    cursor = listed.cursor;
  }
  expect(seen.sort()).toEqual(names.toSorted());
  await domain.ok("DELETE", "/sources/a");
  expect(await service.keys("corpora/odd/")).toHaveLength(names.length - 1);
});

test("two spellings of a name are one document, and a typed source is tidied", async () => {
  const domain = await service.domain("spelt").create([]);
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "café.html".normalize(form));
  const body = page("alder", 0);
  const outcomes = await domain.upload([
    { source: " my  shop\u00a0", id: decomposed, body },
    { source: "my shop", id: composed, body },
    { source: "https://www.Shop.example/books?page=2", id: "1.html", body },
  ]);
  expect(outcomes).toEqual([
    { source: "my shop", id: composed, status: "stored" },
    { source: "my shop", id: composed, status: "duplicate" },
    { source: "shop.example", id: "1.html", status: "stored" },
  ]);
  expect(await domain.get(at("my shop", decomposed))).toBe(body);
  await domain.ok("DELETE", at("my shop", decomposed));
  expect(await service.keys("corpora/spelt/my")).toEqual([]);
});

test("a source answers to the hosts that its documents name or came from, but not to a stray one", async () => {
  const naming = (host, n) =>
    page("alder", n).replace("<head>", `<head><link rel="canonical" href="https://${host}/${n}">`);
  const uploads = documents("alder").map(({ id, fields }, n) => ({
    ...{ source: "shop", id, fields, body: naming(n === 4 ? "stray.example" : "www.books.example", n) },
    url: n === 5 ? "https://mirror.example/5" : undefined,
  }));
  const domain = await service.domain("hosts").create(uploads);
  await domain.retrain();
  expect((await domain.get("/sources/shop")).hosts).toEqual(["books.example", "mirror.example"]);
  const { body } = await domain.call("POST", "/extract", { body: naming("www.books.example", 9) });
  expect(body).toMatchObject({ source: "shop", method: "rules", record: record("alder", 9) });
});

test("what is put into the bucket joins the corpus, labels too, and what is taken out leaves it", async () => {
  const domain = await service.domain("synced").create([]);
  const put = (key, value) => service.env.CORPORA.put(`corpora/synced/${key}`, value);
  const uploads = documents("alder");
  for (const { id, body } of uploads) await put(`alder/${id}`, body);
  const lines = uploads.slice(0, 3).map(({ id, fields }) => JSON.stringify({ page: id, fields }));
  await put("alder/labels.jsonl", `\uFEFF${lines.join("\r\n")}\r\n\r\n{broken`);
  await put("alder/labels.csv", "page,title");
  await put("alder/.DS_Store", "x");
  await put("schema.json", "{}");
  expect(await domain.retrain()).toMatchObject({
    state: "published",
    problems: [
      { document: "labels.csv", message: expect.stringContaining("upload") },
      { document: "labels.jsonl", message: expect.stringContaining("Line 5") },
    ],
  });
  expect((await domain.get()).counts).toMatchObject({ documents: 6, labels: 3 });
  expect(await domain.read("alder", 40)).toMatchObject({ method: "rules", record: record("alder", 40) });

  await domain.ok("PUT", `${at("alder", "0.html")}/label`, { fields: { title: record("alder", 0).title } });
  await put("alder/labels.jsonl", lines.join("\n"));
  await service.env.CORPORA.delete("corpora/synced/alder/5.html");
  await domain.retrain();
  const { documents: after } = await domain.get("/documents");
  expect(after).toHaveLength(5);
  expect(Object.keys(after[0].label.fields)).toEqual(["title"]);

  await put("alder/labels.jsonl", [lines[0], `${lines[1]},`].join("\n"));
  await domain.retrain();
  expect((await domain.get()).counts.labels).toBe(3);
  await put("alder/labels.jsonl", lines.slice(0, 2).join("\n"));
  await domain.retrain();
  expect((await domain.get("/documents?labelled=true")).documents.map(({ id }) => id)).toEqual(["0.html", "1.html"]);
});

test("a label file in the bucket may be windows-1252", async () => {
  const domain = await service.domain("western").create([{ source: "a", id: "1.html", body: "<h1>Café</h1>" }]);
  const line = Buffer.from('{"page": "1.html", "fields": {"title": "Café"}}', "latin1");
  await service.env.CORPORA.put("corpora/western/a/labels.jsonl", line);
  await domain.retrain();
  expect((await domain.get("/documents")).documents).toMatchObject([{ label: { fields: { title: "Café" } } }]);
});

test("deleting a document, a source and a domain removes them from every store", async () => {
  const domain = await service.domain("gone").create(labelledShops(), { mail: { addresses: ["gone@inbox.example"] } });
  await domain.ok("PATCH", `${at("alder", "0.html")}/label`, { fields: { author: "Zebedee Quill" } });
  expect(JSON.stringify(await domain.retrain())).toContain("Zebedee");
  const kvKeys = async () => (await service.env.MODELS.list()).keys.filter(({ name }) => name.includes(":gone"));
  await domain.ok("DELETE", at("alder", "0.html"));
  expect(await service.keys("corpora/gone/alder/")).toHaveLength(5);
  expect(JSON.stringify(await domain.get("/runs"))).not.toContain("Zebedee");

  const before = (await kvKeys()).length;
  await domain.ok("DELETE", "/sources/birch");
  expect(await kvKeys()).toHaveLength(before - 2);
  expect((await domain.read("birch", 9)).method).toBe("single");

  await domain.ok("DELETE", "");
  expect((await domain.read("alder", 9)).error.code).toBe("unknown_domain");
  expect(await kvKeys()).toEqual([]);
  expect((await service.keys("")).filter((key) => /\/gone|^addresses/.test(key))).toEqual([]);
  const sql = await service.worker.getDurableObjectStorage("DOMAINS", { name: "gone" });
  for (const { name } of await sql.exec("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'")) {
    expect(JSON.stringify(await sql.exec(`SELECT * FROM ${name}`))).not.toMatch(/alder|cedar|title/);
  }
});
