import { decodeModel, encodeModel } from "../model/file/format.ts";
import { type FitOptions, fitModel } from "../model/fit.ts";
import type { Model } from "../model/model.ts";
import { applyRules } from "../rules/apply.ts";
import { withLandmarks } from "../rules/landmarks/learn.ts";
import type { SourceRules, Template } from "../rules/rule.ts";
import { addPatterns, matchTemplates } from "../rules/template.ts";
import { isSpanColumn, type Schema } from "../schema/columns.ts";
import type { Corpus, CorpusSource, Problem } from "../schema/corpus.ts";
import { parseSchema } from "../schema/parse.ts";
import { parseSettings, type Settings } from "../schema/settings.ts";
import { compareText, own } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { inferTemplate } from "./infer.ts";
import { packFields, unpackedInTurn } from "./packed-summary.ts";
import { recordOf } from "./record.ts";
import { documentsOf, sampleSource } from "./sample.ts";
import { runStage, type StepOptions } from "./steps.ts";
import { studySource } from "./study.ts";

export interface TrainOptions extends Pick<FitOptions, "general" | "method" | "features">, StepOptions {
  /** Leaves the sources' rules out of the model, for one that is to be published. */
  withoutRules?: boolean;
  /** `false` ignores JSON-LD, `<meta>` and state blobs. */
  embedded?: boolean;
}

/**
 * Learns a domain from a corpus. What had to be passed over comes back as problems.
 *
 *     const { model, problems } = await train(corpus);
 */
export async function train(
  corpus: Corpus,
  options: TrainOptions = {},
): Promise<{ model: Model; problems: Problem[] }> {
  const { schema, settings, sources, studies } = await studyCorpus(corpus, options);
  const summaries = unpackedInTurn(studies.flatMap(({ summary }) => summary ?? []));
  const model = fitModel({ ...options, name: corpus.name, schema, settings, summaries });
  const taught = options.withoutRules ? [] : sources.map((source, at) => ({ ...source, known: studies[at]!.rules }));
  const compiled = await runStage(
    "Compiling rules",
    compileOne,
    { model, embedded: options.embedded },
    taught,
    options,
  );
  const rules = compiled.map((each) => each.rules).filter(({ templates }) => templates.length);
  return {
    model: decodeModel(encodeModel({ ...model, sources: rules })),
    problems: [...studies, ...compiled].flatMap(({ problems }) => problems),
  };
}

export async function studyOne(
  { schema, settings, embedded }: { schema: Schema; settings: Settings; embedded?: boolean },
  source: CorpusSource,
) {
  const { summary, ...study } = await studySource(schema, settings, source, { embedded });
  return { ...study, summary: summary && packFields(summary) };
}

export async function compileOne(
  { model, embedded }: { model: Model; embedded?: boolean },
  { known, ...source }: CorpusSource & { known: SourceRules },
) {
  const problems: Problem[] = [];
  const rules = await inferRules(model, source, known, { embedded, problems });
  // Those of a labelled source were reported when it was studied.
  return { rules, problems: known.templates.length ? [] : problems };
}

export async function studyCorpus(corpus: Corpus, options: StepOptions & Pick<TrainOptions, "embedded">) {
  const [schema, settings] = [parseSchema(corpus.schema), parseSettings(corpus.settings)];
  const sources = corpus.sources.toSorted((a, b) => compareText(a.name, b.name));
  const reading = { schema, settings, embedded: options.embedded };
  const studies = await runStage("Reading sources", studyOne, reading, sources, options);
  const hasLabels = sources.some(({ documents }) => documents.some(({ label }) => label));
  if (hasLabels && !studies.some(({ rules }) => rules.templates.length)) {
    const cause = studies.flatMap(({ problems }) => problems)[0];
    throw new GleanerError(
      "no_labels",
      `The corpus has no readable labelled document.${cause ? ` ${cause.source}/${cause.document}: ${cause.message}` : ""}`,
    );
  }
  return { schema, settings, sources, studies };
}

/**
 * Adds rules for what `known` does not cover: the templates with at least Γ documents, and the columns that a known
 * template lacks. Rules that are there stay as they are, and nothing is learnt from documents without a record.
 */
export async function inferRules(
  model: Model,
  source: CorpusSource,
  known?: SourceRules,
  options: { embedded?: boolean; problems?: Problem[] } = {},
): Promise<SourceRules> {
  const { schema, settings } = model;
  const templates = [...(known?.templates ?? [])];
  const rules = { name: source.name, hosts: known?.hosts ?? [], templates };
  const lacking = ({ columns }: Template) =>
    schema.properties.filter(
      (property) => isSpanColumn(property.columns[0]!) && !property.columns.some(({ key }) => own(columns, key)),
    );
  if (source.documents.length < settings.minSamples && !templates.some((template) => lacking(template).length))
    return rules;

  const reading = { dictionaries: settings.dictionaries, embedded: options.embedded };
  const samples = await sampleSource(schema, source, reading, settings.minSamples, options.problems ?? []);
  for (const { members, count } of samples) {
    const documents = members.map(({ document }) => document);
    const covering = matchTemplates(templates, documents[0]!)[0]?.template;
    if (covering ? !lacking(covering).length : count < settings.minSamples) continue;
    const template = { ...inferTemplate(model, documents).template, samples: count };
    addPatterns(template, documents, settings.minSamples);
    if (covering) {
      const added = lacking(covering).flatMap(({ columns }) =>
        columns.flatMap(({ key }) => (own(template.columns, key) ? [[key, template.columns[key]]] : [])),
      );
      templates[templates.indexOf(covering)] = {
        ...covering,
        columns: { ...covering.columns, ...Object.fromEntries(added) },
      };
      continue;
    }
    const records = documents.filter(
      (document) => recordOf(model, document, applyRules(document, schema, template.columns)).status !== "no_record",
    );
    if (records.length > documents.length / 2) templates.push(template);
  }
  const isChanged = templates.some((template) => !known?.templates.includes(template));
  return isChanged ? { ...rules, templates: withLandmarks(schema, templates, documentsOf(samples), reading) } : rules;
}
