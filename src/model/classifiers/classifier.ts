import type { z } from "zod";
import type { Column, Schema } from "../../schema/columns.ts";
import type { Description } from "../features/describe.ts";
import type { Profile } from "../profile.ts";
import type { Profiler } from "../queries.ts";
import type { SourceSummary } from "../summary.ts";
import type { RankerWeights } from "./ranker.ts";

export interface GeneralWeights extends RankerWeights {
  calibration: number[];
}

export interface TrainingData {
  schema: Schema;
  summaries: SourceSummary[];
  profiler: Profiler;
  /** What all domains start from. */
  general: { fields: GeneralWeights; words: number[] };
  /** For an ablation: the web paper's feature types to use. */
  features?: readonly string[];
}

export interface Scored {
  /** For each field, how well it fits the column. */
  scores: number[];
  /** Whether the scores are shares of one probability, so that the places of one value add up. */
  addsUp?: boolean;
  /** The probability that a value with this score is right, once fields with the score `withdrawn` have left. */
  confidence: (score: number, withdrawn?: number) => number;
  /** Why a field scored as it did. */
  reasons: (field: number) => string[];
}

/** Scores the fields of one template against a column. */
export type Scorer = (column: Column, profile: Profile, fields: Description[], schema: Schema) => Scored;

/** One way to tell which field is which column. `Weights` is what a model stores of it. */
export interface Classifier<Weights = unknown> {
  /** Raised when stored weights would mean something else. Models with another version get the general classifier. */
  version: number;
  /** The web paper's classifiers pool the sources' counts, and take every page to hold a record. */
  followsWebPaper?: boolean;
  shape: z.ZodType<Weights>;
  fit(data: TrainingData): Weights;
  /** Undefined if the weights need a feature that is gone. */
  open(weights: Weights): Scorer | undefined;
}

/** The papers' models only say present or absent, so their threshold is laid on a confidence of one half. */
export const byThreshold = (threshold: number) => (best: number) =>
  Math.max(0, Math.min(0.89, best < threshold ? best / threshold / 2 : 0.5 + (best - threshold) / 2));

export const signed = (value: number) => `${value < 0 ? "" : "+"}${value.toFixed(2)}`;
