import { expect, test } from "vitest";
import { dropRules, mergeRules, withFallbacks } from "../../src/rules/merge.ts";
import { parseSchema } from "../../src/schema/parse.ts";

const text = { type: "string" };
const legs = { type: "array", items: { type: "object", properties: { from: text, to: text } } };
const schema = parseSchema({ type: "object", properties: { code: text, name: text, legs } });

const column = (rule, origin = "inferred", confidence = 0.9) => ({ origin, confidence, rules: rule ? [rule] : [] });
const template = (id, columns, outline = id, sentences = []) => ({
  id,
  kind: "mail",
  outlines: [outline],
  core: { sentences },
  columns,
});
const source = (...templates) => ({ name: "air", hosts: [], templates });

test("the first rule wins, and a row comes whole from one side", () => {
  const first = source(template("a", { code: column("first"), "legs.from": column("first") }));
  const row = { "legs.from": column("second"), "legs.to": column("second") };
  const second = source(template("a", { code: column("second"), name: column("second"), ...row }));
  expect(mergeRules(schema, first, undefined, second).templates).toEqual([
    template("a", { code: column("first"), name: column("second"), ...row }),
  ]);
});

test("a template whose id has changed is joined, but another type of mail in its layout is not", () => {
  const before = source(template("old", { name: column("old") }, "layout"), template("cancelled", {}, "layout", [1]));
  const merged = mergeRules(schema, source(template("new", { code: column("new") }, "layout")), before);
  expect(merged.templates.map(({ id, columns }) => [id, Object.keys(columns)])).toEqual([
    ["new", ["code", "name"]],
    ["cancelled", []],
  ]);
});

test("dropping a cell drops its row", () => {
  const rules = source(template("a", { code: column("a"), "legs.from": column("a"), "legs.to": column("a") }));
  expect(Object.keys(dropRules(rules, schema, (key) => key === "legs.to").templates[0].columns)).toEqual(["code"]);
});

test("a fallback lowers the confidence to its own, and never fills what a label says is absent", () => {
  const taught = source(template("a", { code: column("taught", "labelled", 0.99), name: column(null, "labelled") }));
  const inferred = source(template("a", { code: column("inferred"), name: column("inferred") }));
  expect(withFallbacks(taught, inferred, () => true).templates[0].columns).toEqual({
    code: { origin: "inferred", confidence: 0.9, rules: ["taught", "inferred"] },
    name: column(null, "labelled"),
  });
});
