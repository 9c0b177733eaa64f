import fc from "fast-check";
import { expect, test } from "vitest";
import { couldMean, FORMATS, findMentions, learnConventions, readValue, sameValue } from "../../src/values/index.ts";
import { column, read } from "./helpers.ts";

const TYPES = ["number", ...FORMATS.filter((format) => format !== "uri")];
const PIECES =
  `0|1|12|03|29|000|2026|0715|½| | | |\t|,|, |.|:|/|-| - |(|)|+|@|$|€|EUR|kr|k|h|T|pm|from |to|Mar|May|Fri|de|+1|¢|万|min|ago|today|٣|年|月|時|午後|
  ARN|OSLCPH|London|Oslo|Airport|Sicily|Catania|US|CA|Mr|John|DOE|Jr|van|BA|K7Q2ZP|a.org|constructor|__proto__|İ|😀`.split(
    /\|(?:\n +)?/,
  );
const line = fc.array(fc.constantFrom(...PIECES), { maxLength: 14, size: "max" }).map((pieces) => pieces.join(""));
const context = fc.record(
  { language: fc.constantFrom("en", "de", "ja", "constructor", ""), sent: fc.constantFrom("2026-01-10", "soon") },
  { requiredKeys: [] },
);
const columnOf = (type) =>
  type === "number" ? column(undefined, "number") : column(type, type === "money" ? "money-range" : "string");

test.each(TYPES)("%s: mentions are in order, within one cell, and could mean their own value", (type) => {
  const of = columnOf(type);
  const property = fc.property(
    fc.oneof(line, line, line, fc.string({ unit: "binary" })),
    context,
    fc.jsonValue(),
    (text, context, label) => {
      const mentions = findMentions(type, text, context);
      const conventions = learnConventions(mentions.map((mention) => ({ mention, context, label })));
      let floor = 0;
      for (const mention of mentions) {
        expect(floor <= mention.start && mention.start < mention.end && mention.end <= text.length).toBe(true);
        expect(text.slice(mention.start, mention.end)).not.toMatch(/\t|^ | $/);
        expect(mention.strength > 0 && mention.strength <= 1).toBe(true);
        floor = mention.end;
        const value = readValue(of, mention, context, conventions)?.value;
        if (value === undefined) continue;
        expect(couldMean(of, mention, context, value)).toBe(true);
        expect(sameValue(of, value, value)).toBe(true);
        expect(() => [couldMean(of, mention, context, label), sameValue(of, value, label)]).not.toThrow();
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 1000) });
});

// Work that grew with the square of these lines would not end within the test's time limit.
test.each(TYPES)("%s: long repetitive lines are read to their end", (type) => {
  const tail =
    "\tSent with Finch Post\tMr John Roe\tOslo\t3 May 2026 10:15\t$5\tBA781\t+47 22 00 00 00\ta@b.org\t2 hours\tRR123456785GB";
  const expected = read(columnOf(type), tail).at(-1);
  expect(expected).toBeDefined();
  for (const unit of [
    "1",
    "1,",
    "1 ",
    "1-",
    "$1 - ",
    "A",
    "A-",
    "Aa ",
    "Aa, ",
    "Oslo (",
    "A/",
    "a@",
    "a.",
    "(",
    "1 May ",
    "1 May 10:05+1 ",
  ]) {
    const text = unit.repeat(100_000 / unit.length) + tail;
    const { start, end } = findMentions(type, text, {}).at(-1);
    expect(text.slice(start, end)).toBe(expected[0]);
  }
});
