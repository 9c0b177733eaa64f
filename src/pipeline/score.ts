// The one scorer: `eval` and the gate both read labelled documents through `extract`, as they would be served.
import type { Model } from "../model/model.ts";
import type { CorpusSource } from "../schema/corpus.ts";
import { flatLabel } from "../schema/nesting.ts";
import { groupBy, mean, sum } from "../util/collections.ts";
import { type ExtractOptions, extract } from "./extract.ts";
import { judge, type Outcome } from "./judge.ts";
import { inputOf } from "./probe.ts";

export type Judgement = Outcome & { source: string };

/** A long text with no more than this share of its words amiss counts as wholly right. */
const WORDS_AMISS = 0.1;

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

/** Reads a source's labelled documents in one call, and compares the results with the labels. */
export async function judgeSource(model: Model, source: CorpusSource, options?: ExtractOptions): Promise<Judgement[]> {
  const labelled = source.documents.filter(({ label }) => label);
  const inputs = await Promise.all(labelled.map((document) => inputOf(source.name, document)));
  return (await extract(model, inputs, { ...options, flat: true })).flatMap((result, at) =>
    judge(model.schema, flatLabel(model.schema, labelled[at]!.label!), result).map((outcome) => ({
      ...outcome,
      source: source.name,
    })),
  );
}

/** By column key, the F1 that the classifier reaches on a source, taken as new. Bound its documents before the call. */
export async function scoreSource(model: Model, source: CorpusSource): Promise<Record<string, number>> {
  const byColumn = scoresBy(await judgeSource({ ...model, sources: [] }, source), "column");
  // Without an F1, the labels say that the column is absent, and nothing was given.
  return Object.fromEntries(Object.entries(byColumn).map(([key, { f1 }]) => [key, f1 ?? 1]));
}

export function scoresBy(judgements: Judgement[], key: "source" | "column"): Record<string, Scores> {
  return Object.fromEntries(
    [...groupBy(judgements, (each) => each[key])].map(([name, some]) => [name, scoresOf(some)]),
  );
}

export function scoresOf(judgements: Judgement[]): Scores {
  const total = (some: Judgement[], count: "right" | "given" | "expected") => sum(some, (each) => each[count]);
  const ratio = (part: number, whole: number) => (whole ? part / whole : null);
  const isWhole = ({ right, given, expected }: Judgement) =>
    Number(given === expected && expected - right <= WORDS_AMISS);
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
