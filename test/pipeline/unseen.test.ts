import { describe, expect, test } from "vitest";
import { buildPrior, evaluate, extract, train } from "../../src/index.ts";
import { edited, fieldsOf, objectOf, readOne, recordOf, STRING, shared, times } from "../support/engine.ts";
import { FLIGHT_SCHEMA, flightCorpus, flightMail, UNSEEN_AIRLINE } from "../support/flight-mails.ts";
import { CORPUS_SITES, JOB_SCHEMA, jobCorpus, jobPage, jobPages, listPage, UNSEEN_SITE } from "../support/sites.ts";
import { corpusOf } from "../support/writing.ts";

const trained = async (corpus, options?) => (await train(corpus, options)).model;
const jobs = shared(() => trained(jobCorpus()));
const flights = shared(() => trained(flightCorpus()));
const pages = jobPages(UNSEEN_SITE, 10);
const recordsOf = (results) => results.map(({ record }) => record);

describe("a site never seen", () => {
  test.each([
    ["aligned", {}],
    ["single", { each: true }],
  ])("is read with the method %s", async (method, options) => {
    const results = await extract(await jobs(), pages, options);
    expect(recordsOf(results)).toEqual(pages.map(fieldsOf));
    for (const result of results)
      expect(result).toMatchObject({ method, status: "ok", evidence: { title: { origin: "inferred" } } });
  });

  test("gives the same records in any order", async () => {
    const model = await jobs();
    expect((await extract(model, pages.toReversed())).toReversed()).toEqual(await extract(model, pages));
  });

  test("leaves a column that it lacks null", async () => {
    const unpaid = times(6, (at) => jobPage(UNSEEN_SITE, at, { pay: null }));
    expect(recordsOf(await extract(await jobs(), unpaid))).toEqual(unpaid.map(fieldsOf));
  });

  test("gives no record for a list page among its detail pages", async () => {
    const [list, ...details] = await extract(await jobs(), [listPage(UNSEEN_SITE, 1), ...pages]);
    expect(recordsOf(details)).toEqual(pages.map(fieldsOf));
    expect(list.status).toBe("no_record");
  });

  test("explains each column's top 3, best first", async () => {
    const [{ candidates }] = await extract(await jobs(), pages.slice(0, 1), { explain: true });
    const scores = candidates.company.map(({ score }) => score);
    expect(scores).toHaveLength(3);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(candidates.company[0].samples).toContain(fieldsOf(pages[0]).company);
    expect(candidates.company[0].reasons).not.toEqual([]);
  });

  test("compiles rules that read its next page", async () => {
    const learnt = new Map();
    await extract(await jobs(), pages, { onRules: (rules) => learnt.set(rules.name, rules) });
    const next = jobPage(UNSEEN_SITE, 77);
    const result = await readOne(
      jobs(),
      { body: next.body, url: next.label.url },
      { storedRules: async (name) => ({ learnt: learnt.get(name) }) },
    );
    expect(result).toMatchObject({ method: "rules", record: fieldsOf(next) });
  });

  test("keeps a value under minConfidence in the evidence and out of the record", async () => {
    const model = await jobs();
    const { record, evidence } = await readOne(
      { ...model, settings: { ...model.settings, minConfidence: 1 } },
      pages[0],
    );
    expect(record.company).toBeNull();
    expect(evidence.company).toMatchObject({ reason: "unsure", text: fieldsOf(pages[0]).company });
  });

  test("is read from two labelled sites", async () => {
    const model = await trained(jobCorpus({ sites: CORPUS_SITES.slice(0, 2) }));
    expect(recordsOf(await extract(model, pages))).toEqual(pages.map(fieldsOf));
  });

  test("is read by the stacked skews model", async () => {
    const results = await extract(await trained(jobCorpus(), { method: "skews" }), pages);
    expect(recordsOf(results)).toMatchObject(
      pages.map(fieldsOf).map(({ company, location, date_posted }) => ({ company, location, date_posted })),
    );
  });
});

describe("the main record", () => {
  const OTHER =
    '<h3>Night Porter</h3><div class="row"><span class="label">Company</span> <span class="value">Elsewhere Group</span></div><div class="row"><span class="label">Location</span> <span class="value">Reno, NV</span></div>';
  test.each([
    [
      "an advert before it",
      (body) => body.replace('<div class="page">', `<aside class="sponsored">${OTHER}</aside>$&`),
    ],
    [
      "related items with its own labels",
      (body) => body.replace("<h2>More jobs</h2>", `$&${`<div class="card">${OTHER}</div>`.repeat(3)}`),
    ],
    ["hidden text", (body) => body.replace('<section class="panel">', `$&<div style="display: none">${OTHER}</div>`)],
    [
      "a struck salary",
      (body) => body.replace("Salary</span> ", '$&<del class="value">$$11,000 – $$12,000 a year</del> '),
    ],
  ])("is told from %s", async (_, edit) => {
    const sample = jobPage(UNSEEN_SITE, 3, { pay: { min: 45, max: 55 } });
    expect(await recordOf(jobs(), edited(sample, edit))).toEqual(fieldsOf(sample));
  });
});

describe.each([
  [
    "a redesign that inserts a row",
    (body) =>
      body
        .replace(
          /<dt>Location|<tr><td><b>Location|<li><strong>Arbeitsort/,
          (next) =>
            ({
              "<d": "<dt>Team</dt><dd>Northern Sales</dd>",
              "<t": "<tr><td><b>Team:</b></td><td>Northern Sales</td></tr>",
              "<l": "<li><strong>Team:</strong> Vertrieb Nord</li>",
            })[next.slice(0, 2)] + next,
        )
        .replace(/<\/h1>/, "$&<div>Be the first to apply</div>"),
  ],
  [
    "a redesign that adds wrappers",
    (body) =>
      body
        .replace("<body>", "$&<div><section>")
        .replace("</body>", "</section></div>$&")
        .replace(/<h1.*?<\/h1>/, "<div>$&</div>"),
  ],
  [
    "a redesign that renames classes",
    (body) =>
      body.replace(/(class|id)="([^"]*)"/g, (_, name, value) => `${name}="x${Buffer.from(value).toString("hex")}"`),
  ],
])("%s", (_, edit) => {
  test.each(CORPUS_SITES)("does not change the records of %s", async (site) => {
    const samples = jobPages(site, 5, 200).map((sample) => edited(sample, edit));
    expect(recordsOf(await extract(await jobs(), samples, { each: true }))).toEqual(samples.map(fieldsOf));
  });
});

describe.each([
  [
    "a block page",
    "Just a moment...",
    "<h1>Checking your browser</h1><p>Verify you are human to continue.</p><p>Request ID: 8c1f2a7790</p>",
  ],
  ["a refusal", "403 Forbidden", "<h1>Access Denied</h1><p>You do not have permission to view this page.</p>"],
  ["a 404 page", "Page not found", "<h1>Page not found</h1><p>Sorry, we could not find what you were looking for.</p>"],
  [
    "a German 404 page",
    "Seite nicht gefunden",
    "<h1>Seite nicht gefunden</h1><p>Diese Seite gibt es leider nicht.</p>",
  ],
  [
    "a login wall",
    "Sign in",
    '<h1>Sign in to continue</h1><form><label>Email</label><input><label>Password</label><input type="password"></form>',
  ],
  [
    "a recipe",
    "Lemon Tart",
    "<h1>Lemon Tart</h1><p>By Clara Mockford, March 3, 2026</p><h2>Ingredients</h2><ul><li>3 lemons<li>200 g flour<li>4 eggs</ul><h2>Method</h2><p>Bake the crust for 20 minutes, fill it and chill.</p>",
  ],
])("%s is no record", (_, title, main) => {
  const bare = `<html><head><title>${title}</title></head><body>${main}</body></html>`;
  const framed = edited(jobPage("vacancylist.example", 1), (body) =>
    body.replace(/<main>.*<\/main>/s, `<main>${main}</main>`).replace(/<title>[^|]*/, `<title>${title} `),
  );
  test.each([
    ["from an unknown site", [{ body: bare }]],
    ["in a known site's frame", [framed]],
    ["four times in a request", times(4, () => ({ body: bare, source: UNSEEN_SITE }))],
  ])("%s", async (_, documents) => {
    for (const { status, record } of await extract(await jobs(), documents)) {
      expect({ status, values: Object.values(record).filter((value) => value !== null) }).toEqual({
        status: "no_record",
        values: [],
      });
    }
  });
});

describe("a sender never seen", () => {
  test.each([
    ["one leg", { legs: 1 }],
    ["three legs", { legs: 3 }],
    ["a cancellation", { kind: "cancellation" }],
    ["an addressee who does not fly", { addressee: "Greta Payerson" }],
  ])("is read from its one mail: %s", async (_, options) => {
    const sample = flightMail(UNSEEN_AIRLINE, 5, options);
    expect(await readOne(flights(), { body: sample.body })).toMatchObject({
      method: "single",
      source: UNSEEN_AIRLINE,
      record: fieldsOf(sample),
    });
  });

  test("has its cluster decide on a name and an airport that no dictionary holds", async () => {
    const odd = flightMail(UNSEEN_AIRLINE, 9, { passengers: ["Xqoltan Vrzybek"], airports: ["HEL", "QZX", "DUB"] });
    const mails = [...times(7, (at) => flightMail(UNSEEN_AIRLINE, at)), odd];
    expect(recordsOf(await extract(await flights(), mails))).toEqual(mails.map(fieldsOf));
  });
});

test("an unlabelled template gets rules from Γ documents on", async () => {
  const unlabelled = pages.map((sample) => ({ ...sample, label: undefined }));
  const corpus = corpusOf("jobs", JOB_SCHEMA, [...CORPUS_SITES.flatMap((site) => jobPages(site, 4)), ...unlabelled]);
  const hasRules = async (minSamples) =>
    (await train({ ...corpus, settings: { minSamples } }, { method: "logistic" })).model.sources.some(
      ({ name }) => name === UNSEEN_SITE,
    );
  expect([await hasRules(pages.length), await hasRules(pages.length + 1)]).toEqual([true, false]);
});

test("a domain that is left out of the prior is in nothing that is learnt", async () => {
  const corpus = jobCorpus({ pages: 3, sites: CORPUS_SITES.slice(0, 2) });
  const other = corpusOf(
    "flights",
    FLIGHT_SCHEMA,
    ["puffinair.example", UNSEEN_AIRLINE].flatMap((airline) => times(2, (at) => flightMail(airline, at))),
  );
  const changed = jobCorpus({ pages: 3, sites: CORPUS_SITES.slice(2, 4) });
  const [one, another] = [await buildPrior([corpus, other]), await buildPrior([changed, other])];
  expect(one.without.jobs).toEqual(another.without.jobs);
  expect(one.general).not.toEqual(another.general);
});

describe("evaluation", () => {
  const corpus = () => jobCorpus({ pages: 6, sites: CORPUS_SITES.slice(0, 3) });

  test("scores by source and by column", async () => {
    const { overall, bySource, byColumn } = await evaluate(corpus(), { method: "skews" });
    expect(Object.keys(bySource).sort()).toEqual(CORPUS_SITES.slice(0, 3).sort());
    expect(Object.keys(byColumn).sort()).toEqual(Object.keys(JOB_SCHEMA.properties).sort());
    expect(overall.top3).toBeGreaterThanOrEqual(overall.recall);
  });

  test("holds out each source: a column that one source alone teaches is never found there", async () => {
    const samples = CORPUS_SITES.slice(0, 3).flatMap((site, at) =>
      jobPages(site, 5).map((sample) => {
        const { location, company } = fieldsOf(sample);
        return { ...sample, label: { fields: at ? { location } : { location, zq: company } } };
      }),
    );
    const schema = objectOf({ location: JOB_SCHEMA.properties.location, zq: STRING });
    const found = async (suite) => (await evaluate(corpusOf("jobs", schema, samples), { suite })).byColumn.zq.recall;
    expect({ seen: await found("seen"), unseen: await found("unseen") }).toEqual({ seen: 1, unseen: 0 });
  });

  test("counts a wrong answer against its column alone", async () => {
    const samples = jobPages("noticeboard.example", 7);
    samples[6].label.fields.company = "Someone Else";
    const { byColumn } = await evaluate(corpusOf("jobs", JOB_SCHEMA, samples), { suite: "seen", labelled: 3 });
    expect(byColumn.company).toMatchObject({ accuracy: 0.75, precision: 0.75, recall: 0.75, f1: 0.75 });
    expect(byColumn.title.f1).toBe(1);
  });

  test("refuses to hold out the only source", async () => {
    await expect(evaluate(jobCorpus({ sites: [UNSEEN_SITE] }))).rejects.toMatchObject({ code: "too_few_sources" });
  });
});
