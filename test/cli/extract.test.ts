import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { flightMail } from "../support/flight-mails.ts";
import { jobPage, jobPages, UNSEEN_SITE } from "../support/sites.ts";
import { gleaner } from "./gleaner.ts";
import { scratchFolders } from "./scratch.ts";

const scratch = scratchFolders();
const page = jobPage("vacancylist.example", 50);
let folder: string;
let model: string;
const extract = (args: string[], input?: string | Uint8Array) => gleaner(["extract", "--model", model, ...args], input);

beforeAll(async () => {
  folder = await scratch({
    "é 1.html": page.body,
    "2.html.gz": gzipSync(page.body),
    "empty.html": "",
    "bad.msgpack": "no",
  });
  model = join(folder, "new/jobs.msgpack");
  const { status, stdout, stderr } = gleaner(["train", "examples/jobs", "--out", model]);
  expect(status, stderr).toBe(0);
  expect(stdout).toContain("5 sources and 43 documents, 40 labelled");
});

describe("extract", () => {
  test("prints a line for each document, in order, and goes on after a bad one", () => {
    const paths = ["é 1.html", "gone.html", "empty.html", "2.html.gz"].map((name) => join(folder, name));
    const { status, stderr, json } = extract(paths);
    expect(json()).toMatchObject([
      { id: paths[0], status: "ok", method: "rules", record: page.label.fields },
      { id: paths[1], status: "error", error: { code: "unreadable_file" }, record: { title: null } },
      { id: paths[2], status: "error", error: { code: "empty_document" } },
      { id: paths[3], status: "ok", record: page.label.fields },
    ]);
    expect(stderr).toContain("2 of 4 documents could not be read");
    expect(status).toBe(0);
    expect(extract(["--strict", ...paths]).status).toBe(1);
  });

  test("aligns a folder of pages from a new site, unless told to read each alone", () => {
    const titles = jobPages(UNSEEN_SITE, 5).map(({ label }) => label.fields.title);
    const results = extract(["examples/pages"]).json();
    expect(results.map(({ method }) => method)).toEqual(Array(5).fill("aligned"));
    expect(results.map(({ record }) => record.title).sort()).toEqual(titles.sort());
    expect(
      extract(["--each", "examples/pages"])
        .json()
        .map(({ method }) => method),
    ).toEqual(Array(5).fill("single"));
  });

  test("reads standard input, and finds the source's rules by --url", () => {
    const body = gzipSync(page.body.replace(/<link[^>]*>/, ""));
    expect(extract(["--url", page.label.url], body).json()).toMatchObject([
      { id: "-", method: "rules", record: page.label.fields },
    ]);
  });

  test("writes CSV", () => {
    const rows = parse(extract(["--format", "csv", "--source", page.source], page.body).stdout, {
      columns: true,
      bom: true,
    });
    expect(rows).toMatchObject([{ status: "ok", source: page.source, title: page.label.fields.title }]);
  });

  test("--stream answers every line, and learns a new site's rules as its pages come", () => {
    const pages = jobPages(UNSEEN_SITE, 45);
    const lines = pages.map(({ id, body }) => JSON.stringify({ id, body }));
    const batch = JSON.stringify({ documents: [{ body: btoa("<p>"), encoding: "base64" }, { body: page.body }] });
    const [bad, { results }, ...rest] = extract(["--stream"], ["{oops", "", batch, ...lines].join("\n")).json();
    expect(bad).toMatchObject({ status: "error", error: { code: "invalid_request" } });
    expect(results).toMatchObject([{}, { record: page.label.fields }]);
    expect(rest.map(({ id }) => id)).toEqual(pages.map(({ id }) => id));
    expect(rest[0].method).toBe("single");
    expect(rest.at(-1)).toMatchObject({ method: "rules", record: { title: pages.at(-1).label.fields.title } });
  });

  test("--stream ends a line only at a line break, and refuses one that is not UTF-8", () => {
    const input = Buffer.concat([Buffer.from('{"body": "a\u2028b"}\n'), Buffer.from('{"body": "é"}', "latin1")]);
    const errors = extract(["--stream"], input).json();
    expect(errors.map(({ error }) => error?.message)).toEqual([undefined, "The line is not UTF-8."]);
  });

  test("finds a shipped model by its name", () => {
    const [result] = gleaner(["extract", "--model", "jobs", "examples/pages/job.html"]).json();
    expect(result.record.title).toBe(jobPage(UNSEEN_SITE, 1).label.fields.title);
  });

  test("reads an mbox, with a forwarded mail in it", () => {
    const flights = join(folder, "flights.msgpack");
    gleaner(["train", "examples/flights", "--out", flights, "--method", "skews"]);
    const [first, second] = [flightMail("puffinair.example", 50), flightMail("wolkenflug.example", 51)];
    const forwarded = `From: anna@example.com\nSubject: Fwd: trip\nContent-Type: message/rfc822\n\n${second.body}`;
    const mbox = [first.body, forwarded].map((mail) => `From - Mon Dec 14 09:00:00 2026\n${mail}\n`).join("");
    expect(gleaner(["extract", "--model", flights], mbox).json()).toMatchObject([
      { id: "-#1", source: first.source, record: first.label.fields },
      { id: "-#2", source: second.source, record: second.label.fields },
    ]);
  });
});

test("explain shows each column's candidates", () => {
  const { stdout } = gleaner(["explain", "--model", model, "examples/pages/job.html"]);
  expect(stdout).toMatch(/\ntitle: .*\n {2}\d\.\d\d {2}"Dental Nurse"\n +at \S+\n +because: \S/);
});

test("training twice gives the same bytes", () => {
  gleaner(["train", "examples/jobs/", "--out", `${model}2`, "--exclude-prior", "no-such-domain"]);
  expect(readFileSync(`${model}2`).equals(readFileSync(model))).toBe(true);
});

test.each([
  [() => ["extract", "--model", model, "gone.html"], 1, /Cannot read gone.html: no such file/],
  [() => ["extract", "--model", "cheeses", "x"], 1, /no model file "cheeses". Shipped models:/],
  [() => ["extract", "--model", join(folder, "bad.msgpack"), "x"], 1, /bad.msgpack: /],
  [() => ["train", "examples/pages", "--out", model], 1, /has no schema.json/],
  [() => ["extract", "--endpoint", "http://127.0.0.1:1", "x"], 1, /give --model/],
  [() => ["extract", "--model", model, "--format", "xml"], 2, /json, table, csv/],
  [() => ["eval", "examples/jobs", "--labelled", "few"], 2, /whole number/],
  [() => ["extrct"], 2, /Did you mean extract/],
])("a mistake gets its exit code and a message without a stack: %#", (args, code, message) => {
  const { status, stderr } = gleaner(args());
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n +at /);
  expect(status).toBe(code);
});
