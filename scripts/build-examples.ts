// Writes the documents in examples/ from the generators that the tests use: npm run examples
import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { corpusFiles, writeFiles } from "../test/support/corpus-files.ts";
import { flightCorpus, flightMail, UNSEEN_AIRLINE } from "../test/support/flight-mails.ts";
import { jobCorpus, jobPages, UNSEEN_SITE } from "../test/support/sites.ts";

const root = join(import.meta.dirname, "..");
const pages = jobPages(UNSEEN_SITE, 5).map(({ body }, index) => [index ? `job-${index + 1}.html` : "job.html", body]);
const folders = {
  jobs: await corpusFiles(jobCorpus()),
  flights: await corpusFiles(flightCorpus()),
  pages: Object.fromEntries(pages),
  mail: { "booking.eml": flightMail(UNSEEN_AIRLINE, 1, { legs: 2 }).body },
};

for (const [name, files] of Object.entries(folders)) {
  const folder = join(root, "examples", name);
  await rm(folder, { recursive: true, force: true });
  await writeFiles(folder, files);
}
const biome = join(root, "node_modules/@biomejs/biome/bin/biome");
execFileSync(process.execPath, [biome, "format", "--write", "examples/jobs", "examples/flights"], { cwd: root });
