import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { corpusFiles, writeFiles } from "../support/corpus-files.ts";
import { CORPUS_SITES, jobCorpus, jobPage, jobPages } from "../support/sites.ts";
import { gleaner } from "./gleaner.ts";
import { scratchFolders } from "./scratch.ts";

const scratch = scratchFolders();
const smallCorpus = () => corpusFiles(jobCorpus({ pages: 4, sites: CORPUS_SITES.slice(0, 3) }));

test("train reports a label that is not on its page, and goes on", async () => {
  const files = await smallCorpus();
  const { company } = jobPage("tablejobs.example", 1).label.fields;
  const labels = "tablejobs.example/labels.jsonl";
  const folder = await scratch({
    ...files,
    [labels]: `${String(files[labels]).replace(company, `${company} Holdings`)}{oops`,
  });
  const { status, stderr } = gleaner(["train", folder, "--out", join(folder, "model")]);
  expect(stderr).toContain(`${labels}:5: The line is not valid JSON`);
  expect(stderr).toContain(`${folder}/tablejobs.example/1.html: `);
  expect(stderr).toContain(`column: "company"\n  value: "${company} Holdings"\n  nearest text: "${company}"`);
  expect(status).toBe(0);
});

test("init starts a folder that trains once a spreadsheet's rows are added, and overwrites nothing", async () => {
  const folder = join(await scratch(), "shops");
  expect(gleaner(["init", folder]).status).toBe(0);
  const shopPage = (title: string, price: string, day: string) =>
    `<h1>${title}</h1><p>Price: <b>$${price}</b></p><p>Added <i>March ${day}, 2026</i></p>`;
  await writeFiles(join(folder, "example.com"), {
    "1.html": shopPage("Oak desk", "1,299.50", "29"),
    "2.html": shopPage("Tall lamp", "45.00", "4"),
  });
  const labels = join(folder, "example.com/labels.csv");
  await appendFile(labels, '1.html,OAK  DESK,"1.299,5",29.03.2026,null\n2.html,Tall lamp,45,3/4/2026,null\n');
  const model = join(folder, "model");
  expect(gleaner(["train", folder, "--out", model])).toMatchObject({ status: 0, stderr: "" });
  const [{ record }] = gleaner(
    ["extract", "-m", model, "--source", "example.com"],
    shopPage("Red chair", "80.25", "7"),
  ).json();
  expect(record).toMatchObject({ title: "Red chair", price: 80.25, published: "2026-03-07" });
  expect(gleaner(["init", folder]).status).toBe(1);
  expect(await readFile(labels, "utf8")).toContain("Tall lamp");
});

describe("eval", () => {
  test("prints tables by source and by column", async () => {
    const { stdout } = gleaner(["eval", await scratch(await smallCorpus()), "--labelled", "3", "--no-embedded"]);
    for (const row of [...CORPUS_SITES.slice(0, 3), "title", "salary", "\\(overall\\)"]) {
      expect(stdout).toMatch(new RegExp(`${row} +(│ +(\\d+\\.\\d|-) +){5}│`));
    }
  });

  test("scores known sources", () => {
    const [{ overall }] = gleaner(["eval", "examples/jobs", "--known", "--labelled", "4", "--json"]).json();
    expect(overall.f1).toBeGreaterThan(0.9);
  });

  test("gives the nine rows of the ablation", async () => {
    const [{ ablation }] = gleaner(["eval", await scratch(await smallCorpus()), "--ablation", "--json"]).json();
    expect(Object.keys(ablation)).toHaveLength(9);
    expect(ablation.all).not.toEqual(ablation["only types"]);
  });

  test("scores SWDE's layout page by page, where any true value is a hit", async () => {
    const files = {};
    for (const [site, source] of CORPUS_SITES.slice(0, 3).entries()) {
      const lines = jobPages(source, 8).map(({ body, label }, index) => {
        files[`webpages/job/job-site${site}(8)/000${index}.htm`] = body;
        // The last two pages are not trained on. One gets a second true value, and one a value that is not there.
        const values = index === 7 ? ["Elsewhere"] : index === 6 ? ["Other", label.fields.title] : [label.fields.title];
        return [`000${index}`, values.length, ...values].join("\t");
      });
      files[`groundtruth/job/job-site${site}-title.txt`] = [
        `\ufeffjob\tsite${site}\ttitle`,
        "8\t8\t9\t9",
        ...lines,
      ].join("\r\n");
    }
    const [report] = gleaner(["eval", join(await scratch(files), "webpages/job"), "--seeds", "2", "--json"]).json();
    expect(Object.keys(report.verticals.job.bySource)).toEqual(["site0", "site1", "site2"]);
    expect(report.overall).toEqual({ precision: 7 / 8, recall: 7 / 8, f1: 7 / 8 });
  });
});

test("clusters shows each sender's templates, their tables and the coverage", () => {
  const [{ clusters }] = gleaner(["clusters", "examples/flights", "--json"]).json();
  expect(clusters.flatMap(({ documents }) => documents)).toHaveLength(30);
  expect(new Set(clusters.map(({ source }) => source)).size).toBe(5);
  const { stdout } = gleaner(["clusters", "examples/flights/puffinair.example", "--min-samples", "2"]);
  expect(stdout).toMatch(/^puffinair.example, template .*XPath +│ pattern.*Γ +│ clusters/s);
});
