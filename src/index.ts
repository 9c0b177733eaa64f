export { type Cluster, type ClusterReport, describeClusters } from "./clusters.ts";
export type { Column, Format, Property, Schema } from "./columns.ts";
export { GleanerError } from "./errors.ts";
export { type EvaluateOptions, type Evaluation, evaluate, type Scores } from "./evaluate.ts";
export { type ExtractOptions, extract } from "./extract.ts";
export { LIMITS } from "./limits.ts";
export { fitModel, pickSources, scoreSummary } from "./model/fit.ts";
export {
  decodeModel,
  decodePrior,
  decodeRules,
  decodeSummary,
  encodeModel,
  encodePrior,
  encodeRules,
  encodeSummary,
  type Prior,
} from "./model/format.ts";
export { type Method, type Model, wasTrainedOn } from "./model/model.ts";
export type { FeatureType } from "./model/stacked-skews.ts";
export type { SourceSummary } from "./model/summary.ts";
export { buildPrior } from "./prior.ts";
export type { ColumnRules, Rule, SourceRules, Template } from "./rules/rule.ts";
export { parseSchema } from "./schema.ts";
export { parseSettings, type Settings } from "./settings.ts";
export { type Study, studySource } from "./study.ts";
export { inferRules, type TrainOptions, train } from "./train.ts";
export type * from "./types.ts";
