// The evaluation of "Bootstrapping Information Extraction from Semi-structured Web Pages", 4: each source is held out in turn.

import { fitModel } from "../model/fit.ts";
import type { Model } from "../model/model.ts";
import type { Corpus, CorpusDocument, CorpusSource, Problem } from "../schema/corpus.ts";
import { compareText, groupBy } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { type Judgement, judgeSource, type Scores, scoresBy, scoresOf } from "./score.ts";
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
  const judgements: Judgement[] = [];
  const score = async (model: Model, name: string, documents: CorpusDocument[]) => {
    const reading = { each: suite !== "unseen", explain: suite !== "seen" && ("brief" as const), embedded };
    judgements.push(...(await judgeSource(model, { name, documents }, reading)));
  };

  let problems: Problem[];
  if (suite === "seen") {
    const trained = await train({ ...corpus, sources: taught }, options);
    problems = trained.problems;
    for (const source of scored) await score(trained.model, source.name, labelledOf(source).slice(labelled));
  } else {
    if (scored.length < 2)
      throw new GleanerError("too_few_sources", "Holding out a source takes at least two labelled sources.");
    const { schema, settings, studies } = await studyCorpus({ ...corpus, sources: taught }, options);
    problems = studies.flatMap((study) => study.problems);
    const folds = [
      ...groupBy(scored, (source) => scored.indexOf(source) % (scored.length > MAX_FOLDS ? 4 : MAX_FOLDS)).values(),
    ];
    for (const [at, heldOut] of folds.entries()) {
      onProgress?.("Holding out sources", at, folds.length);
      const summaries = studies.flatMap(({ summary }) =>
        summary && !heldOut.some(({ name }) => name === summary.name) ? [summary] : [],
      );
      const model = fitModel({ ...options, name: corpus.name, schema, settings, summaries });
      for (const source of heldOut) await score(model, source.name, labelledOf(source).slice(0, MAX_SCORED));
    }
  }
  const [bySource, byColumn] = [scoresBy(judgements, "source"), scoresBy(judgements, "column")];
  return { overall: scoresOf(judgements), bySource, byColumn, problems };
}
