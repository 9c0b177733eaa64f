import { readdirSync } from "node:fs";
import { pack, unpack } from "msgpackr";
import { describe, expect, test } from "vitest";
import { decodeModel, decodePrior, decodeRules, encodeModel, encodeRules } from "../../src/index.ts";
import { openFile, sealFile } from "../../src/model/file/envelope.ts";
import { shippedGeneral } from "../../src/model/general.ts";
import {
  fieldsOf,
  modelOf,
  objectOf,
  page,
  projectFile,
  readOne,
  recordOf,
  rowsOf,
  STRING,
  shared,
} from "../support/engine.ts";
import { flightMail, UNSEEN_AIRLINE } from "../support/flight-mails.ts";
import { JOB_SCHEMA, jobPage, jobPages, UNSEEN_SITE } from "../support/sites.ts";

const model = shared(() => modelOf(JOB_SCHEMA, jobPages(UNSEEN_SITE, 3)));

test("a model and its rules come back from their bytes", async () => {
  const original = await model();
  expect(decodeModel(encodeModel(original))).toEqual(original);
  expect(decodeRules(encodeRules(original.sources[0]))).toEqual(original.sources[0]);
});

test.each([
  ["an empty file", () => new Uint8Array(), "damaged_model"],
  ["text", () => Buffer.from("<html>Not found</html>"), "damaged_model"],
  ["other msgpack", () => pack({ hello: 1 }), "damaged_model"],
  ["half a file", (bytes) => bytes.slice(0, bytes.length >> 1), "damaged_model"],
  ["one changed bit", (bytes) => bytes.with(-20, bytes.at(-20) ^ 1), "damaged_model"],
  ["the prior", () => projectFile("models/prior.msgpack"), "damaged_model"],
  ["a newer format", (bytes) => pack({ ...unpack(bytes), version: 999 }), "newer_model"],
])("%s is refused", async (_, spoil, code) => {
  const bytes = spoil(encodeModel(await model()));
  expect(() => decodeModel(bytes)).toThrow(expect.objectContaining({ code }));
});

describe.each(["__proto__", "constructor", "a:b", "../up"])("the name %s", (name) => {
  const named = (value) => Object.fromEntries([[name, value]]);
  test.each([
    ["a column", STRING, (text) => text],
    ["rows and their cell", rowsOf(named(STRING)), (text) => [named(text)]],
  ])("serves for a source and for %s", async (_, column, valueFor) => {
    const item = (text) => ({ ...page(`<h1>${text}</h1><p>Made to last.</p>`, named(valueFor(text))), source: name });
    const learnt = await modelOf(objectOf(named(column)), [item("Oak table"), item("Wool rug")]);
    const { source, record, evidence } = await readOne(decodeModel(encodeModel(learnt)), item("Brass lamp"));
    expect(JSON.stringify(record)).toBe(JSON.stringify(named(valueFor("Brass lamp"))));
    expect([source, ...Object.keys(evidence)]).toEqual([name, name]);
    expect(Object.keys(Object.prototype)).toEqual([]);
  });
});

describe("shipped models", () => {
  const fileOf = (name) => projectFile(`models/${name}.msgpack`);

  const files = readdirSync(new URL("../../models", import.meta.url));

  test.each(files.flatMap((file) => /^(?!prior)(.+)\.msgpack$/.exec(file)?.[1] ?? []))(
    "%s loads and holds no source's rules",
    (name) => expect(decodeModel(fileOf(name))).toMatchObject({ name, sources: [] }),
  );

  test("take under 8 MB in all", () => {
    expect(files.reduce((total, file) => total + projectFile(`models/${file}`).length, 0)).toBeLessThan(8e6);
  });

  test("start from the general model that is bundled", () => {
    expect(decodePrior(fileOf("prior")).general).toEqual(shippedGeneral());
  });

  test("jobs reads the example page", async () => {
    const { title, company, location, date_posted } = fieldsOf(jobPage(UNSEEN_SITE, 1));
    const record = await recordOf(decodeModel(fileOf("jobs")), { body: projectFile("examples/pages/job.html") });
    expect(record).toMatchObject({ title, company, location, date_posted });
  });

  test("flights reads the example mail", async () => {
    const { confirmation_code, passengers, legs } = fieldsOf(flightMail(UNSEEN_AIRLINE, 1, { legs: 2 }));
    const record = await recordOf(decodeModel(fileOf("flights")), { body: projectFile("examples/mail/booking.eml") });
    expect(record).toMatchObject({ confirmation_code, passengers, legs });
  });

  test.each(["books", "restaurants", "homes", "recipes", "flights"])(
    "%s finds no record in a job's page",
    async (name) => {
      expect((await readOne(decodeModel(fileOf(name)), jobPage(UNSEEN_SITE, 1))).status).toBe("no_record");
    },
  );
});

describe("a model from a release with other features", () => {
  const stranger = jobPage(UNSEEN_SITE, 1);
  const shipped = () => decodeModel(projectFile("models/jobs.msgpack"));
  /** The shipped model, with its stored content changed. */
  const altered = (change) => {
    const content = openFile("model", encodeModel(shipped()), (stored) => stored);
    change(content);
    return decodeModel(sealFile("model", content));
  };
  const withGeneral = () =>
    readOne({ ...shipped(), classifier: { ...shipped().classifier, weights: shippedGeneral().fields } }, stranger);

  test.each([
    ["a feature that is gone", ({ classifier }) => classifier.weights.trees.features.splice(0, 1, "gone")],
    ["a classifier of another version", ({ classifier }) => Object.assign(classifier, { version: 0, weights: 0 })],
    ["a method that is gone", ({ classifier }) => Object.assign(classifier, { method: "gone" })],
  ])("with %s reads by the general classifier", async (_, change) => {
    const { record, evidence } = await readOne(altered(change), stranger);
    expect(record.title).toBe(fieldsOf(stranger).title);
    expect(evidence).toEqual((await withGeneral()).evidence);
  });

  test("keeps its profiles, whatever their order and whatever else they name", () => {
    const reversed = (named) =>
      Object.fromEntries([["gone", Object.values(named)[0]], ...Object.entries(named).reverse()]);
    const { profiles } = altered(({ profiles: { title } }) => {
      for (const part of ["bags", "indicative", "traits", "spreads"]) title[part] = reversed(title[part]);
    });
    expect(profiles).toEqual(shipped().profiles);
  });

  test("reads without a bag and a trait that it never had", async () => {
    const older = altered(({ profiles: { title } }) => {
      delete title.bags.shape;
      delete title.traits.commas;
      delete title.spreads.commas;
    });
    expect((await recordOf(older, stranger)).title).toBe(fieldsOf(stranger).title);
  });

  test("a prior that needs a feature which is gone is passed over", () => {
    const content = openFile("prior", projectFile("models/prior.msgpack"), (stored) => stored);
    content.general.fields.trees.features[0] = "gone";
    expect(decodePrior(sealFile("prior", content))).toBeUndefined();
  });
});
