import { beforeAll, expect, test } from "vitest";
import { labelledShops, useService } from "./service.ts";
import { documents, page, range, record } from "./shops.ts";

const service = useService();
const shops = service.domain("shops");

/** The keys that were read from KV and R2 since the last call. */
async function reads(order) {
  const { calls } = await service.control(order);
  return calls.filter(({ method }) => /^(?:get|list|head)/.test(method)).map(({ key }) => key.split(":")[0]);
}

async function readStrangers(from, to) {
  const batch = range(from, to).map((n) => ({ source: `WWW.Shop-${n}.example`, body: page("elm", n) }));
  const { results } = await shops.ok("POST", "/extract", { documents: batch });
  expect(results.map(({ method }) => method)).toEqual(batch.map(() => "single"));
}

beforeAll(async () => {
  await shops.create([...labelledShops(), ...documents("hazel", { labelled: 0 })]);
  expect((await shops.retrain()).state).toBe("published");
});

test("between two checks nothing is read, however many unknown sources come", async () => {
  await service.control({ seconds: 30 });
  await shops.read("hazel", 8);
  await reads();
  await readStrangers(0, 60);
  expect(await shops.read("hazel", 9)).toMatchObject({ method: "rules", record: record("hazel", 9) });
  expect(await reads()).toEqual([]);
});

test("a check reads the domain's three keys, and the rules of the known sources that are asked for", async () => {
  await reads({ seconds: 30 });
  await readStrangers(60, 80);
  await shops.read("hazel", 9);
  expect((await reads()).sort()).toEqual(["model", "roster", "rules", "serving"]);
});

test("a source that was unknown gets its rules, and loses them with its deletion", async () => {
  expect((await shops.read("larch", 9)).method).toBe("single");
  await shops.upload(documents("larch", { labelled: 0 }));
  await shops.retrain();
  await service.control({ seconds: 30 });
  expect((await shops.read("larch", 9)).method).toBe("rules");
  await shops.ok("DELETE", "/sources/larch");
  await reads({ seconds: 30 });
  expect((await shops.read("larch", 9)).method).toBe("single");
  expect(await reads()).not.toContain("rules");
});
