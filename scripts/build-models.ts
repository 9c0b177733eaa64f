// Rebuilds models/ from a folder of corpora: npm run models -- <folder>
import { join } from "node:path";
import { program } from "commander";
import { readCorpusFolder } from "../src/cli/corpus-folder.ts";
import { exists, listFolder } from "../src/cli/files.ts";
import { domainOf, SHIPPED_FOLDER, saveModel } from "../src/cli/models.ts";
import { withProgress } from "../src/cli/progress.ts";
import { plural, print } from "../src/cli/terminal.ts";
import { buildPrior, decodePrior, encodeModel, encodePrior, train } from "../src/index.ts";
import type { Corpus } from "../src/schema/corpus.ts";

const SHIPPED_CORPORA = ["jobs", "books", "restaurants", "homes", "recipes", "flights-refilled"];
const MODEL_BYTES = 300_000;

program
  .name("npm run models --")
  .argument("<folder>", "holds one corpus folder for each domain")
  .option("--prior-only", "build the prior and leave the models as they are")
  .option("--out <folder>", "where to write", SHIPPED_FOLDER)
  .parse();

const folder = program.args[0]!;
const { priorOnly, out } = program.opts<{ priorOnly?: boolean; out: string }>();

const corpora = new Map<string, Corpus>();
for (const name of (await listFolder(folder)).folders) {
  if (!(await exists(join(folder, name, "schema.json")))) continue;
  corpora.set(name, { ...(await readCorpusFolder(join(folder, name))), name: domainOf(name) });
}
const wanted = priorOnly ? [] : SHIPPED_CORPORA;
const missing = wanted.filter((name) => !corpora.has(name));
if (corpora.size === 0 || missing.length)
  program.error(`${folder} lacks corpora: ${missing.join(", ") || "it has none"}.`);

const priorBytes = encodePrior(await withProgress((onProgress) => buildPrior([...corpora.values()], { onProgress })));
await print(`prior: ${priorBytes.length} bytes`);
const files = new Map([["prior", priorBytes]]);

// The models learn from the prior as it is stored, as a user's own do.
const prior = decodePrior(priorBytes);
for (const corpus of wanted.map((name) => corpora.get(name)!)) {
  const { model, problems } = await withProgress((onProgress) =>
    train(corpus, { prior, withoutRules: true, onProgress }),
  );
  const bytes = encodeModel(model);
  await print(`${corpus.name}: ${bytes.length} bytes, ${plural(problems.length, "problem")}`);
  if (bytes.length > MODEL_BYTES) program.error(`${corpus.name} passes ${MODEL_BYTES} bytes. Nothing was written.`);
  files.set(corpus.name, bytes);
}
for (const [name, bytes] of files) await saveModel(join(out, `${name}.msgpack`), bytes);
