import fc from "fast-check";
import { expect, test } from "vitest";
import { fromSegment, parseCorpusKey, r2Keys, toSegment } from "../../src/service/storage/keys.ts";

const name = fc.string({ minLength: 1, unit: fc.constantFrom(..."/\\.%2EF05: é\n\0a") });

test("any name is one segment, and comes back from its key", () => {
  const property = fc.property(name, name, (source, id) => {
    expect(toSegment(source)).not.toMatch(/[/\\\n\0]|^\.\.?$/);
    expect(parseCorpusKey("jobs", r2Keys("jobs").source(source).document(id))).toEqual({ source, id });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("an ordinary file name is its own segment", () => {
  for (const plain of ["7.html", "café 100%.eml", "a%C3%A9.html"]) {
    expect([toSegment(plain), fromSegment(plain)]).toEqual([plain, plain]);
  }
});
