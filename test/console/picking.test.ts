import { expect, test } from "vitest";
import { shown } from "../../src/console/format.ts";
import { cursorAfter, withoutLast, withPick, withSkip } from "../../src/console/labels/picking.ts";
import { parseSchema } from "../../src/index.ts";
import { objectOf, rowsOf, STRING } from "../support/engine.ts";

const [legs] = parseSchema(objectOf({ legs: rowsOf({ from: STRING, to: STRING }) })).properties;

/** A text is a click. */
const after = (...steps) =>
  steps.reduce(
    ({ label, cursor }, step) =>
      typeof step === "string" ? withPick(legs, label, cursor, { text: step }) : step(legs, label, cursor),
    { cursor: cursorAfter(undefined) },
  ).label;

test.each([
  ["a skipped cell stays empty", ["Oslo", withSkip, withSkip, "Riga"], "Oslo · –;\n– · Riga"],
  ["one cell is taken back", ["Oslo", "Riga", "Bern", withoutLast, withoutLast, "Graz"], "Oslo · Graz"],
  ["a skipped row adds none", [withSkip, withSkip, "Oslo", "Riga"], "Oslo · Riga"],
  ["nothing is left", ["Oslo", withoutLast, withoutLast], ""],
])("%s", (_, steps, expected) => {
  expect(shown(after(...steps))).toBe(expected);
});
