import { expect, test } from "vitest";
import { inBatches } from "../../src/cli/batches.ts";

async function* documents(count: number, body = "<p>", onRead = () => {}) {
  for (let index = 0; index < count; index++) {
    onRead();
    yield { id: String(index), body };
  }
}

test.each([
  [0, []],
  [1, [1]],
  [101, [101]],
  [301, [100, 100, 101]],
])("%i documents leave no short batch", async (count, sizes) => {
  const batches = await Array.fromAsync(inBatches(documents(count)));
  expect(batches.map((batch) => batch.length)).toEqual(sizes);
  expect(batches.flat().map(({ id }) => Number(id))).toEqual([...Array(count).keys()]);
});

test.each([
  ["<p>", 200],
  ["x".repeat(8 * 1024 * 1024), 4],
])("reading stays at most two batches ahead: %#", async (body, ahead) => {
  let read = 0;
  await inBatches(documents(10_000, body, () => read++)).next();
  expect(read).toBe(ahead);
});
