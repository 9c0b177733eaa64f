import { expect, test } from "vitest";
import { squeeze } from "../../src/util/squeeze.ts";
import { couldMean, mentionTypeOf, sameValue } from "../../src/values/index.ts";
import { column, mentionsIn } from "./helpers.ts";

test.each([
  [undefined, "integer", "number"],
  ["money", "number", "money"],
  ["money", "money-range", "money"],
  ["date", "string", "date"],
  ["uri", "string", undefined],
  [undefined, "string", undefined],
])("a column of format %s and type %s is annotated as %s", (format, type, annotator) => {
  expect(mentionTypeOf(column(format, type))).toBe(annotator);
});

test.each([
  ["money", "R$ 1.299,00", 1299, true],
  ["money", "1299", "R$ 1.299,00", true],
  ["money", "$45-55k", { min: 45000, max: 55000 }, true],
  ["money", "$45-55k", 45000, false],
  ["date", "Mar 29, 2026", "2026-03-29", true],
  ["date", "2010-11-23", "11-23-2010", true],
  ["date", "03/04/2026", "2026-03-04", true],
  ["date", "29MAR", "2026-03-29", true],
  ["date", "2010-06", "June 2010", true],
  ["date", "2008", 2008, true],
  ["date", "2026", "2026-03-29", false],
  ["date", "March 2026", "2026-03-29", false],
  ["date", "29 Mar 2025", "2026-03-29", false],
  ["date-time", "3 Feb 2026, 6:25 pm", "2026-02-03T18:25", true],
  ["date-time", "3 Feb 2026", "2026-02-03T18:25", false],
  ["time", "7:15p", "19:15", true],
  ["time", "7:15a", "19:15", false],
  ["airport", "Stockholm-Arlanda", "arn", true],
  ["airport", "ARN", "Stockholm Arlanda", true],
  ["airport", "London", "LGW", true],
  ["airport", "London Gatwick", "LHR", false],
  ["flight-number", "BA 0781", "BA781", true],
  ["flight-number", "Voo 4849", "4849", true],
  ["flight-number", "Voo 4849", "AD4849", false],
  ["person-name", "ROE/PETER MR", "Peter Roe", true],
  ["person-name", "INES ROE", "Mrs Inês Roe", true],
  ["phone", "020 7946 0958", "+44 20 7946 0958", true],
  ["phone", "020 7946 0958", "020 7946 0959", false],
  ["place", "Boise, ID", null, false],
])("%s: whether %s could mean %j", (format, text, label, expected) => {
  const of = column(format);
  expect(couldMean(of, mentionsIn(of, text)[0], {}, label)).toBe(expected);
});

const rent = { min: 350, max: 350, currency: "GBP", period: "week" };

test.each([
  [column(), "St. Martin's Press", "st martins  press", true],
  [column(), "ZX9081726354.", "ZX9081726354", false],
  [column(), "Acme Inc.", "ACME INC.", true],
  [column("date-time"), "2026-04-14T22:40", "2026-04-14T22:40-04:00", false],
  [column("duration"), "PT1H10M", "70 minutes", true],
  [column(), "+", "-", false],
  [column(undefined, "number"), 1.5, "1,5", true],
  [column(undefined, "number"), 1.5, "15", false],
  [column(undefined, "boolean"), true, "TRUE", true],
  [column(undefined, "boolean"), false, null, false],
  [column("money", "number"), 1299, "$1,299.00", true],
  [column("money", "money-range"), rent, "£350 pw", true],
  [column("money", "money-range"), rent, "€350 pw", false],
  [column("money", "money-range"), rent, { ...rent, period: "month" }, false],
  [column("date"), "2010-06-29", "June 2010", true],
  [column("date"), "2010-06", "2010-06-29", false],
])("sameValue %#: %j", (of, value, label, expected) => {
  expect(sameValue(of, value, label)).toBe(expected);
});

test("squeeze drops case, spacing and punctuation in any script", () => {
  expect(["A-b_c 1", "Straße", "ＡＢ 東京！"].map(squeeze)).toEqual(["abc1", "strasse", "ab東京"]);
});
