import { encodeModel, train } from "../../index.ts";
import { readCorpusFolder } from "../corpus-folder.ts";
import { type LearningOptions, loadGeneral, saveModel } from "../models.ts";
import { mapOnCores } from "../pool/cores.ts";
import { withProgress } from "../progress.ts";
import { plural, print, reportProblems } from "../terminal.ts";

export async function run(path: string, options: LearningOptions & { out: string }): Promise<void> {
  const { out, method } = options;
  const corpus = await readCorpusFolder(path);
  const general = await loadGeneral(options);
  const map = mapOnCores(options);
  const { model, problems } = await withProgress((onProgress) => train(corpus, { general, method, map, onProgress }));
  reportProblems(path, problems);
  const bytes = encodeModel(model);
  await saveModel(out, bytes);
  const documents = corpus.sources.flatMap((source) => source.documents);
  const labelled = documents.filter((document) => document.label).length;
  await print(
    `Wrote ${out} (${Math.ceil(bytes.length / 1024)} KB) from ${plural(corpus.sources.length, "source")} and ` +
      `${plural(documents.length, "document")}, ${labelled} labelled.`,
  );
}
