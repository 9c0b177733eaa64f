// A column named __proto__, which plain objects and z.record lose, through every way in.
import { expect, test } from "vitest";
import { useService } from "./service.ts";
import { book, documents, page } from "./shops.ts";

const ODD = "__proto__";
const service = useService();
const odd = service.domain("odd");
const fieldsOf = (n, name = "author") => ({ [ODD]: book("alder", n)[name] });
const documentAt = (n) => `/sources/alder/documents/${n}.html`;
const read = async (n) => Object.entries((await odd.read("alder", n)).record);

test("it is labelled by an upload, the label calls and a file in the bucket, and learnt", async () => {
  const settings = { aliases: { [ODD]: ["other.example"] } };
  await odd.ok("PUT", "", { schema: { properties: { [ODD]: { type: "string" } } }, settings });
  const [first, ...others] = documents("alder", { labelled: 0 });
  await odd.upload([{ ...first, fields: fieldsOf(0), also: { [ODD]: ["Anon"] } }, ...others]);
  await odd.ok("PUT", `${documentAt(1)}/label`, { fields: fieldsOf(1) });
  await odd.ok("PATCH", `${documentAt(2)}/label`, { fields: fieldsOf(2) });
  const line = JSON.stringify({ page: "3.html", fields: fieldsOf(3) });
  await service.env.CORPORA.put("corpora/odd/alder/labels.jsonl", line);
  expect(await odd.retrain()).toMatchObject({ state: "published", problems: [] });

  const labels = (await odd.get("/documents?labelled=true")).documents.map(({ label }) => label);
  expect(JSON.stringify(labels.map(({ fields }) => fields))).toBe(JSON.stringify([0, 1, 2, 3].map((n) => fieldsOf(n))));
  expect(Object.entries(labels[0].also)).toEqual([[ODD, ["Anon"]]]);
  expect(await read(9)).toEqual(Object.entries(fieldsOf(9)));
  expect((await odd.read("other.example", 9)).source).toBe(ODD);
});

test("it is shown, located and corrected in review", async () => {
  const { document } = await odd.get(`${documentAt(0)}/preview`);
  expect(Object.keys(document.label.fields)).toEqual([ODD]);
  expect((await odd.ok("POST", `${documentAt(4)}/locate`, { fields: fieldsOf(4) })).marks).toMatchObject([
    { key: ODD },
  ]);
  const { evidence } = await odd.read("alder", 9);
  const { marks } = await odd.ok("POST", "/highlight", { document: { body: page("alder", 9) }, evidence });
  expect(marks).toMatchObject([{ key: ODD }]);

  const { revision } = await odd.get("/sources/alder/templates");
  const edit = { property: ODD, documents: ["4.html", "5.html"], selectors: { [ODD]: "h1" }, revision };
  await odd.ok("POST", "/sources/alder/corrections", edit);
  expect(await read(9)).toEqual(Object.entries(fieldsOf(9, "title")));
});

test("as a member of a nested object it is labelled, served in the schema's shape and corrected by its path", async () => {
  const nesting = service.domain("nesting");
  await nesting.ok("PUT", "", { schema: { properties: { by: { properties: { [ODD]: { type: "string" } } } } } });
  await nesting.upload(
    documents("alder", { labelled: 0 }).map((each, n) => (n < 3 ? { ...each, fields: { by: fieldsOf(n) } } : each)),
  );
  expect(await nesting.retrain()).toMatchObject({ state: "published", problems: [] });
  const readBy = async () => Object.entries((await nesting.read("alder", 9)).record.by);
  expect(await readBy()).toEqual(Object.entries(fieldsOf(9)));

  const property = `by.${ODD}`;
  const { revision } = await nesting.get("/sources/alder/templates");
  await nesting.ok("POST", "/sources/alder/corrections", {
    property,
    documents: ["0.html", "1.html", "2.html"],
    selectors: { [property]: "h1" },
    revision,
  });
  expect(await readBy()).toEqual(Object.entries(fieldsOf(9, "title")));
});
