// The evaluation of "Bootstrapping Information Extraction from Semi-structured Web Pages", 4: each source is held out in turn.

import { type FitOptions, fitModel } from "../model/fit.ts";
import type { Model } from "../model/model.ts";
import type { Corpus, CorpusSource, Problem } from "../schema/corpus.ts";
import { compareText, groupBy } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import type { ExtractOptions } from "./extract.ts";
import { type PackedSummary, unpackedInTurn } from "./packed-summary.ts";
import { judgeSource, type Scores, scoresBy, scoresOf } from "./score.ts";
import { runStage } from "./steps.ts";
import { studyCorpus, type TrainOptions, train } from "./train.ts";

export interface EvaluateOptions extends Omit<TrainOptions, "withoutRules"> {
  /** `unseen` hands over a new source's documents together, `single` one by one; `seen` scores the sources trained on. */
  suite?: "unseen" | "single" | "seen";
  /** How many labelled documents of each source are trained on. */
  labelled?: number;
}

export interface Evaluation {
  overall: Scores;
  bySource: Record<string, Scores>;
  byColumn: Record<string, Scores>;
  problems: Problem[];
}

/** The documents of a source that are scored, and which model has not seen them. */
type HeldOut = CorpusSource & { fold: number };

const DEFAULT_LABELLED = { unseen: 5, single: 5, seen: 3 };
const MAX_SCORED = 60;
const MAX_FOLDS = 20;

export async function evaluate(corpus: Corpus, options: EvaluateOptions = {}): Promise<Evaluation> {
  const { suite = "unseen", labelled = DEFAULT_LABELLED[suite], embedded, general, method, features } = options;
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
  let models: Model[];
  let problems: Problem[];
  let heldOut: HeldOut[];
  if (suite === "seen") {
    const trained = await train({ ...corpus, sources: taught }, options);
    [models, problems] = [[trained.model], trained.problems];
    heldOut = scored.map((source) => ({ ...source, documents: labelledOf(source).slice(labelled), fold: 0 }));
  } else {
    if (scored.length < 2)
      throw new GleanerError("too_few_sources", "Holding out a source takes at least two labelled sources.");
    const { schema, settings, studies } = await studyCorpus({ ...corpus, sources: taught }, options);
    problems = studies.flatMap((study) => study.problems);
    const count = scored.length > MAX_FOLDS ? 4 : scored.length;
    heldOut = scored
      .map((source, at) => ({ ...source, documents: labelledOf(source).slice(0, MAX_SCORED), fold: at % count }))
      .sort((a, b) => a.fold - b.fold);
    const folds = [...groupBy(heldOut, ({ fold }) => fold).values()].map((fold) => fold.map(({ name }) => name));
    const summaries = studies.flatMap(({ summary }) => summary ?? []);
    const fitting = { name: corpus.name, schema, settings, general, method, features, summaries };
    models = await runStage("Holding out sources", fitFold, fitting, folds, options);
  }
  const reading = { each: suite !== "unseen", explain: suite !== "seen" && ("brief" as const), embedded };
  const judgements = (await runStage("Scoring sources", judgeHeldOut, { models, reading }, heldOut, options)).flat();
  const [bySource, byColumn] = [scoresBy(judgements, "source"), scoresBy(judgements, "column")];
  return { overall: scoresOf(judgements), bySource, byColumn, problems };
}

export function fitFold(options: Omit<FitOptions, "summaries"> & { summaries: PackedSummary[] }, heldOut: string[]) {
  const summaries = unpackedInTurn(options.summaries.filter(({ name }) => !heldOut.includes(name)));
  return fitModel({ ...options, summaries });
}

export function judgeHeldOut({ models, reading }: { models: Model[]; reading: ExtractOptions }, source: HeldOut) {
  return judgeSource(models[source.fold]!, source, reading);
}
