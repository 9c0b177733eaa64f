// What a person points at, confirms or is shown, without the service around it.
import { describe, expect, test } from "vitest";
import { decodeModel, parseSchema } from "../../src/index.ts";
import { correct } from "../../src/service/review/correct.ts";
import { locateLabel } from "../../src/service/review/locate-label.ts";
import { queueItemsOf } from "../../src/service/review/queue.ts";
import { open, readAsServed, study } from "../../src/service/review/read.ts";
import { suggest } from "../../src/service/review/suggest.ts";
import { describeTemplates, templatesAmong } from "../../src/service/review/templates.ts";
import { formatted, objectOf, projectFile, rowsOf, STRING, times } from "../support/engine.ts";

const shipped = decodeModel(projectFile("models/jobs.msgpack"));
const sourceFor = (properties) => ({
  model: { ...shipped, schema: parseSchema(objectOf(properties)), profiles: {} },
  source: "tours",
});
const NAMES = ["Amber", "Birch", "Coral", "Dune", "Ember", "Fjord"];
const sample = (n, main, fields?) => ({
  id: `${n}.html`,
  source: "tours",
  body: `<nav>Tours of the world</nav>${main}<footer>Good bye</footer>`,
  label: fields && { fields },
});
const idsOf = (samples) => samples.map(({ id }) => id);
const opened = (one) => open(one, { dictionaries: {} });
const recordOf = async (ruled, one) => (await readAsServed(ruled, [one]))[0].record;

describe("a value that the samples show in two places", () => {
  const bare = sourceFor({ town: STRING });
  const tour = (n, end = NAMES[n]) => sample(n, `<h1>${NAMES[n]}</h1><div><i class="end">${end}</i></div>`);
  const samples = times(4, (n) => tour(n));
  const labels = Object.fromEntries(samples.map(({ id }, n) => [id, NAMES[n]]));
  const edit = { property: "town", documents: idsOf(samples), labels };

  test("is read where it was chosen", async () => {
    const places = {};
    for (const [n, one] of samples.entries()) {
      const start = (await opened(one)).document.text.lastIndexOf(NAMES[n]);
      places[one.id] = [{ key: "town", start, end: start + NAMES[n].length }];
    }
    const { corrections } = await correct(bare, samples, { ...edit, places });
    expect(await recordOf({ ...bare, corrections }, tour(4, "Oslo"))).toEqual({ town: "Oslo" });
  });

  test("keeps its rule when it is confirmed", async () => {
    const taught = times(3, (n) => ({
      ...tour(n, `${NAMES[n + 1]}ton`),
      label: { fields: { town: `${NAMES[n + 1]}ton` } },
    }));
    const known = { ...bare, learnt: (await study(bare, taught)).rules };
    const { corrections } = await correct(known, samples, edit);
    const { origin, rules } = corrections.templates[0].columns.town;
    expect([origin, rules]).toEqual(["reviewed", known.learnt.templates[0].columns.town.rules]);
    expect(await recordOf({ ...known, corrections }, tour(4, "Oslo"))).toEqual({ town: "Oslo" });
  });

  test("is highlighted where it can be seen", async () => {
    const page = await opened(sample(0, "<p hidden>Amber</p><h1>Amber</h1>"));
    const { marks } = locateLabel(page, bare.model.schema, { fields: { town: "Amber" } });
    expect(marks).toMatchObject([{ start: page.document.text.lastIndexOf("Amber") }]);
  });
});

describe("rows", () => {
  const bare = sourceFor({ stops: rowsOf({ town: STRING, note: STRING }) });
  const stopsOf = (n, gaps = true) =>
    times(4, (at) => ({
      town: gaps && at === 2 ? null : `${NAMES[n]} ${NAMES[at]}ton`,
      note: gaps && at === 1 ? null : `See the ${NAMES[at]} ${NAMES[n]}s`,
    }));
  const row = ({ town, note }) => `<tr><td class="a">${town ?? ""}</td><td class="b">${note ?? ""}</td></tr>`;
  const tour = (n, gaps?) => sample(n, `<table>${stopsOf(n, gaps).map(row).join("")}</table>`);
  const samples = times(3, (n) => tour(n));
  const edit = (selectors) => ({ property: "stops", documents: idsOf(samples), selectors });

  test("from selectors keep a column that has an empty cell", async () => {
    const { corrections, labels, effect } = await correct(
      bare,
      samples,
      edit({ "stops.town": ".a", "stops.note": ".b" }),
    );
    expect([labels.get("1.html"), effect.warnings]).toEqual([stopsOf(1), []]);
    expect(await recordOf({ ...bare, corrections }, tour(4, false))).toEqual({ stops: stopsOf(4, false) });
  });

  test("store no null for a cell that has no selector, and name a selector that finds nothing", async () => {
    const { labels } = await correct(bare, samples, edit({ "stops.town": ".a" }));
    expect(labels.get("0.html")[1]).toEqual({ town: stopsOf(0)[1].town });
    await expect(correct(bare, samples, edit({ "stops.town": ".a", "stops.note": ".c" }))).rejects.toThrow(
      "stops.note",
    );
  });

  test("that follow the labelled ones are proposed", async () => {
    const stops = stopsOf(0, false);
    const { further } = locateLabel(await opened(tour(0, false)), bare.model.schema, {
      fields: { stops: stops.slice(0, 2) },
    });
    expect(further).toEqual({ stops: stops.slice(2) });
  });
});

test("a selector reaches <meta>, and XPath is named as such", async () => {
  const bare = sourceFor({ town: STRING });
  const tour = (n, shown = NAMES[n]) => sample(n, `<meta property="og:title" content="${NAMES[n]}"><h1>${shown}</h1>`);
  const samples = times(3, (n) => tour(n));
  const edit = (town) => ({ property: "town", documents: idsOf(samples), selectors: { town } });
  const { corrections } = await correct(bare, samples, edit('meta[property="og:title"]'));
  expect(await recordOf({ ...bare, corrections }, tour(4, "Oslo"))).toEqual({ town: "Ember" });
  await expect(correct(bare, samples, edit("//h1/text()"))).rejects.toThrow("is XPath");
});

test('"absent" is not suggested because another document lacked the value', async () => {
  const bare = sourceFor({ town: STRING, guide: STRING });
  const lacking = times(2, (n) => sample(n, `<h1>${NAMES[n]}</h1>`, { town: NAMES[n], guide: null }));
  const { guide } = await suggest(bare, sample(3, "<h1>Dune</h1><p>Guide: Ada Quill</p>"), lacking);
  expect(guide.map(({ label }) => label)).not.toContain(null);
});

test("the queue offers a template without rules beside one that has them", async () => {
  const bare = sourceFor({ town: STRING });
  const tours = times(3, (n) => sample(n, `<h1>${NAMES[n]}</h1>`, { town: NAMES[n] }));
  const voucher = {
    id: "voucher.html",
    body: "<dl><dt>Voucher for<dd>Oslo<dt>Valid until<dd>May</dl><ol><li>Print it</ol>",
  };
  const known = { ...bare, learnt: (await study(bare, tours)).rules };
  expect(queueItemsOf(known, 40, await templatesAmong(known, [...tours, voucher]))).toContainEqual(
    expect.objectContaining({ template: null, sample: "voucher.html", property: "town", traffic: 10 }),
  );
});

test("a mail's template shows its wording, its variable parts and their columns; two times read differently", async () => {
  const bare = sourceFor({ departs: formatted("time"), arrives: formatted("time") });
  const mails = times(4, (n) => ({
    id: `${n}.eml`,
    source: "tours",
    body: `From: post@tours.example\nSubject: Your trip\nContent-Type: text/html\n\n<p>Your coach to ${NAMES[n]}ton is booked</p><p>0${n + 4}:10 - 1${n}:45</p>`,
    label: { fields: { departs: `0${n + 4}:10`, arrives: `1${n}:45` } },
  }));
  const [{ wording, columns }] = await describeTemplates({ ...bare, learnt: (await study(bare, mails)).rules }, mails);
  const lines = wording.map((parts) =>
    parts.map(({ text, varies, key }) => (varies ? `<${key ?? "…"}>` : text)).join(" "),
  );
  expect(lines).toEqual([
    "Your trip",
    "Your coach to <…> is booked",
    expect.stringMatching(/^<departs> .* <arrives>$/),
  ]);
  expect(columns.map(({ rules }) => rules[0].sentence.split(" in ")[0])).toEqual(["The first time", "The second time"]);
});
