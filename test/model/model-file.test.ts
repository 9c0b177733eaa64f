import { pack, unpack } from "msgpackr";
import { describe, expect, test } from "vitest";
import { decodeModel, decodeRules, encodeModel, encodeRules } from "../../src/index.ts";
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

  test.each(["jobs", "books", "restaurants", "homes", "recipes", "flights"])(
    "%s loads, is under 300 KB and holds no source's rules",
    (name) => {
      expect(fileOf(name).length).toBeLessThan(300_000);
      expect(decodeModel(fileOf(name))).toMatchObject({ name, sources: [] });
    },
  );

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
