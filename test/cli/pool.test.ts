import { join } from "node:path";
import { expect, test } from "vitest";
import { extractBatches } from "../../src/cli/batches.ts";
import { fileDocument } from "../../src/cli/corpus-folder.ts";
import { loadModel } from "../../src/cli/models.ts";
import { mapOnCores } from "../../src/cli/pool/cores.ts";
import { extractOnCores } from "../../src/cli/pool/reading.ts";
import { localReader } from "../../src/cli/reader.ts";
import { encodeModel, evaluate, GleanerError, train } from "../../src/index.ts";
import { studyOne } from "../../src/pipeline/train.ts";
import { CORPUS_SITES, jobCorpus, jobPages, UNSEEN_SITE } from "../support/sites.ts";

const map = mapOnCores({ cores: 2 });

function smallCorpus() {
  const corpus = jobCorpus({ pages: 3, sites: CORPUS_SITES.slice(0, 2) });
  const lost = fileDocument(join(import.meta.dirname, "lost.html"), "lost.html");
  corpus.sources[0].documents.push({ ...lost, label: { fields: {} } });
  return corpus;
}

test("training on threads gives the same bytes and problems", async () => {
  const [alone, pooled] = [await train(smallCorpus()), await train(smallCorpus(), { map })];
  expect(Buffer.compare(encodeModel(pooled.model), encodeModel(alone.model))).toBe(0);
  expect(alone.problems).toMatchObject([{ document: "lost.html" }]);
  expect(pooled.problems).toEqual(alone.problems);
});

test("evaluating on threads gives the same figures", async () => {
  expect(await evaluate(smallCorpus(), { map })).toEqual(await evaluate(smallCorpus()));
});

test("a batch on a thread is read by the rules that the batch before it taught", async () => {
  const model = await loadModel("jobs");
  async function* inputs() {
    yield { id: "lost", error: new GleanerError("unreadable_file", "It is lost.") };
    yield* jobPages(UNSEEN_SITE, 299).map(({ id, body, source }) => ({ id, body, source }));
  }
  const reading = { model: "jobs", models: new Map([["jobs", model]]), cores: 2 };
  const pooled = await Array.fromAsync(extractOnCores(localReader(model, {}), reading, inputs()));
  expect(pooled.map((batch) => batch[1].method)).toEqual(["aligned", "rules", "rules"]);
  const alone = await Array.fromAsync(extractBatches(localReader(model, {}), inputs()));
  expect(JSON.stringify(pooled)).toBe(JSON.stringify(alone));
});

test("a fault in a thread names its cause", async () => {
  const outcomes = Array.fromAsync(map(studyOne, null, smallCorpus().sources));
  await expect(outcomes).rejects.toThrow(/^A thread failed: Cannot destructure.*--cores 1/);
});

test("little work starts no thread", async () => {
  // No thread knows this step.
  const double = (_, n) => 2 * n;
  expect(await Array.fromAsync(mapOnCores({})(double, null, [1, 2, 3]))).toEqual([2, 4, 6]);
});
