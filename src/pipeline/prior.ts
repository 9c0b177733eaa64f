// Learns the general model from whole corpora, and once more without each domain, so that leaving one out is exact.

import { answersIn, UNCALIBRATED } from "../model/classifiers/boosted.ts";
import type { RankerWeights } from "../model/classifiers/ranker.ts";
import { fitRanker, openRanker } from "../model/classifiers/ranker.ts";
import { likenessOf } from "../model/features/compare.ts";
import type { General, Prior } from "../model/general.ts";
import { joinTables } from "../model/learning/boosting.ts";
import { fitLogisticRegression } from "../model/learning/calibration.ts";
import type { BlockModel, BlockSample } from "../model/long-text/block-model.ts";
import { fitBlockModel } from "../model/long-text/block-model.ts";
import { conceptOf } from "../model/meaning/meaning.ts";
import { commonWords, sharedWords } from "../model/topic.ts";
import type { FieldTable } from "../model/training-rows.ts";
import { joinFieldTables, tableOf } from "../model/training-rows.ts";
import { CALIBRATION_PULL, CORPUS_WEIGHT, GENERAL_TREES } from "../model/tuning.ts";
import type { Corpus, CorpusSource, Progress } from "../schema/corpus.ts";
import { parseSchema } from "../schema/parse.ts";
import { parseSettings } from "../schema/settings.ts";
import { compareText, entry, spread, sum, topBy } from "../util/collections.ts";
import { freelyLabelled } from "./free-labels.ts";
import { type Posed, posedApart, posedTogether, type Studied } from "./posing.ts";
import { type Mapper, runStage } from "./steps.ts";
import { studySource } from "./study.ts";

/** One way of reading a corpus. */
interface Reading {
  kind: "embedded" | "plain" | "free";
  sources: Studied[];
}

/** What one way of reading a corpus teaches. */
export interface CorpusRows {
  domain: string;
  /** Set for columns that the pages label by themselves. */
  isFree: boolean;
  table: FieldTable;
  blocks: BlockSample[];
  /** The words that its sources share. */
  words: number[];
}

/** The most sources of a corpus that are read: with embedded data, without, and for their free labels. */
const SOURCES = { embedded: 600, plain: 40, free: 100 };
const DOCUMENTS = { labelled: 5, all: 24 };
const MINING = { sources: 150, trees: { ...GENERAL_TREES, trees: 25, rate: 0.25 } };
const NO_BLOCK_MODEL: BlockModel = { trees: { features: [], nodes: [] }, words: [] };

export async function buildPrior(corpora: Corpus[], onProgress?: Progress, map?: Mapper): Promise<Prior> {
  const options = { onProgress, map };
  const parts = (await runStage("Reading corpora", learnFromCorpus, undefined, corpora, options)).flat();
  const rankers = await runStage("Leaving out domains", rankerWithout, parts, omissionsOf(parts), options);
  return assemblePrior(parts, rankers);
}

export const learnFromCorpus = async (_: undefined, corpus: Corpus): Promise<CorpusRows[]> =>
  (await readingsOf(corpus)).map((reading) => rowsOf(corpus.name, reading));

const domainsOf = (parts: CorpusRows[]) => [...new Set(parts.map(({ domain }) => domain))].sort(compareText);

/** The domains that each ranker does without: none, either half of them, and each alone. */
export function omissionsOf(parts: CorpusRows[]): string[][] {
  const domains = domainsOf(parts);
  const halves = [0, 1].map((half) => domains.filter((_, at) => at % 2 === half));
  return [[], ...halves, ...domains.map((domain) => [domain])];
}

/** A corpus is read with its embedded data and without, since pages come both ways. */
export async function readingsOf(corpus: Corpus): Promise<Reading[]> {
  const [schema, settings] = [parseSchema(corpus.schema), parseSettings(corpus.settings)];
  const sources = corpus.sources.toSorted((a, b) => compareText(a.name, b.name));
  const readings: Reading[] = [];
  for (const kind of ["embedded", "plain"] as const) {
    const studied: Studied[] = [];
    for (const source of spread(sources, SOURCES[kind])) {
      const { summary } = await studySource(schema, settings, withFewLabels(source), { embedded: kind === "embedded" });
      if (summary) studied.push({ schema, summary });
    }
    readings.push({ kind, sources: studied });
    // Without embedded data to leave out, a second reading would give the same.
    if (!studied.some(({ summary }) => summary.nature.types.length)) break;
  }
  const free: Studied[] = [];
  for (const [at, source] of spread(sources, SOURCES.free).entries()) {
    const others = free.slice(-4).flatMap((each) => each.schema.columns.filter((column) => !conceptOf(column)));
    const labelled = await freelyLabelled(
      source,
      schema,
      others.map(({ name }) => name),
    );
    const study =
      labelled && (await studySource(labelled.schema, settings, labelled.source, { embedded: at % 3 === 0 }));
    if (study?.summary) free.push({ schema: labelled!.schema, summary: study.summary });
  }
  return [...readings, { kind: "free", sources: free }];
}

export function rowsOf(domain: string, { kind, sources }: Reading): CorpusRows {
  const summaries = sources.map(({ summary }) => summary);
  return {
    domain,
    isFree: kind === "free",
    table: minedTable(kind === "free" ? posedApart(sources) : posedTogether(sources)),
    blocks: kind === "plain" ? [] : summaries.flatMap(({ blocks }) => Object.values(blocks)),
    words: kind === "embedded" ? sharedWords(summaries.map(({ words }) => words)) : [],
  };
}

function withFewLabels({ name, documents }: CorpusSource): CorpusSource {
  const first = topBy(documents, ({ label }) => Number(label !== undefined), DOCUMENTS.all);
  return { name, documents: first.map((each, at) => (at < DOCUMENTS.labelled ? each : { ...each, label: undefined })) };
}

/** A few trees find the wrong fields that are worth learning from. */
function minedTable(posed: Posed[]): FieldTable {
  const tableBy = (some: Posed[], rank: (rows: Uint8Array) => ArrayLike<number>) =>
    joinFieldTables(
      some.map(({ schema, summary, profileOf, weight }) => tableOf(schema, summary, profileOf, rank, weight)),
    );
  return tableBy(posed, openRanker(fitRanker(tableBy(spread(posed, MINING.sources), likenessOf), MINING.trees))!);
}

/** A large corpus says more than a small one, but not by as much as it is larger. */
function scaleOf({ table, isFree }: CorpusRows): number {
  const { free, labelled, most } = CORPUS_WEIGHT;
  return Math.min(most, Math.sqrt((isFree ? free : labelled) / sum(table.weights, (weight) => weight)));
}

export function rankerWithout(parts: CorpusRows[], omitted: string[]): RankerWeights {
  const tables = parts
    .filter(({ domain }) => !omitted.includes(domain))
    .map((part) => {
      const scale = scaleOf(part);
      return { ...part.table, weights: part.table.weights.map((weight) => weight * scale) };
    });
  return fitRanker(joinTables(tables));
}

/** `rankers` are those of `omissionsOf`. A calibration is fitted on what domains are answered by rankers that have not seen them. */
export function assemblePrior(parts: CorpusRows[], rankers: RankerWeights[]): Prior {
  const [, ...omissions] = omissionsOf(parts).map((domains, at) => ({ domains, ranker: rankers[at]! }));
  const answered = omissions.map(({ domains, ranker }) => {
    const labelled = parts.filter(({ domain, isFree }) => !isFree && domains.includes(domain));
    const answers = labelled.flatMap((part) => {
      const [{ domain, table }, scale] = [part, scaleOf(part)];
      return answersIn(table, ranker).map((answer) => ({ ...answer, domain, weight: answer.weight * scale }));
    });
    return { domains, ranker, answers };
  });
  const [halves, singles] = [answered.slice(0, 2), answered.slice(2)];
  const blockModels = new Map<string | undefined, BlockModel>();
  const generalOf = (ranker: RankerWeights, domain?: string): General => {
    // A domain that is left out must not have taught the rankers that give the answers either.
    const answers = (domain ? halves.filter(({ domains }) => domains.includes(domain)) : singles)
      .flatMap((each) => each.answers)
      .filter((answer) => answer.domain !== domain);
    const calibration = fitLogisticRegression(
      answers,
      UNCALIBRATED,
      UNCALIBRATED.map(() => CALIBRATION_PULL.general),
    );
    // Most domains have no long text to leave out.
    const left = parts.some((part) => part.domain === domain && part.blocks.length) ? domain : undefined;
    const blocks = entry(blockModels, left, () =>
      fitBlockModel(
        parts.flatMap((part) => (part.domain === left ? [] : part.blocks)),
        NO_BLOCK_MODEL,
      ),
    );
    const words = commonWords(
      parts.flatMap((part) => (part.domain !== domain && part.words.length ? [part.words] : [])),
    );
    return { fields: { ...ranker, calibration, offsets: {} }, blocks, words };
  };
  return {
    general: generalOf(rankers[0]!),
    without: Object.fromEntries(singles.map(({ domains: [domain], ranker }) => [domain, generalOf(ranker, domain)])),
  };
}
