import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeModel, parseSchema } from "../../src/index.ts";
import { correct, withStandby } from "../../src/service/review/correct.ts";
import { queueItemsOf } from "../../src/service/review/queue.ts";
import { readAsServed, study } from "../../src/service/review/read.ts";

const text = { type: "string" };
const stops = { type: "array", items: { properties: { town: text, note: text } } };
const schema = parseSchema({ properties: { title: text, guide: text, motto: text, stops } });
const model = { ...decodeModel(readFileSync("models/jobs.msgpack")), schema, profiles: {} };

const NAMES = ["Amber", "Birch", "Coral", "Dune", "Ember", "Fjord"];
function tour(n, { offer = true } = {}) {
  const name = NAMES[n];
  const rows = ["North", "South"].map(
    (end) => `<tr><td class="a">${name} ${end}</td><td class="b">See ${end} ${name}ton</td></tr>`,
  );
  const body = `<nav>Tours of the world</nav><h1>${name} Tour</h1><p class="guide">${name}son</p><p class="old">Old ${name}</p>
    ${offer ? `<aside><b>Offer:</b> <i class="new">New ${name}</i></aside>` : ""}<table>${rows.join("")}</table><footer>Good bye</footer>`;
  const stops = ["North", "South"].map((end) => ({ town: `${name} ${end}`, note: `See ${end} ${name}ton` }));
  const fields = { title: `${name} Tour`, guide: `${name}son`, motto: `Old ${name}`, stops };
  return { id: `${n}.html`, source: "tours", body, label: { fields } };
}

const samples = [0, 1, 2, 3].map((n) => tour(n));
const documents = samples.map(({ id }) => id);
const bare = { model, source: "tours" };
const known = { ...bare, learnt: (await study(bare, samples)).rules };
const read = async (corrections, sample) => (await readAsServed({ ...known, corrections }, [sample]))[0].record;

test("one picked value gives a rule, its effect on every sample, and their labels", async () => {
  const edit = { property: "motto", documents, labels: { "1.html": "New Birch" } };
  const { corrections, effect, labels } = await correct(known, samples, edit);
  expect(effect.samples[3]).toMatchObject({ id: "3.html", before: "Old Dune", after: "New Dune" });
  expect(effect.columns).toMatchObject([
    { origin: "reviewed", rules: [{ sentence: expect.stringContaining("“Offer”") }] },
  ]);
  expect([...labels.values()]).toEqual(["New Amber", "New Birch", "New Coral", "New Dune"]);
  expect(await read(corrections, tour(4))).toEqual({ ...tour(4).label.fields, motto: "New Ember" });
});

test("a page without the corrected place gets null, and not the old rule's value", async () => {
  const { corrections } = await correct(known, samples, { property: "motto", documents, selectors: { motto: ".new" } });
  expect(await read(corrections, tour(5, { offer: false }))).toMatchObject({ title: "Fjord Tour", motto: null });
});

test("corrections add up, and a later one replaces an earlier", async () => {
  let knowledge = known;
  for (const edit of [
    { property: "motto", selectors: { motto: ".new" } },
    { property: "guide", labels: Object.fromEntries(documents.map((id) => [id, null])) },
    { property: "motto", selectors: { motto: "h1" } },
  ]) {
    knowledge = { ...known, corrections: (await correct(knowledge, samples, { ...edit, documents })).corrections };
  }
  expect(await read(knowledge.corrections, tour(4))).toMatchObject({ guide: null, motto: "Ember Tour" });
});

test("a selector for one cell keeps the others of its row", async () => {
  const edit = { property: "stops", documents, selectors: { "stops.town": "td.a" } };
  const { corrections } = await correct(known, samples, edit);
  expect((await read(corrections, tour(4))).stops).toEqual(tour(4).label.fields.stops);
});

test("rows that a person gave win over learnt rows with more cells", async () => {
  const labels = { "0.html": [{ town: "Amber North" }, { town: "Amber South" }] };
  const { corrections } = await correct(known, samples, { property: "stops", documents, labels });
  expect((await read(corrections, tour(4))).stops).toEqual(
    ["North", "South"].map((end) => ({ town: `Ember ${end}`, note: null })),
  );
});

test.each([
  [{ selectors: { motto: ".nowhere" } }, "no_match"],
  [{ selectors: { motto: "p[" } }, "no_match"],
  [{ selectors: { title: "h1" } }, "invalid_request"],
  [{ selectors: { motto: "//p[@class='old']" } }, "invalid_request"],
  [{ labels: { "0.html": "Not on the page" } }, "no_rule"],
  [{ labels: { "9.html": null } }, "invalid_request"],
  [{ property: "constructor", labels: { "0.html": null } }, "invalid_request"],
  [{}, "invalid_request"],
])("refuses %j", async (edit, code) => {
  await expect(correct(known, samples, { property: "motto", documents, ...edit })).rejects.toMatchObject({ code });
});

test("on a source without rules, the other columns go on being read", async () => {
  const jobs = { model: decodeModel(readFileSync("models/jobs.msgpack")), source: "board" };
  const pages = [1, 2, 3, 4, 5].map((n) => ({
    id: `${n}`,
    source: "board",
    body: readFileSync(`examples/jobs/tablejobs.example/${n}.html`),
  }));
  const [unseen, ...seen] = pages;
  const labels = Object.fromEntries(seen.map(({ id }) => [id, null]));
  const { corrections } = await correct(jobs, seen, { property: "company", documents: Object.keys(labels), labels });
  const [before] = await readAsServed(jobs, [unseen]);
  const [after] = await readAsServed({ ...jobs, corrections: await withStandby(jobs, seen, corrections) }, [unseen]);
  expect(before.record.title).toEqual(expect.any(String));
  expect(after).toMatchObject({ method: "rules", record: { title: before.record.title, company: null } });
});

test("the queue holds unsure rules, and neither sure nor reviewed ones", async () => {
  const [template] = known.learnt.templates;
  const unsure = (key, confidence) => ({ [key]: { ...template.columns[key], origin: "inferred", confidence } });
  const columns = { ...template.columns, ...unsure("guide", 0.75), ...unsure("motto", 0.5) };
  const learnt = { ...known.learnt, templates: [{ ...template, columns }] };
  const entries = (corrections?) =>
    queueItemsOf({ ...bare, learnt, corrections }, 40).map(({ property, traffic, uncertainty }) => [
      property,
      traffic,
      uncertainty,
    ]);
  expect(entries()).toEqual([
    ["guide", 40, 0.25],
    ["motto", 40, 0.5],
  ]);
  const { corrections } = await correct(known, samples, { property: "motto", documents, selectors: { motto: ".new" } });
  expect(entries(corrections)).toEqual([["guide", 40, 0.25]]);
});
