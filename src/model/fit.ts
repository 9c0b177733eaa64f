import { type Column, isSpanColumn } from "../schema/columns.ts";
import type { Settings } from "../schema/settings.ts";
import { compareText, own, topBy } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import type { TrainingData } from "./classifiers/classifier.ts";
import { CLASSIFIERS, type Method } from "./classifiers/index.ts";
import { decodeModel, encodeModel } from "./file/format.ts";
import type { Model, StoredClassifier } from "./model.ts";
import { mergeChoices } from "./phrases.ts";
import { profileOf } from "./training-rows.ts";
import { distinctiveVocabulary, sharedVocabulary } from "./vocabulary.ts";

export interface FitOptions extends TrainingData {
  name: string;
  settings: Settings;
  method?: Method;
}

const MAX_SOURCES = 20;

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
    profiles: byKey(schema.columns.filter(isSpanColumn), (column) =>
      profileOf(column, summaries, CLASSIFIERS[method].followsWebPaper),
    ),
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
    classifier: fitClassifier({ ...options, summaries }, method),
    sources: [],
  };
  return decodeModel(encodeModel(model));
}

export function fitClassifier(data: TrainingData, method: Method = "forest"): StoredClassifier {
  return { method, version: CLASSIFIERS[method].version, weights: CLASSIFIERS[method].fit(data) };
}
