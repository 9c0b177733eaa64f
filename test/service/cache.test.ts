import { afterEach, expect, test, vi } from "vitest";
import { RecheckedCache } from "../../src/service/storage/cache.ts";

afterEach(() => vi.useRealTimers());

test("the cache is bounded by size, misses included", async () => {
  const cache = new RecheckedCache(10_000);
  const load = vi.fn(async () => ({ value: null, bytes: 0 }));
  for (let key = 0; key < 100; key++) await cache.get(String(key), load);
  await cache.get("99", load);
  expect(load).toHaveBeenCalledTimes(100);
  await cache.get("0", load);
  expect(load).toHaveBeenCalledTimes(101);
});

test("of many requests after 30 s, one checks again", async () => {
  vi.useFakeTimers();
  const cache = new RecheckedCache(10_000);
  await cache.get("key", async () => ({ value: "old", bytes: 50_000 }));
  vi.advanceTimersByTime(30_000);
  const load = async () => ({ value: "new", bytes: 1 });
  expect(await Promise.all([1, 2, 3].map(() => cache.get("key", load)))).toEqual(["new", "old", "old"]);
});
