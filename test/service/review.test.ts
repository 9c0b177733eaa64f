import { describe, expect, test } from "vitest";
import { decodeModel } from "../../src/index.ts";
import { labelledShops, modelFile, useService } from "./service.ts";
import { book, documents, page, range, record } from "./shops.ts";

const service = useService();
const wait = (seconds) => service.control({ seconds });

/** An edit that takes the shelf mark for the title. */
async function shelfEdit(domain, source) {
  const { templates, revision } = await domain.get(`/sources/${encodeURIComponent(source)}/templates`);
  const ids = templates[0].samples.map(({ id }) => id);
  return { property: "title", documents: ids, selectors: { title: ".shelf" }, revision };
}
const labelsOf = async (domain, source) =>
  Object.fromEntries((await domain.get(`/documents?source=${source}`)).documents.map(({ id, label }) => [id, label]));

describe("a domain of one's own", () => {
  const shops = service.domain("shops");

  test("suggests labels before any run, from the source's labels so far", async () => {
    await shops.create([...labelledShops(), ...documents("hazel", { labelled: 0, count: 4 })]);
    const { suggestions } = await shops.get("/sources/alder/documents/5.html/suggestions");
    const { title, author, price } = book("alder", 5);
    expect(Object.values(suggestions).map(([{ label }]) => label)).toEqual([title, author, `$${price.toFixed(2)}`]);
  });

  test("shows templates with their table and rules, the queue, candidates and coverage", async () => {
    await shops.retrain();
    const [template] = (await shops.get("/sources/alder/templates")).templates;
    expect(template.columns.map(({ key, origin }) => [key, origin])).toContainEqual(["price", "labelled"]);
    expect(template.table.flatMap(({ values }) => values)).toContain(book("alder", 2).shelf);

    await shops.readAll("hazel", range(10, 16));
    await shops.readAll("ivy", [1]);
    await shops.get("/drift");
    const { queue, unsampled } = await shops.get("/queue");
    expect(queue[0]).toMatchObject({ source: "hazel", template: null, traffic: 10 });
    expect(unsampled).toBe(1);

    const ids = range(0, 4).map((n) => `${n}.html`);
    const { candidates } = await shops.ok("POST", "/sources/hazel/candidates", { property: "title", documents: ids });
    expect(candidates.length).toBeGreaterThan(1);
    expect(candidates[0].labels).toEqual(Object.fromEntries(ids.map((id, n) => [id, book("hazel", n).title])));
    expect((await shops.get("/coverage")).sources).toContainEqual({ name: "hazel", templates: [4] });
  });

  test("an effect saves nothing; a correction serves at once, labels the samples, and is undone with its labels", async () => {
    const [edit, labels] = [await shelfEdit(shops, "alder"), await labelsOf(shops, "alder")];
    await shops.ok("POST", "/sources/alder/corrections/effect", edit);
    expect((await shops.read("alder", 9)).record).toEqual(record("alder", 9));

    const { revision } = await shops.ok("POST", "/sources/alder/corrections", edit);
    expect(await shops.read("alder", 9)).toMatchObject({
      record: { ...record("alder", 9), title: book("alder", 9).shelf },
      evidence: { title: { origin: "reviewed" }, price: { origin: "labelled" } },
    });
    const corrected = await labelsOf(shops, "alder");
    expect(corrected["0.html"].fields).toEqual({ ...record("alder", 0), title: book("alder", 0).shelf });
    expect(corrected["5.html"]).toEqual({ fields: { title: book("alder", 5).shelf } });

    expect((await shops.ok("POST", "/sources/alder/corrections/undo", { revision })).corrections).toEqual([]);
    expect((await shops.read("alder", 9)).record).toEqual(record("alder", 9));
    expect(await labelsOf(shops, "alder")).toEqual(labels);
  });

  test("of two people who save at once, one is refused", async () => {
    const edit = await shelfEdit(shops, "birch");
    const edits = [edit, { ...edit, selectors: { title: ".stock" } }];
    const answers = await Promise.all(edits.map((json) => shops.call("POST", "/sources/birch/corrections", { json })));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    const { shelf, stock } = book("birch", 9);
    expect((await shops.read("birch", 9)).record.title).toBe(answers[0].status === 200 ? shelf : stock);
    expect((await shops.call("POST", "/sources/birch/corrections/undo", { json: edit })).status).toBe(409);
  });

  test("a label that changes meanwhile refuses a correction, and outlasts an undo", async () => {
    const relabel = (title) => shops.ok("PATCH", "/sources/cedar/documents/0.html/label", { fields: { title } });
    const stale = await shelfEdit(shops, "cedar");
    await relabel("Theirs");
    expect((await shops.call("POST", "/sources/cedar/corrections", { json: stale })).status).toBe(409);
    await shops.ok("POST", "/sources/cedar/corrections", await shelfEdit(shops, "cedar"));
    await relabel(book("cedar", 0).title);
    await shops.ok("POST", "/sources/cedar/corrections/undo", await shelfEdit(shops, "cedar"));
    expect((await labelsOf(shops, "cedar"))["0.html"].fields.title).toBe(book("cedar", 0).title);
  });

  test("a correction outlasts a run, a push and a rollback", async () => {
    await shops.ok("POST", "/sources/alder/corrections", await shelfEdit(shops, "alder"));
    const changes = [
      () => shops.retrain({ force: true }),
      async () => shops.push(await modelFile()),
      () => shops.ok("POST", "/rollback", { version: 1 }),
    ];
    for (const change of changes) {
      await change();
      await wait(31);
      expect((await shops.read("alder", 9)).record).toEqual({ ...record("alder", 9), title: book("alder", 9).shelf });
    }
  });
});

describe("a pushed model", () => {
  const pushed = service.domain("pushed");
  const source = "dog/wood 100%";
  const path = `/sources/${encodeURIComponent(source)}`;
  const count = async () => (await pushed.get()).counts.documents;
  let id: string;

  test("trying a document stores and counts nothing", async () => {
    const file = await modelFile();
    id = decodeModel(file).id;
    await pushed.push(file);
    await pushed.ok("PUT", "", { settings: { sampling: { enabled: true } } });
    const document = { body: page("elm", 1), source: "elm" };
    const [{ evidence }] = (await pushed.ok("POST", "/try", { documents: [document] })).results;
    const { preview, marks } = await pushed.ok("POST", "/highlight", { document, evidence });
    expect(marks.map(({ start, end }) => preview.text.slice(start, end))).toContain(book("elm", 1).author);
    expect([(await pushed.get("/drift")).sources, (await pushed.get("/sources")).sources]).toEqual([[], []]);
  });

  test("samples from traffic join the corpus with a correction, and leave it with the undo", async () => {
    await pushed.readAll(source, range(0, 4));
    await expect.poll(async () => (await service.keys("samples/pushed/")).length).toBe(4);
    const { revision } = await pushed.ok("POST", `${path}/corrections`, await shelfEdit(pushed, source));
    expect(await count()).toBe(4);
    await pushed.ok("POST", `${path}/corrections/undo`, { revision });
    expect([await count(), await service.keys("corpora/pushed/")]).toEqual([0, []]);
  });

  test("is not replaced by a model fitted to one correction", async () => {
    await pushed.ok("POST", `${path}/corrections`, await shelfEdit(pushed, source));
    expect((await pushed.retrain()).state).toBe("published");
    await wait(31);
    expect(await pushed.read(source, 9)).toMatchObject({
      model: id,
      record: { ...record(source, 9), title: book(source, 9).shelf },
    });
  });
});
