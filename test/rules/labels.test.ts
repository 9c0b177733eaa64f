import { describe, expect, test } from "vitest";
import { arrayOf, learn, modelOf, objectOf, page, readOne, recordOf, SHOP, STRING } from "../support/engine.ts";

describe("labels", () => {
  const schema = objectOf({ name: STRING, maker: STRING });
  const item = (name, maker, fields?) => page(`<h1>${name}</h1><p>By <b class="maker">${maker}</b></p>`, fields);
  const good = [
    item("Oak table", "Zorbo", { name: "Oak table", maker: "Zorbo" }),
    item("Wool rug", "Vexmoor", { name: "Wool rug", maker: "Vexmoor" }),
  ];
  const expectToRead = async (model) =>
    expect(await recordOf(model, item("Brass lamp", "Umberlark"))).toEqual({ name: "Brass lamp", maker: "Umberlark" });

  test.each([
    ["values, on one page alone", { name: "Oak table", maker: "Zorbo Works" }],
    ["selectors", { name: { selector: "main > h1" }, maker: { selector: "b.maker" } }],
    ["values in another case and spacing", { name: " OAK  TABLE", maker: "zorbo\u00a0works" }],
  ])("may be %s", async (_, fields) => {
    const { model, problems } = await learn(schema, [item("Oak table", "Zorbo Works", fields)]);
    expect(problems).toEqual([]);
    await expectToRead(model);
  });

  test.each([
    [
      "a value that is not on the page",
      { maker: "Plinkertun" },
      { column: "maker", value: "Plinkertun", nearest: expect.stringContaining("Plinkerton") },
    ],
    ["a selector that finds nothing", { maker: { selector: ".gone" } }, { column: "maker" }],
    ["a broken selector", { maker: { selector: "b[[" } }, { column: "maker" }],
    ["an unknown column", { colour: "red" }, { column: "colour" }],
  ])("%s is reported, and training goes on", async (_, fields, problem) => {
    const { model, problems } = await learn(schema, [...good, item("Linen cloth", "Plinkerton", fields)]);
    expect(problems).toMatchObject([{ source: SHOP, document: "3-page.html", ...problem }]);
    await expectToRead(model);
  });

  test("an unreadable document is reported, and training goes on", async () => {
    const { model, problems } = await learn(schema, [...good, { ...good[0], body: "" }]);
    expect(problems).toMatchObject([{ document: "3-page.html" }]);
    await expectToRead(model);
  });

  test("a missing key is no negative example", async () => {
    const partly = ["Linen cloth", "Glass vase", "Pine shelf"].map((name) => item(name, "Plinkerton", { name }));
    await expectToRead(modelOf(schema, [good[0], ...partly]));
  });

  test("a partial array teaches the whole list", async () => {
    const list = (tags) => {
      const sample = page(`<h1>Colours</h1><ul><li>${tags.join("<li>")}</ul>`);
      return { ...sample, label: { fields: { tags: tags.slice(0, 2) }, partial: true } };
    };
    const model = modelOf(objectOf({ tags: arrayOf(STRING) }), [
      list(["red", "green", "blue", "tan"]),
      list(["navy", "gold", "rose"]),
    ]);
    const tags = ["teal", "pink", "grey", "black", "white"];
    expect(await recordOf(model, list(tags))).toEqual({ tags });
  });

  test("a corpus without any gives a model without rules", async () => {
    expect(await learn(schema, [item("Oak table", "Zorbo")])).toMatchObject({ model: { sources: [] }, problems: [] });
  });

  test("a required column that is null makes the result partial", async () => {
    const model = modelOf({ ...schema, required: ["maker"] }, [
      ...good,
      page("<h1>Pine shelf</h1>", { name: "Pine shelf", maker: null }),
    ]);
    expect(await readOne(model, page("<h1>Brass lamp</h1>"))).toMatchObject({
      status: "partial",
      record: { name: "Brass lamp", maker: null },
    });
  });
});
