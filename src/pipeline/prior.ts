import { FEATURE_NAMES } from "../model/features/compare.ts";
import type { SourceSummary } from "../model/summary.ts";
import type { Prior } from "../model/training-rows.ts";
import { joinRows, ROW, trainingRowsOf } from "../model/training-rows.ts";
import { sharedVocabulary } from "../model/vocabulary.ts";
import type { Corpus, Progress } from "../schema/corpus.ts";
import { compareText, groupBy, spread } from "../util/collections.ts";
import { studyCorpus } from "./train.ts";

const MAX_ROWS = 5000;
/** Users label a handful of sources, so a corpus with dozens is taken as several such handfuls. */
const SOURCES_TOGETHER = 13;

/** Training rows from whole corpora. A domain's rows depend on that domain alone, so leaving one out is exact. */
export async function buildPrior(corpora: Corpus[], { onProgress }: { onProgress?: Progress } = {}): Promise<Prior> {
  const prior: Prior = [];
  for (const [domain, ofDomain] of groupBy(
    corpora.toSorted((a, b) => compareText(a.name, b.name)),
    ({ name }) => name,
  )) {
    const parts: Uint8Array[] = [];
    const vocabularies = new Map<string, number[]>();
    for (const corpus of ofDomain) {
      const { schema, studies } = await studyCorpus(corpus, { onProgress, withoutRules: true });
      const summaries = studies.flatMap(({ summary }): SourceSummary[] => (summary ? [summary] : []));
      const groups = Math.ceil(summaries.length / SOURCES_TOGETHER);
      for (const group of groupBy(summaries, (summary) => summaries.indexOf(summary) % groups).values())
        parts.push(trainingRowsOf(schema, group, true));
      for (const { name, vocabulary } of summaries) vocabularies.set(name, vocabulary);
    }
    const all = joinRows(parts);
    const rows = Array.from({ length: all.length / ROW }, (_, row) => all.subarray(row * ROW, (row + 1) * ROW));
    prior.push({
      domain,
      features: FEATURE_NAMES,
      rows: joinRows(spread(rows, MAX_ROWS)),
      vocabulary: sharedVocabulary([...vocabularies.values()]),
    });
  }
  return prior;
}
