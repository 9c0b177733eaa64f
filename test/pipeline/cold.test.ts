// What a new isolate must not have to set up for a known template.
import { expect, test, vi } from "vitest";
import { encodeModel } from "../../src/index.ts";
import { fieldsOf, formatted, modelOf, objectOf, page, STRING, times } from "../support/engine.ts";
import { jobPage, jobPages, UNSEEN_SITE } from "../support/sites.ts";

const { opened, watched } = vi.hoisted(() => {
  const opened = new Set();
  const watched = async (original) => {
    const dictionaries = {};
    for (const [name, words] of Object.entries(await original()))
      Object.defineProperty(dictionaries, name, { enumerable: true, get: () => opened.add(name) && words });
    return dictionaries;
  };
  return { opened, watched };
});
vi.mock("../../src/values/dictionaries/airports.generated.ts", watched);
vi.mock("../../src/values/dictionaries/areas.generated.ts", watched);
vi.mock("../../src/values/dictionaries/given-names.generated.ts", watched);
vi.mock("../../src/values/dictionaries/towns.generated.ts", watched);

/** Loads the library anew, and then the model. */
async function cold(model) {
  const bytes = encodeModel(model);
  vi.resetModules();
  opened.clear();
  const { decodeModel, extract } = await import("../../src/index.ts");
  const decoded = decodeModel(bytes);
  return async (document, options?) => (await extract(decoded, [document], options))[0];
}

const jobs = () => modelOf(objectOf({ title: STRING, date_posted: formatted("date") }), jobPages(UNSEEN_SITE, 4));
const job = jobPage(UNSEEN_SITE, 9);
const { title, date_posted } = fieldsOf(job);

test("a known template needs no classifier, and a broken one is named when it is needed", async () => {
  const model = await jobs();
  const read = await cold({
    ...model,
    classifier: { ...model.classifier, weights: { ...model.classifier.weights, trees: new Uint8Array([0, 0]) } },
  });
  for (const whole of [false, true]) expect((await read(job, { whole })).record).toEqual({ title, date_posted });
  await expect(read({ ...job, source: "other.example" })).rejects.toMatchObject({ code: "damaged_model" });
});

test("rules for a text and a date open no dictionary", async () => {
  const read = await cold(await jobs());
  for (const whole of [false, true]) expect((await read(job, { whole })).record).toEqual({ title, date_posted });
  expect([...opened]).toEqual([]);
});

test("a rule for an airport opens the airports, and neither the towns nor the names", async () => {
  const trip = (airport) => page(`<h1>Your trip</h1><p>To: <b>${airport}</b></p>`, { airport });
  const taught = times(3, (at) => trip(["ARN", "LHR", "CDG"][at]));
  const read = await cold(await modelOf(objectOf({ airport: formatted("airport") }), taught));
  expect((await read(trip("Helsinki-Vantaa"))).record).toEqual({ airport: "HEL" });
  expect([...opened]).toContain("AIRPORTS");
  expect([...opened].filter((name) => name === "TOWNS" || name === "GIVEN_NAMES")).toEqual([]);
});
