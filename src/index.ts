export { splitMailbox } from "./document/mail/mailbox.ts";
export type { Method } from "./model/classifiers/index.ts";
export type { FeatureType } from "./model/classifiers/stacked-skews.ts";
export {
  decodeModel,
  decodePrior,
  decodeRules,
  decodeSummary,
  encodeModel,
  encodePrior,
  encodeRules,
  encodeSummary,
} from "./model/file/format.ts";
export { fitModel } from "./model/fit.ts";
export { type General, generalWithout, type Prior } from "./model/general.ts";
export { type Model, wasTrainedOn } from "./model/model.ts";
export { type SourceSummary, SUMMARY_VERSION } from "./model/summary.ts";
export { extractAmong } from "./pipeline/choose-domain.ts";
export { type Cluster, type ClusterReport, describeClusters } from "./pipeline/clusters.ts";
export { type EvaluateOptions, type Evaluation, evaluate } from "./pipeline/evaluate.ts";
export { type ExtractOptions, extract } from "./pipeline/extract.ts";
export { buildPrior } from "./pipeline/prior.ts";
export { type Scores, scoreSource } from "./pipeline/score.ts";
export { type Study, studySource } from "./pipeline/study.ts";
export { inferRules, type TrainOptions, train } from "./pipeline/train.ts";
export type { ColumnRules, Rule, SourceRules, Template } from "./rules/rule.ts";
export type { Column, Property, Schema } from "./schema/columns.ts";
export type * from "./schema/corpus.ts";
export type { InputDocument } from "./schema/input.ts";
export type { Label } from "./schema/labels.ts";
export { LIMITS } from "./schema/limits.ts";
export { parseSchema } from "./schema/parse.ts";
export type * from "./schema/result.ts";
export { parseSettings, type Settings } from "./schema/settings.ts";
export { GleanerError } from "./util/errors.ts";
export type { Format } from "./values/index.ts";
