import fc from "fast-check";
import { expect, test } from "vitest";
import { extract, train } from "../../src/index.ts";
import { partsOf } from "../../src/service/extract/parts.ts";
import { corpus, documents, page, range, SHOPS } from "./shops.ts";

/** Counts as so many nodes, and is quick to read. */
const weighing = (nodes, body = "</body>") => body.replace("</body>", `<script>${"<".repeat(nodes)}</script></body>`);

test("each document is in one part, and no part is over twice the budget", () => {
  const document = fc.record({ source: fc.constantFrom("a", "b", undefined), nodes: fc.nat(80_000) });
  const check = (given) => {
    const parts = partsOf(given.map(({ source, nodes }) => ({ source, body: Buffer.from(weighing(nodes)) })));
    expect(parts.flat().sort((a, b) => a - b)).toEqual([...given.keys()]);
    for (const part of parts) expect(part.reduce((sum, at) => sum + given[at].nodes, 0)).toBeLessThan(180_000);
  };
  fc.assert(fc.property(fc.array(document, { maxLength: 30, size: "max" }), check), { seed: 1, numRuns: 40 });
});

test("a source that fits one part, under any of its names, and a known one get the library's results", async () => {
  const uploads = SHOPS.flatMap((shop) => documents(shop));
  const { model } = await train(corpus(uploads, { aliases: { hazel: ["*.hazel.example"] } }));
  const batch = range(0, 12).map((n) => ({
    id: String(n),
    ...(n % 3
      ? { source: "alder", body: weighing(30_000, page("alder", 20 + n)) }
      : { url: `https://shop-${n}.hazel.example/`, body: weighing(10_000, page("hazel", n)) }),
  }));
  const parts = partsOf(batch, model);
  expect(parts.length).toBeGreaterThan(2);
  const inParts = await Promise.all(
    parts.map((part) =>
      extract(
        model,
        part.map((at) => batch[at]),
      ),
    ),
  );
  const whole = await extract(model, batch);
  expect(whole.map(({ method }) => method)).toEqual(range(0, 12).map((n) => (n % 3 ? "rules" : "aligned")));
  expect(inParts.flat().sort((a, b) => a.id - b.id)).toEqual(whole);
});
