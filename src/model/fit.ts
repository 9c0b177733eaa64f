import { type Column, isBlockColumn, isFieldColumn, isSpanColumn } from "../schema/columns.ts";
import type { Settings } from "../schema/settings.ts";
import { compareText, own } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import type { TrainingData } from "./classifiers/classifier.ts";
import { CLASSIFIERS, type Method, openClassifier } from "./classifiers/index.ts";
import { decodeModel, encodeModel } from "./file/format.ts";
import type { General } from "./general.ts";
import { shippedGeneral } from "./general.ts";
import { fitBlockModel } from "./long-text/block-model.ts";
import type { Model } from "./model.ts";
import { mergeChoices } from "./phrases.ts";
import { Profiler } from "./queries.ts";
import { fitRelevance } from "./relevance.ts";

export interface FitOptions extends Pick<TrainingData, "schema" | "summaries" | "features"> {
  name: string;
  settings: Settings;
  method?: Method;
  /** What to start from, if not the shipped general model. */
  general?: General;
}

/** Fits a model, as yet without any source's rules. */
export function fitModel(options: FitOptions): Model {
  const { name, schema, settings, features, method = "boosted", general = shippedGeneral() } = options;
  const summaries = options.summaries.toSorted(
    (a, b) => hashText(a.name) - hashText(b.name) || compareText(a.name, b.name),
  );
  const { version, fit, followsWebPaper } = CLASSIFIERS[method];
  const profiler = new Profiler(schema, summaries, followsWebPaper);
  const data = { schema, summaries, profiler, general, features };
  const classifier = { method, version, weights: fit(data) };
  const byKey = <T>(columns: Column[], make: (column: Column) => T) =>
    Object.fromEntries(columns.map((column) => [column.key, make(column)]));
  const model: Omit<Model, "id"> = {
    name,
    schema,
    settings,
    trainedOn: summaries.map((summary) => hashText(summary.name)),
    profiles: byKey(schema.columns.filter(isFieldColumn), profiler.of()),
    choices: byKey(
      schema.columns.filter((column) => !isSpanColumn(column)),
      (column) =>
        mergeChoices(
          column,
          summaries.map(({ choices }) => own(choices, column.key)).filter((choice) => choice !== undefined),
        ),
    ),
    classifier,
    relevance: fitRelevance(data, openClassifier(classifier).score),
    blocks: byKey(schema.columns.filter(isBlockColumn), ({ key }) =>
      fitBlockModel(
        summaries.flatMap(({ blocks }) => own(blocks, key) ?? []),
        general.blocks,
      ),
    ),
    sources: [],
  };
  return decodeModel(encodeModel(model));
}
