import { describe, expect, test } from "vitest";
import { describeClusters } from "../../src/index.ts";
import { AIRLINES } from "../support/airlines.ts";
import { mail, page, times } from "../support/engine.ts";
import { flightMail } from "../support/flight-mails.ts";
import { CORPUS_SITES, jobPages, listPage } from "../support/sites.ts";
import { each } from "../support/writing.ts";

const groupsOf = async (samples) =>
  (await describeClusters(samples)).clusters.map(({ documents }) => documents.toSorted());
const idsOf = (samples) => samples.map(({ id }) => id).sort();
const numbered = (samples) => samples.map((sample, at) => ({ ...sample, id: `${at}` }));

/** The one cluster of these documents, with each variable place's values in the order given. */
async function clusterOf(samples) {
  const { clusters } = await describeClusters(numbered(samples));
  expect(clusters).toHaveLength(1);
  const [{ documents, table }] = clusters;
  return {
    ...clusters[0],
    columns: table.map(({ values }) => samples.map((_, at) => values[documents.indexOf(`${at}`)])),
  };
}

describe("clustering", () => {
  test.each(CORPUS_SITES)("parts the detail pages of %s from its list pages", async (site) => {
    const [details, lists] = [jobPages(site, 8), times(3, (at) => listPage(site, at))];
    expect(await groupsOf([lists[0], ...details, ...lists.slice(1)])).toEqual([idsOf(details), idsOf(lists)]);
  });

  test("keeps sources apart, even with one layout", async () => {
    const pages = jobPages(CORPUS_SITES[0], 5).map((sample, at) => ({ ...sample, source: at < 3 ? "a" : "b" }));
    expect(await groupsOf(pages)).toEqual([idsOf(pages.slice(0, 3)), idsOf(pages.slice(3))]);
  });

  test("groups pages without a source by structure", async () => {
    const sites = [jobPages(CORPUS_SITES[0], 4), jobPages(CORPUS_SITES[1], 3, 10)];
    const nameless = sites.flat().map(({ id, body }) => ({ id, body: body.replace(/<link[^>]*>/, "") }));
    expect(await groupsOf(nameless)).toEqual(sites.map(idsOf));
  });

  test.each(Object.keys(AIRLINES))(
    "parts the bookings of %s from its cancellations, whatever the legs",
    async (airline) => {
      const bookings = times(6, (at) => flightMail(airline, at, { legs: 1 + (at % 3) }));
      const cancellations = times(3, (at) => flightMail(airline, 10 + at, { kind: "cancellation" }));
      expect(await groupsOf([...bookings, ...cancellations])).toEqual([idsOf(bookings), idsOf(cancellations)]);
    },
  );

  test("gives coverage against Γ, and lists what it could not read", async () => {
    const documents = [...jobPages(CORPUS_SITES[0], 6), ...jobPages(CORPUS_SITES[1], 2), { id: "blank", body: "" }];
    const { coverage, errors } = await describeClusters(documents, { minSamples: 3 });
    expect(coverage).toContainEqual({ minSamples: 1, clusters: 1, documents: 1, sources: 1 });
    expect(coverage).toContainEqual({ minSamples: 3, clusters: 0.5, documents: 0.75, sources: 0.5 });
    expect(errors).toMatchObject([{ id: "blank", code: "empty_document" }]);
  });
});

test.each([
  ["other text leaves the Mail-Hash as it is", [2, 2, 2], 1],
  ["each number of legs has its own Mail-Hash, in one template", [1, 2, 3, 2], 3],
])("%s", async (_, legCounts, signatures) => {
  const mails = legCounts.map((legs, at) =>
    flightMail("puffinair.example", at, { legs, passengers: ["Anna Mockford"] }),
  );
  expect((await clusterOf(mails)).signatures).toBe(signatures);
});

describe("partial tree alignment", () => {
  const facts = (rows) =>
    page(
      `<h1>Facts</h1><table>${each(Object.entries(rows), ([label, value]) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table>`,
    );

  test.each([
    [
      "an optional row shifts no neighbour",
      [
        { Size: "s1", Colour: "c1", Weight: "w1" },
        { Size: "s2", Weight: "w2" },
        { Colour: "c3", Weight: "w3" },
      ],
    ],
    [
      "a row that the seed lacks is inserted",
      [
        { Size: "s1", Weight: "w1", Origin: "o1", Age: "a1" },
        { Size: "s2", Colour: "c2", Weight: "w2" },
        { Size: "s3", Colour: "c3", Weight: "w3" },
      ],
    ],
    [
      "a row with no unique place is placed on the retry",
      [
        { Size: "s1", Colour: "c1", Weight: "w1", Origin: "o1", Age: "a1" },
        { Size: "s2", Finish: "f2", Weight: "w2", Origin: "o2" },
        { Colour: "c3", Finish: "f3", Weight: "w3" },
      ],
    ],
  ])("%s", async (_, pages) => {
    const { columns } = await clusterOf(pages.map(facts));
    const labels = [...new Set(pages.flatMap(Object.keys))];
    const expected = labels.map((label) => pages.map((rows) => rows[label] ?? null));
    expect(columns.toSorted()).toEqual(expected.filter((values) => values.filter(Boolean).length > 1).sort());
  });

  test("a node with 600 children stays aligned past a missing one", async () => {
    const word = (at) => at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
    const pages = times(3, (copy) =>
      times(600, (at) => [`Row ${word(at)}x`, `${at}-${copy}`]).filter((_, at) => at !== 100 * copy + 30),
    );
    const { columns } = await clusterOf(pages.map((rows) => facts(Object.fromEntries(rows))));
    expect(
      columns.filter((values) => new Set(values.filter(Boolean).map((value) => value.split("-")[0])).size > 1),
    ).toEqual([]);
    expect(columns).toHaveLength(600);
  });

  test("the order of pages does not change the table", async () => {
    const pages = jobPages(CORPUS_SITES[0], 6);
    const [forwards, backwards] = [await clusterOf(pages), await clusterOf(pages.toReversed())];
    expect(backwards.columns.map((values) => values.toReversed())).toEqual(forwards.columns);
    expect(backwards.template).toBe(forwards.template);
  });
});

describe("basic rules", () => {
  const checkIn = (text) => mail(`<h1>Time to check in</h1><p>Check-in is open for ${text}</p>`);

  test("split a sentence into wording and typed values", async () => {
    const texts = [
      "BA781, departing from Stockholm (ARN)",
      "LH12, departing from Hamburg (HAM)",
      "EI3250, departing from Dublin (DUB)",
    ];
    const { table } = await clusterOf(texts.map(checkIn));
    expect(table).toMatchObject([
      { path: "/html/body/p", pattern: "Check-in is open for <flight-number>, departing from <place> (<airport>)" },
    ]);
  });

  test("take an airport that every sample shares for data", async () => {
    const { table } = await clusterOf(
      ["BA781", "LH12", "EI3250"].map((flight) => checkIn(`${flight}, departing from Dublin (DUB)`)),
    );
    expect(table[0].pattern).toMatch(/^Check-in is open for <flight-number>, departing from .*<airport>/);
    expect(table[0].pattern).not.toMatch(/Dublin|DUB/);
  });
});
