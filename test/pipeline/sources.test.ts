import { describe, expect, test } from "vitest";
import { modelOf, objectOf, page, readOne, SHOP, STRING, shared } from "../support/engine.ts";

const NAMES = ["Oak table", "Wool rug", "Brass lamp", "Linen cloth"];

describe("finding a source", () => {
  const item = (name) => page(`<h1>${name}</h1><p>Made to last.</p>`, { name });
  const model = shared(() => {
    const samples = NAMES.map(item).map((each) => ({
      ...each,
      source: "corner",
      label: { ...each.label, url: `https://www.${SHOP}/1` },
    }));
    return modelOf(objectOf({ name: STRING }), samples, { aliases: { corner: ["*.corner.example"] } });
  });
  const { body } = item("Glass vase");
  test.each([
    ["its name, before the url", { source: "corner", url: "https://elsewhere.example/" }],
    ["the host of its labels", { url: `https://${SHOP}/9` }],
    ["that host with www and capitals", { url: "https://WWW.Shop.example:8443/9" }],
    ["an alias", { url: "https://uk.corner.example/9" }],
    [
      "the page's canonical link",
      { body: body.replace("<head>", `<head><link rel="canonical" href="https://${SHOP}/9">`) },
    ],
  ])("by %s", async (_, given) => {
    expect(await readOne(model(), { body, ...given })).toMatchObject({
      source: "corner",
      method: "rules",
      record: { name: "Glass vase" },
    });
  });

  test("a host that merely ends like an alias is another source", async () => {
    expect(await readOne(model(), { body, url: "https://notcorner.example/9" })).toMatchObject({
      source: "notcorner.example",
      method: "single",
    });
  });
});
