// Rebuilds models/ from a folder of corpora: npm run models -- <folder>

import { join } from "node:path";
import { toBase64 } from "@exodus/bytes/base64.js";
import { program } from "commander";
import { dequal } from "dequal";
import { readCorpusFolder } from "../src/cli/corpus-folder.ts";
import { exists, listFolder } from "../src/cli/files.ts";
import { SHIPPED_FOLDER, saveModel } from "../src/cli/models.ts";
import { withProgress } from "../src/cli/progress.ts";
import { plural, print } from "../src/cli/terminal.ts";
import { buildPrior, decodePrior, encodeModel, encodePrior, parseSchema, train } from "../src/index.ts";
import { sealFile } from "../src/model/file/envelope.ts";
import { fitClassifier } from "../src/model/fit.ts";
import type { Corpus } from "../src/schema/corpus.ts";
import { maxBy, sum } from "../src/util/collections.ts";

const SHIPPED = ["jobs", "books", "restaurants", "homes", "recipes", "flights"];
const MODEL_BYTES = 300_000;

program
  .name("npm run models --")
  .argument("<folder>", "holds one corpus folder for each domain")
  .option("--prior-only", "build the prior and leave the models as they are")
  .option("--out <folder>", "where to write", SHIPPED_FOLDER)
  .parse();

const folder = program.args[0]!;
const { priorOnly, out } = program.opts<{ priorOnly?: boolean; out: string }>();

const corpora: Corpus[] = [];
for (const name of (await listFolder(folder)).folders) {
  if (!(await exists(join(folder, name, "schema.json")))) continue;
  const corpus = await readCorpusFolder(join(folder, name));
  // Corpora with one schema are one domain, named after the first.
  corpora.push({ ...corpus, name: corpora.find(({ schema }) => dequal(schema, corpus.schema))?.name ?? name });
}
const largestOf = (domain: string) =>
  maxBy(
    corpora.filter(({ name }) => name === domain),
    ({ sources }) => sum(sources, ({ documents }) => documents.length),
  ) ?? program.error(`${folder} has no corpus named ${domain}.`);
const wanted = priorOnly ? [] : SHIPPED.map(largestOf);

const priorBytes = encodePrior(await withProgress((onProgress) => buildPrior(corpora, { onProgress })));
await print(`prior: ${priorBytes.length} bytes`);
const files = new Map([["prior", priorBytes]]);

// The models learn from the prior as it is stored, as a user's own do.
const prior = decodePrior(priorBytes);
for (const corpus of wanted) {
  const { model, problems } = await withProgress((onProgress) =>
    train(corpus, { prior, withoutRules: true, onProgress }),
  );
  const bytes = encodeModel(model);
  await print(`${corpus.name}: ${bytes.length} bytes, ${plural(problems.length, "problem")}`);
  if (bytes.length > MODEL_BYTES) program.error(`${corpus.name} passes ${MODEL_BYTES} bytes. Nothing was written.`);
  files.set(corpus.name, bytes);
}
const general = fitClassifier({ schema: parseSchema(corpora[0]!.schema), summaries: [], prior });
await saveModel(join(out, "general.json"), Buffer.from(`"${toBase64(sealFile("classifier", general))}"\n`));
for (const [name, bytes] of files) await saveModel(join(out, `${name}.msgpack`), bytes);
