import { expect, test } from "vitest";
import { compareScores, foldsOf, SCORED, withinBudget } from "../../src/service/runs/gate.ts";
import { GleanerError } from "../../src/util/errors.ts";

const names = (count) => Array.from({ length: count }, (_, index) => `site-${index}`);

test("there are at most five folds, and a new source moves no other", () => {
  expect([1, 2, 5, 19].map((count) => foldsOf(names(count)).length)).toEqual([0, 2, 5, 5]);
  expect(foldsOf(names(20)).map((fold) => fold.filter((name) => name !== "site-19"))).toEqual(foldsOf(names(19)));
  expect(foldsOf(names(400)).flat()).toHaveLength(20);
});

test("only what both versions have is compared", () => {
  const serving = { a: { title: 1, gone: 1 }, left: { title: 1 } };
  const candidate = { a: { title: 0.99, added: 0, constructor: 0 }, joined: { title: 0 } };
  expect(compareScores(candidate, serving, 0.02)).toEqual({ gate: { candidate: 0.99, serving: 1, compared: 1 } });
  expect(compareScores(candidate, serving, 0).refusal).toContain("title on a from 1.000 to 0.990");
  expect(compareScores(candidate, {}, 0)).toEqual({ gate: null });
});

test("a source is scored on a bounded number of documents and bytes", async () => {
  const scored = async (...loads) => {
    const documents = loads.map((load, id) => ({ id, label: { fields: {} }, load }));
    return (await withinBudget({ name: "a", documents })).documents.map(({ id }) => id);
  };
  const sized = (share) => async () => new Uint8Array(SCORED.bytes * share);
  const failing = (code) => () => Promise.reject(new GleanerError(code, ""));
  expect(await scored(...names(50).map(() => async () => "<p>"))).toHaveLength(SCORED.documents);
  expect(await scored(sized(0.5), failing("binary_document"), sized(0.5), sized(0.25))).toEqual([0, 2]);
  expect(await scored(sized(2), sized(0.25))).toEqual([0]);
  await expect(scored(sized(0.5), failing("storage_unavailable"))).rejects.toThrow();
});
