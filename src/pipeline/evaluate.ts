// The evaluation of "Bootstrapping Information Extraction from Semi-structured Web Pages", 4: each source is held out in turn.

import { fitModel } from "../model/fit.ts";
import type { Model } from "../model/model.ts";
import type { Corpus, CorpusDocument, CorpusSource, Problem } from "../schema/corpus.ts";
import { compareText, groupBy, mean, sum } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { extract } from "./extract.ts";
import { type Judgement, judge } from "./judge.ts";
import { studyCorpus, type TrainOptions, train } from "./train.ts";

export interface EvaluateOptions extends Omit<TrainOptions, "excludePrior" | "withoutRules"> {
  /** `unseen` hands over a new source's documents together, `single` one by one; `seen` scores the sources trained on. */
  suite?: "unseen" | "single" | "seen";
  /** How many labelled documents of each source are trained on. */
  labelled?: number;
}

/** Each from 0 to 1, or `null` where there was nothing to measure. */
export interface Scores {
  /** The share of the decisions, one for each document and column, that are wholly right, absences included. */
  accuracy: number | null;
  /** The share of the values that one of the column's top 3 fields holds. */
  top3: number | null;
  precision: number | null;
  recall: number | null;
  /** Value by value for each source and column, then the plain mean. */
  f1: number | null;
}

export interface Evaluation {
  overall: Scores;
  bySource: Record<string, Scores>;
  byColumn: Record<string, Scores>;
  problems: Problem[];
}

const DEFAULT_LABELLED = { unseen: 5, single: 5, seen: 3 };
const MAX_SCORED = 60;
const MAX_FOLDS = 20;

export async function evaluate(corpus: Corpus, options: EvaluateOptions = {}): Promise<Evaluation> {
  const { suite = "unseen", labelled = DEFAULT_LABELLED[suite], embedded, onProgress } = options;
  const labelledOf = ({ documents }: CorpusSource) => documents.filter(({ label }) => label);
  const taught = corpus.sources.map((source) => {
    const kept = new Set(labelledOf(source).slice(0, labelled));
    const documents = source.documents.flatMap((each) =>
      kept.has(each) || !each.label ? [each] : suite === "seen" ? [] : [{ ...each, label: undefined }],
    );
    return { ...source, documents };
  });
  const scored = corpus.sources
    .filter((source) => labelledOf(source).length)
    .sort((a, b) => compareText(a.name, b.name));
  const prior = options.prior?.filter(({ domain }) => domain !== corpus.name);
  const judgements: (Judgement & { source: string })[] = [];
  const score = async (model: Model, source: string, documents: CorpusDocument[]) => {
    const loaded = await Promise.all(
      documents.map(async ({ id, contentType, label, load }) => ({
        id,
        contentType,
        source,
        url: label?.url,
        body: await load(),
      })),
    );
    const results = await extract(model, loaded, {
      each: suite !== "unseen",
      explain: suite !== "seen" && "brief",
      embedded,
    });
    for (const [at, result] of results.entries())
      judgements.push(...judge(model.schema, documents[at]!.label!, result).map((each) => ({ ...each, source })));
  };

  let problems: Problem[];
  if (suite === "seen") {
    const trained = await train({ ...corpus, sources: taught }, { ...options, prior });
    problems = trained.problems;
    for (const source of scored) await score(trained.model, source.name, labelledOf(source).slice(labelled));
  } else {
    if (scored.length < 2)
      throw new GleanerError("too_few_sources", "Holding out a source takes at least two labelled sources.");
    const { schema, settings, studies } = await studyCorpus(
      { ...corpus, sources: taught },
      { ...options, withoutRules: true },
    );
    problems = studies.flatMap((study) => study.problems);
    const folds = [
      ...groupBy(scored, (source) => scored.indexOf(source) % (scored.length > MAX_FOLDS ? 4 : MAX_FOLDS)).values(),
    ];
    for (const [at, heldOut] of folds.entries()) {
      onProgress?.("Holding out sources", at, folds.length);
      const summaries = studies.flatMap(({ summary }) =>
        summary && !heldOut.some(({ name }) => name === summary.name) ? [summary] : [],
      );
      const model = fitModel({ ...options, name: corpus.name, schema, settings, summaries, prior });
      for (const source of heldOut) await score(model, source.name, labelledOf(source).slice(0, MAX_SCORED));
    }
  }
  const scoresBy = (key: "source" | "column") =>
    Object.fromEntries([...groupBy(judgements, (each) => each[key])].map(([name, some]) => [name, scoresOf(some)]));
  return { overall: scoresOf(judgements), bySource: scoresBy("source"), byColumn: scoresBy("column"), problems };
}

function scoresOf(judgements: (Judgement & { source: string })[]): Scores {
  const total = (some: Judgement[], count: "right" | "given" | "expected") => sum(some, (each) => each[count]);
  const ratio = (part: number, whole: number) => (whole ? part / whole : null);
  const isWhole = ({ right, given, expected }: Judgement) => Number(right === given && right === expected);
  const cells = [...groupBy(judgements, ({ source, column }) => JSON.stringify([source, column])).values()].filter(
    (some) => total(some, "given") + total(some, "expected"),
  );
  const ranked = judgements.filter(({ inTop3 }) => inTop3 !== undefined);
  const f1 = (some: Judgement[]) =>
    total(some, "expected")
      ? (2 * total(some, "right")) / (total(some, "given") + total(some, "expected"))
      : mean(some, isWhole);
  return {
    accuracy: ratio(sum(judgements, isWhole), judgements.length),
    top3: ratio(
      sum(ranked, ({ inTop3 }) => Number(inTop3)),
      ranked.length,
    ),
    precision: ratio(total(judgements, "right"), total(judgements, "given")),
    recall: ratio(total(judgements, "right"), total(judgements, "expected")),
    f1: ratio(sum(cells, f1), cells.length),
  };
}
