import type { Column, Schema } from "../schema/columns.ts";
import { isSpanColumn } from "../schema/columns.ts";
import type { Settings } from "../schema/settings.ts";
import { compareText, own, topBy } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { growForest, ROW } from "./forest.ts";
import { decodeModel, encodeModel, type Prior } from "./format.ts";
import { fitLogistic } from "./logistic.ts";
import type { Classifier, Method, Model } from "./model.ts";
import { fitNetwork } from "./network.ts";
import { mergeChoices } from "./phrases.ts";
import { IS_COLUMN } from "./profile.ts";
import { FEATURE_TYPES, type FeatureType, fitRegression, isPaperField, regressorsOf } from "./stacked-skews.ts";
import type { SourceSummary } from "./summary.ts";
import { joinRows, profileOf, queriesOf, trainingRowsOf } from "./training-rows.ts";
import { distinctiveVocabulary, sharedVocabulary } from "./vocabulary.ts";

export interface FitOptions {
  name: string;
  schema: Schema;
  settings: Settings;
  summaries: SourceSummary[];
  prior?: Prior;
  method?: Method;
  /** For the stacked skews model: the feature types to use. */
  features?: readonly FeatureType[];
}

const MAX_SOURCES = 20;
const TREES = 48;
/** A domain's own rows weigh this much against the prior's, but never more than half of the whole. */
const OWN_WEIGHT = 2;

/** The sources that a model is fitted on. More add cost, and next to no accuracy. */
export function pickSources(names: string[]): string[] {
  return topBy(names.toSorted(compareText), (name) => hashText(name), MAX_SOURCES).sort(compareText);
}

/** Fits a model, as yet without any source's rules. */
export function fitModel(options: FitOptions): Model {
  const { name, schema, settings, method = "forest" } = options;
  const summaries = pickSources(options.summaries.map((summary) => summary.name)).map(
    (picked) => options.summaries.find((summary) => summary.name === picked)!,
  );
  const byKey = <T>(columns: Column[], make: (column: Column) => T) =>
    Object.fromEntries(columns.map((column) => [column.key, make(column)]));
  const model: Omit<Model, "id"> = {
    name,
    schema,
    settings,
    trainedOn: summaries.map((summary) => hashText(summary.name)),
    profiles: byKey(schema.columns.filter(isSpanColumn), (column) => profileOf(column, summaries, method === "skews")),
    choices: byKey(
      schema.columns.filter((column) => !isSpanColumn(column)),
      (column) =>
        mergeChoices(
          column,
          summaries.map(({ choices }) => own(choices, column.key)).filter((choice) => choice !== undefined),
        ),
    ),
    vocabulary: distinctiveVocabulary(
      sharedVocabulary(summaries.map(({ vocabulary }) => vocabulary)),
      (options.prior ?? []).filter(({ domain }) => domain !== name).map(({ vocabulary }) => vocabulary),
    ),
    classifier: FITTERS[method]({ ...options, summaries }),
    sources: [],
  };
  return decodeModel(encodeModel(model));
}

const FITTERS: Record<Method, (options: FitOptions) => Classifier> = {
  forest({ schema, summaries, prior = [] }) {
    const ownRows = trainingRowsOf(schema, summaries, false);
    const examples = joinRows([...prior.map((each) => each.examples), ownRows]);
    const from = (examples.length - ownRows.length) / ROW;
    const weight = Math.max(1, Math.min(OWN_WEIGHT, (from * ROW) / (ownRows.length || 1)));
    const favoured = { from, weight };
    return {
      method: "forest",
      trees: growForest(examples, { trees: TREES, favoured }),
      network: fitNetwork(examples, favoured),
    };
  },

  skews({ schema, summaries, features = FEATURE_TYPES }) {
    const points = summaries.flatMap((summary) => {
      const others = summaries.filter((other) => other !== summary);
      return queriesOf(schema, templatesOf(summary), (column) => profileOf(column, others, true)).flatMap(
        ({ column, profile, fields, matches }) => {
          const kept = [...fields.keys()].filter((at) => isPaperField(fields[at]!));
          const regressors = regressorsOf(
            profile,
            kept.map((at) => fields[at]!),
            features,
          );
          return kept.map((at, index) => ({
            column,
            regressors: regressors[index]!,
            isColumn: matches[at]! >= IS_COLUMN,
          }));
        },
      );
    });
    const betas = schema.columns.filter(isSpanColumn).map((column) => {
      const ofColumn = points.filter((point) => point.column === column);
      return [
        column.key,
        fitRegression(
          ofColumn.map(({ regressors }) => regressors),
          ofColumn.map(({ isColumn }) => isColumn),
        ),
      ];
    });
    return { method: "skews", types: [...features], betas: Object.fromEntries(betas) };
  },

  logistic({ schema: { columns }, summaries }) {
    const examples = summaries
      .flatMap((summary) => templatesOf(summary).views)
      .flatMap(({ fields, matches }) =>
        fields.flatMap((field, at) => {
          const answer = columns.findIndex(({ key }) => (own(matches, key)?.[at] ?? 0) >= IS_COLUMN);
          return isPaperField(field) ? [{ field, answer: answer < 0 ? columns.length : answer }] : [];
        }),
      );
    return { method: "logistic", weights: [...fitLogistic(examples, columns.length + 1)] };
  },
};

/** The web paper knows aligned templates only. */
function templatesOf(summary: SourceSummary): SourceSummary {
  const aligned = summary.views.filter(({ isAligned }) => isAligned);
  return aligned.length ? { ...summary, views: aligned } : summary;
}
