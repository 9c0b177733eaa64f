import { expect, test } from "vitest";
import { decodeRoster, encodeRoster } from "../../src/store/roster.ts";

const names = (kind) => Array.from({ length: 5000 }, (_, n) => `${kind}-${n}.example`);

test("a roster has all of its names, and next to no others", () => {
  const has = decodeRoster(encodeRoster(names("shop")));
  expect(names("shop").every(has)).toBe(true);
  expect(names("other").filter(has).length).toBeLessThan(3);
});

test("a domain without a roster has no names", () => {
  expect(encodeRoster([])).toBeUndefined();
  expect(decodeRoster(undefined)("shop")).toBe(false);
});
