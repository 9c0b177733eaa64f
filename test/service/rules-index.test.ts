import { expect, test } from "vitest";
import { decodeRulesIndex, encodeRulesIndex } from "../../src/service/storage/rules-index.ts";

const names = (kind) => Array.from({ length: 5000 }, (_, n) => `${kind}-${n}.example`);

test("an index has all of its names, and next to no others", () => {
  const has = decodeRulesIndex(encodeRulesIndex(names("shop")));
  expect(names("shop").every(has)).toBe(true);
  expect(names("other").filter(has).length).toBeLessThan(3);
});

test("a domain without an index has no names", () => {
  expect(encodeRulesIndex([])).toBeUndefined();
  expect(decodeRulesIndex(undefined)("shop")).toBe(false);
});
