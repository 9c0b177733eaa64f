import { beforeAll, expect, test } from "vitest";
import { useService } from "./service.ts";
import { book, documents, record, schema } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");
const { title, author, price } = schema.properties;
const define = (properties, renames?) => shops.ok("PUT", "", { schema: { type: "object", properties }, renames });
const read = async (shop) => (await shops.read(shop, 40)).record;

async function correct(source, property, label) {
  const { revision, templates } = await shops.get(`/sources/${source}/templates`);
  const ids = templates[0].samples.map(({ id }) => id);
  const labels = Object.fromEntries(ids.map((id) => [id, label]));
  await shops.ok("POST", `/sources/${source}/corrections`, { revision, property, documents: ids, labels });
}

async function undo(source) {
  const { revision } = await shops.get(`/sources/${source}/templates`);
  await shops.ok("POST", `/sources/${source}/corrections/undo`, { revision });
}

beforeAll(async () => {
  await shops.create([...documents("alder"), ...documents("birch"), ...documents("hazel", { labelled: 0 })]);
  await shops.retrain();
});

test("the gate refuses a rename that was not declared", async () => {
  await define({ title, writer: author, price });
  expect(await shops.retrain()).toMatchObject({ state: "rejected", reason: expect.stringContaining('fill "author"') });
  expect(await read("alder")).toEqual(record("alder", 40));
  expect(await shops.get()).toMatchObject({
    schemaServes: false,
    servingSchema: schema,
    refusal: expect.stringContaining("renames"),
    alerts: [{ code: "model_rejected" }],
  });
  await define(schema.properties);
});

test("a rename carries labels, rules, corrections and scores along, and a rollback reads them by the old name", async () => {
  await correct("hazel", "author", null);
  await define({ name: title, writer: author, price }, { title: "name", author: "writer" });
  expect((await shops.get("/documents?source=alder")).documents[0].label.fields.name).toBe(book("alder", 0).title);
  expect((await shops.get("/sources/hazel/templates")).corrections).toMatchObject([{ property: "writer" }]);
  expect(await read("alder")).toEqual(record("alder", 40));

  const run = await shops.retrain({ force: true });
  expect(run).toMatchObject({ state: "published", problems: [], gate: { compared: 6 }, sources: { toReview: 0 } });
  expect(await shops.get()).toMatchObject({ schemaServes: true, refusal: null, alerts: [] });
  const [alder, hazel] = [book("alder", 40), book("hazel", 40)];
  expect(await read("alder")).toEqual({ name: alder.title, writer: alder.author, price: alder.price });
  expect(await read("hazel")).toEqual({ name: hazel.title, writer: null, price: hazel.price });

  await shops.ok("POST", "/rollback");
  expect(await read("hazel")).toEqual({ ...record("hazel", 40), author: null });
  await shops.ok("POST", "/rollback", { version: run.version });
});

test("undo takes back what a run has learnt from the correction, at once and for good", async () => {
  await undo("hazel");
  expect((await read("hazel")).writer).toBe(book("hazel", 40).author);
  await shops.retrain();
  expect((await read("hazel")).writer).toBe(book("hazel", 40).author);
});

test("a removed column leaves no problems, and the gate does not miss it", async () => {
  const problems = [{ source: "alder", column: "price", message: "The label was not found in the document." }];
  const sql = await service.worker.getDurableObjectStorage("DOMAINS", { name: "shops" });
  await sql.exec(
    `UPDATE runs SET data = json_set(data, '$.problems', json('${JSON.stringify(problems)}'), '$.problemCount', 1)`,
  );
  expect((await define({ name: title, writer: author })).lastRun).toMatchObject({ problems: [], problemCount: 0 });
  expect(await shops.retrain()).toMatchObject({ state: "published", problems: [], gate: { compared: 4 } });
  expect(Object.keys(await read("alder"))).toEqual(["name", "writer"]);
});

test("a new column does not get the rules of the one that had its name", async () => {
  await define({ name: title, writer: author, title });
  const [{ columns }] = (await shops.get("/sources/alder/templates")).templates;
  expect(columns.map(({ key }) => key)).toEqual(["name", "writer"]);
});
