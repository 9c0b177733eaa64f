import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocument } from "../../src/document/read.ts";
import { nodeAround, spanOf } from "../../src/document/tree.ts";
import { isSamePlace, isSameValue } from "../../src/rules/locate.ts";
import { hasValue, samePlaceAmong } from "../../src/rules/span-index.ts";
import { applyCut } from "../../src/template/cut.ts";

const link = '<p><a href="a.example"> (a.example)</a>, oak, oak</p>';
const body = `${link}<p>${"Oak and elm. ".repeat(16)}</p>${link}`;
const document = await readDocument({ body: new TextEncoder().encode(body), contentType: "text/html" });
const { length } = document.text;

const span = fc.oneof(
  fc.tuple(fc.nat(length - 2), fc.constantFrom(3, 4, 9, 180, 190)).map(([start, size]) => {
    const end = Math.min(length - 1, start + size);
    return spanOf(document, nodeAround(document, start, end), start, end);
  }),
  fc.constantFrom(
    ...document.nodes.flatMap((node) => [
      ...applyCut(document, node, { kind: "link" }),
      ...(node.link ? [spanOf(document, node, node.start + 1, node.end - 1)] : []),
    ]),
  ),
);

test("the index finds what comparing with every span finds", () => {
  fc.assert(
    fc.property(fc.array(span, { maxLength: 40, size: "max" }), span, (spans, asked) => {
      expect(samePlaceAmong(spans)(asked).sort((a, b) => a - b)).toEqual(
        [...spans.keys()].filter((at) => isSamePlace(spans[at], asked)),
      );
      expect(hasValue(spans, asked)).toBe(spans.some((each) => isSameValue(each, asked)));
    }),
    { seed: 1, numRuns: 400 },
  );
});
