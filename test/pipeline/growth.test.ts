// Work is counted in blocks of code run, by V8's coverage. A pattern's backtracking is no block, so the inputs are also
// long enough for a quadratic one to outlast the time limit.
import { Session } from "node:inspector/promises";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";

const session = new Session();
session.connect();
afterAll(() => session.disconnect());
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
// Only code that is compiled from here on is counted.
const { readDocument } = await import("../../src/document/read.ts");
const { decodeModel } = await import("../../src/index.ts");
const { applyCut, SPLITS } = await import("../../src/template/cut.ts");
const { hashText } = await import("../../src/util/hash.ts");

/** The blocks run since the last call. */
async function blocksRun() {
  const { result } = await session.post("Profiler.takePreciseCoverage");
  return result
    .filter(({ url }) => /\/src\/|htmlparser2|entities|postal-mime/.test(url))
    .flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges))
    .reduce((sum, { count }) => sum + count, 0);
}

/** Four times the input may take five times the work. Quadratic work takes sixteen. */
async function expectLinear(unit, run) {
  const repeated = (length) => unit.repeat(length / unit.length);
  const workAt = async (length) => {
    await blocksRun();
    await run(repeated(length));
    return blocksRun();
  };
  // The first run also builds tables.
  const [, short, long] = [await workAt(SHORT), await workAt(SHORT), await workAt(4 * SHORT)];
  expect(short).toBeGreaterThan(0);
  expect(long / short, "growth of the work").toBeLessThan(5);
  await run(repeated(LENGTH));
}

const SHORT = 6000;
const LENGTH = 300_000;
const MARKUP = `<p>|</p>|<li>|<table>|<td>|</table>|<b>|</b>|<br>|<!--|<|&a|<a href=x>|<p a="|<meta name=a content=b>|\n|> |a |\u200b`;
const MAIL = "From: a@air.example\nSubject: Fwd: Trip\n\n";

const units = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((unit) => unit.join(""));
const holds = (numRuns, ...property) =>
  fc.assert(fc.asyncProperty(...property), { seed: 1, numRuns, endOnFailure: true });

test("a long repetition is read in linear time into no more than itself, or refused by a limit", () =>
  holds(40, fc.constantFrom("<h1>Start</h1>", `${MAIL}Start\n`), units(MARKUP.split("|")), (start, unit) =>
    expectLinear(unit, async (rest) => {
      const read = await readDocument({ body: start + rest }).catch((error) => error);
      if (read instanceof Error) return void expect(read.message).toContain("limit");
      expect(Math.max(read.text.length, read.nodes.length)).toBeLessThan(1.5 * rest.length);
    }),
  ));

test("a pattern cuts a long repetition in linear time into no more than itself", () =>
  holds(20, units(["from ", "to ", ", ", "(", "and "]), fc.constantFrom(undefined, ...SPLITS), (unit, split) =>
    expectLinear(unit, async (text) => {
      const document = await readDocument({ body: `<p>${text}` });
      const [after, before] = [
        ["from", "to"],
        ["to", "to", "end"],
      ].map((words) => words.map((word) => hashText(word)));
      for (const cut of [{ after }, { before }, { after, before }, {}]) {
        const spans = applyCut(document, document.leaves[0], { kind: "text", ...cut, split });
        expect(spans.reduce((sum, { start, end }) => sum + end - start, 0)).toBeLessThanOrEqual(text.length);
      }
    }),
  ));

test("a model file that claims more than it holds, or nests without end, is refused", () =>
  holds(
    20,
    units(["\x91", "\x81", "\xdd\x7f\xff\xff\xff", "\xdf\x7f\xff\xff\xff", "\xc6\x7f\xff\xff\xff"]),
    async (unit) => {
      expect(() => decodeModel(Buffer.from(unit.repeat(LENGTH / unit.length), "latin1"))).toThrow(
        expect.objectContaining({ code: "damaged_model" }),
      );
    },
  ));
