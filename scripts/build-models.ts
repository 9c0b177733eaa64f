// Rebuilds models/ from a folder of corpora: npm run models -- <folder>

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { toBase64 } from "@exodus/bytes/base64.js";
import { program } from "commander";
import { dequal } from "dequal";
import { readCorpusFolder } from "../src/cli/corpus-folder.ts";
import { exists, listFolder } from "../src/cli/files.ts";
import { SHIPPED_FOLDER, saveModel } from "../src/cli/models.ts";
import { mapOnCores } from "../src/cli/pool/cores.ts";
import { withProgress } from "../src/cli/progress.ts";
import { plural, print } from "../src/cli/terminal.ts";
import { buildPrior, decodePrior, encodeModel, encodePrior, train } from "../src/index.ts";
import { sealFile } from "../src/model/file/envelope.ts";
import type { Corpus } from "../src/schema/corpus.ts";
import { maxBy, sum } from "../src/util/collections.ts";
import { withGeneratedMail } from "./mail-corpora.ts";

const SHIPPED = [
  "articles",
  "products",
  "categories",
  "threads",
  "jobs",
  "books",
  "restaurants",
  "homes",
  "recipes",
  "flights",
  "shipments",
  "receipts",
];
const TOTAL_BYTES = 8_000_000;

program
  .name("npm run models --")
  .argument("<folder>", "holds one corpus folder for each domain")
  .option("--prior-only", "build the general model and leave the domains' models as they are")
  .option("--out <folder>", "where to write", SHIPPED_FOLDER)
  .option("--cores <n>", "how many to use", Number, availableParallelism())
  .parse();

const folder = program.args[0]!;
const { priorOnly, out, cores } = program.opts<{ priorOnly?: boolean; out: string; cores: number }>();

const found: Corpus[] = [];
for (const name of (await listFolder(folder)).folders) {
  if (!(await exists(join(folder, name, "schema.json")))) continue;
  const corpus = await readCorpusFolder(join(folder, name));
  // Corpora with one schema are one domain, named after the first.
  found.push({ ...corpus, name: found.find(({ schema }) => dequal(schema, corpus.schema))?.name ?? name });
}
const corpora = withGeneratedMail(found);
const largestOf = (domain: string) =>
  maxBy(
    corpora.filter(({ name }) => name === domain),
    ({ sources }) => sum(sources, ({ documents }) => documents.length),
  ) ?? program.error(`${folder} has no corpus named ${domain}.`);
const wanted = priorOnly ? [] : SHIPPED.map(largestOf);

const map = mapOnCores({ cores });
const prior = encodePrior(await withProgress((onProgress) => buildPrior(corpora, onProgress, map)));
// The models start from the general model as it is stored, as a user's own do.
const { general } = decodePrior(prior)!;
const files = new Map([
  ["prior.msgpack", prior],
  ["general.json", Buffer.from(`"${toBase64(sealFile("general", general))}"\n`)],
]);
for (const corpus of wanted) {
  const { model, problems } = await withProgress((onProgress) =>
    train(corpus, { general, withoutRules: true, map, onProgress }),
  );
  await print(`${corpus.name}: ${plural(problems.length, "problem")}`);
  files.set(`${corpus.name}.msgpack`, encodeModel(model));
}
const total = sum([...files.values()], ({ length }) => length);
if (total > TOTAL_BYTES) program.error(`The models take ${total} bytes, over ${TOTAL_BYTES}. Nothing was written.`);
for (const [name, bytes] of files) {
  await saveModel(join(out, name), bytes);
  await print(`${name}: ${bytes.length} bytes`);
}
