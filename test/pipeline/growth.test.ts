// Work that grew with the square of these inputs would outlast the tests' time limit.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readDocument } from "../../src/document/read.ts";
import { decodeModel } from "../../src/index.ts";
import { applyCut, SPLITS } from "../../src/template/cut.ts";
import { hashText } from "../../src/util/hash.ts";

const LENGTH = 300_000;
const MARKUP = `<p>|</p>|<li>|<table>|<td>|</table>|<b>|</b>|<br>|<!--|<|&a|<a href=x>|<p a="|<meta name=a content=b>|\n|> |a |\u200b`;
const MAIL = "From: a@air.example\nSubject: Fwd: Trip\n\n";

const repeated = (pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
    .map((unit) => unit.join("").repeat(LENGTH / unit.join("").length));
const holds = (numRuns, ...property) => fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns });

test("a long repetition is read into no more than itself, or refused by a limit", () =>
  holds(40, fc.constantFrom("<h1>Start</h1>", `${MAIL}Start\n`), repeated(MARKUP.split("|")), async (start, rest) => {
    const read = await readDocument({ body: start + rest }).catch((error) => error);
    if (read instanceof Error) return void expect(read.message).toContain("limit");
    expect(Math.max(read.text.length, read.nodes.length)).toBeLessThan(1.5 * LENGTH);
  }));

test("a pattern cuts a long repetition into no more than itself", () =>
  holds(
    20,
    repeated(["from ", "to ", ", ", "(", "and "]),
    fc.constantFrom(undefined, ...SPLITS),
    async (text, split) => {
      const document = await readDocument({ body: `<p>${text}` });
      const [after, before] = [
        ["from", "to"],
        ["to", "to", "end"],
      ].map((words) => words.map((word) => hashText(word)));
      for (const cut of [{ after }, { before }, { after, before }, {}]) {
        const spans = applyCut(document, document.leaves[0], { kind: "text", ...cut, split });
        expect(spans.reduce((sum, { start, end }) => sum + end - start, 0)).toBeLessThanOrEqual(text.length);
      }
    },
  ));

test("a model file that claims more than it holds, or nests without end, is refused", () =>
  holds(
    20,
    repeated(["\x91", "\x81", "\xdd\x7f\xff\xff\xff", "\xdf\x7f\xff\xff\xff", "\xc6\x7f\xff\xff\xff"]),
    async (text) => {
      expect(() => decodeModel(Buffer.from(text, "latin1"))).toThrow(
        expect.objectContaining({ code: "damaged_model" }),
      );
    },
  ));
