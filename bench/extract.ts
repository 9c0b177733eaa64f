// Times extraction beside the bare parsers, in one run: npx node bench/extract.ts <corpus>…
import { readFile } from "node:fs/promises";
import { parseHTML } from "linkedom";
import PostalMime from "postal-mime";
import { readCorpusFolder } from "../src/cli/corpus-folder.ts";
import { sum } from "../src/collections.ts";
import { decodeText } from "../src/document/decode.ts";
import { readDocument } from "../src/document/read.ts";
import { decodePrior, extract, type InputDocument, train } from "../src/index.ts";

const LABELLED = 3;
const TIMED = 20;
const ROUNDS = 5;

const prior = decodePrior(await readFile(new URL("../models/prior.msgpack", import.meta.url)));

for (const folder of process.argv.length > 2 ? process.argv.slice(2) : ["examples/jobs", "examples/flights"]) {
  const corpus = await readCorpusFolder(folder);
  const sources = corpus.sources.map((source) => ({
    ...source,
    documents: source.documents.filter(({ label }) => label),
  }));
  const taught = sources.map((source) => ({ ...source, documents: source.documents.slice(0, LABELLED) }));
  const { model } = await train({ ...corpus, sources: taught }, { prior });
  const inputs: InputDocument[] = [];
  for (const { name, documents } of sources) {
    for (const { id, load } of documents.slice(LABELLED, LABELLED + TIMED))
      inputs.push({ id, source: name, body: await load() });
  }
  const isMail = inputs[0]!.id!.endsWith(".eml");
  const oneByOne = (read: (input: InputDocument) => unknown) => async () => {
    for (const input of inputs) await read(input);
  };
  const stranger = { ...model, sources: [] };
  const jobs = Object.entries({
    [isMail ? "postal-mime alone" : "linkedom alone"]: oneByOne((input) =>
      isMail ? PostalMime.parse(input.body) : parseHTML(decodeText(input)),
    ),
    "read into a tree": oneByOne((input) => readDocument(input)),
    "known template": oneByOne((input) => extract(model, [input])),
    "unknown source, aligned": () => extract(stranger, inputs),
    "unknown source, alone": oneByOne((input) => extract(stranger, [input])),
  });
  // The jobs take turns, so that a busy moment of the machine does not fall on one of them.
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, [, job]] of jobs.entries()) {
      const start = performance.now();
      await job();
      best[at] = Math.min(best[at]!, (performance.now() - start) / inputs.length);
    }
  }
  console.log(
    `${corpus.name}: ${inputs.length} documents of ${Math.round(sum(inputs, ({ body }) => body.length) / inputs.length / 1000)} KB on average`,
  );
  console.table(
    Object.fromEntries(
      jobs.map(([name], at) => [
        name,
        { ms: Number(best[at]!.toFixed(2)), "times the parser": Number((best[at]! / best[0]!).toFixed(2)) },
      ]),
    ),
  );
}
