import { expect, test } from "vitest";
import { count, newHealth, noCounts, observe, WINDOW } from "../../src/service/traffic/drift.ts";

const good = { status: "ok", method: "rules", record: { code: "A", note: null, legs: [{ from: "ARN", to: "LHR" }] } };

function after(...windows) {
  const health = newHealth();
  for (const change of windows) {
    const counts = noCounts();
    for (let index = 0; index < WINDOW; index++) count(counts, { ...good, ...change });
    observe(health, { ...counts, at: 0 });
  }
  return { layout: health.layout, columns: health.columns };
}

const unfitted = { method: "single" };
const withoutCell = { record: { ...good.record, legs: [{ from: "ARN", to: null }] } };

test.each([
  ["steady traffic", [{}, {}], false, []],
  ["a source that never had rules", [unfitted, unfitted], false, []],
  ["block pages", [{}, { status: "no_record", method: "single" }], false, []],
  ["rules that stop fitting, for however long", [{}, ...Array(9).fill(unfitted)], true, []],
  ["one cell that goes empty", [{}, withoutCell], false, ["legs.to"]],
  ["a recovery", [{}, unfitted, {}], false, []],
])("%s", (_, windows, layout, columns) => {
  expect(after(...windows)).toEqual({ layout, columns });
});
