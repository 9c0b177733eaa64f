import { hostOf } from "../document/read.ts";
import type { Range, Span } from "../document/tree.ts";
import { natureOf } from "../model/nature.ts";
import { learnChoice } from "../model/phrases.ts";
import { type LabelledTemplate, type SourceSummary, summarise } from "../model/summary.ts";
import { sourceWords } from "../model/topic.ts";
import { applyRules, foundFor, isGiven } from "../rules/apply.ts";
import { type ChoiceExample, choiceExampleOf, induceChoice } from "../rules/choices/induce.ts";
import { type Example, examplesOf, pinTo } from "../rules/examples.ts";
import { furtherRows } from "../rules/further-rows.ts";
import { withLandmarks } from "../rules/landmarks/learn.ts";
import { isSameValue, valueKey } from "../rules/locate.ts";
import type { SourceRules, Template } from "../rules/rule.ts";
import { addPatterns, induceProperty, templateOf } from "../rules/template.ts";
import type { Column, Property, Schema } from "../schema/columns.ts";
import { isBlockColumn, isSpanColumn, optionsOf } from "../schema/columns.ts";
import type { CorpusSource, Problem } from "../schema/corpus.ts";
import { flatLabel } from "../schema/nesting.ts";
import type { Origin } from "../schema/result.ts";
import type { Settings } from "../schema/settings.ts";
import { compareText, entry, groupBy, own } from "../util/collections.ts";
import { alignable } from "./infer.ts";
import { documentsOf, type SampledDocument, sampleSource } from "./sample.ts";

export interface Study {
  /** The rules that the labels give. */
  rules: SourceRules;
  /** Undefined if the source has no labels. */
  summary: SourceSummary | undefined;
  problems: Problem[];
}

export interface StudyOptions {
  embedded?: boolean;
  /** `reviewed` marks the rules as a person's corrections. */
  origin?: Origin;
  /** Where a person has pointed at a column's values in a document. */
  places?: (id: string, key: string) => Range[];
  /** For a source that no model will be fitted on. */
  withoutSummary?: boolean;
}

type Report = (member: SampledDocument, problem: Omit<Problem, "source" | "document">) => void;

/** Induces a source's rules from its labelled documents, labels its other documents by them, and sums it all up. */
export async function studySource(
  schema: Schema,
  settings: Settings,
  source: CorpusSource,
  options: StudyOptions = {},
): Promise<Study> {
  const problems: Problem[] = [];
  const hosts = [...new Set(source.documents.flatMap(({ label }) => hostOf(label?.url) ?? []))].sort(compareText);
  const rules: SourceRules = { name: source.name, hosts, templates: [] };
  if (!source.documents.some(({ label }) => label)) return { rules, summary: undefined, problems };

  const report: Report = ({ id }, problem) => problems.push({ source: source.name, document: id, ...problem });
  const reading = { dictionaries: settings.dictionaries, embedded: options.embedded };
  const documents = source.documents.map((each) => ({ ...each, label: each.label && flatLabel(schema, each.label) }));
  const samples = await sampleSource(schema, { ...source, documents }, reading, 0, problems);
  const taught = samples.map(({ members }) => members).filter((members) => members[0]!.label);
  const labelled = taught.map((members) => {
    const { template, examples } = induceTemplate(schema, members, options, report);
    addPatterns(
      template,
      members.map(({ document }) => document),
      settings.minSamples,
    );
    rules.templates.push(template);
    return labelledBy(schema, template, members.slice(0, alignable(members.map(({ document }) => document))), examples);
  });
  rules.templates = withLandmarks(schema, rules.templates, documentsOf(samples), reading);
  const members = taught.flat();
  // Forwarded mail, and mail from a folder with another name, is found by its sender.
  rules.hosts = [
    ...new Set([...hosts, ...members.flatMap(({ document }) => (document.kind === "mail" && document.host) || [])]),
  ];
  const summary =
    members.length && !options.withoutSummary
      ? {
          name: source.name,
          ...summarise(source.name, schema, labelled),
          choices: Object.fromEntries(
            choiceExamples(schema, members).map(([column, some]) => [column.key, learnChoice(column, some)]),
          ),
          nature: natureOf(members.map(({ document }) => document)),
          words: sourceWords(members.map(({ document }) => document)),
        }
      : undefined;
  return { rules, summary, problems: problems.sort((a, b) => compareText(a.document, b.document)) };
}

function induceTemplate(schema: Schema, members: SampledDocument[], options: StudyOptions, report: Report) {
  const { origin = "labelled", places } = options;
  const examples = new Map<string, Example[]>();
  const properties = schema.properties.filter(({ columns }) => isSpanColumn(columns[0]!));
  for (const member of members.filter(({ label }) => label)) {
    for (const name of Object.keys(member.label!.fields)) {
      if (!schema.properties.some((property) => property.name === name))
        report(member, { column: name, message: "The schema has no such column." });
    }
    for (const property of properties) {
      const found = examplesOf(member.document, property, member.label!, member.select, (problem) =>
        report(member, problem),
      );
      if (places) for (const [key, example] of found) pinTo(places(member.id, key), example);
      openIfPartial(property, [...found.values()], member, members, report);
      for (const [key, example] of found) {
        entry(examples, key, (): Example[] => []).push(example);
      }
    }
  }
  const unlabelled = members.filter(({ label }) => !label).map(({ document }) => document);
  const choices = choiceExamples(schema, members, report).filter(([, some]) => some.length);
  const columns = Object.fromEntries([
    ...properties.flatMap((property) => induceProperty(property, examples, origin, unlabelled)),
    ...choices.map(([column, some]) => [column.key, induceChoice(column, some, origin)] as const),
  ]);
  return { template: { ...templateOf(members.map(({ document }) => document)), columns }, examples };
}

/** A label that stops in the middle of a list is taken as partial, unless it says whether it is. */
function openIfPartial(
  { name, columns }: Property,
  examples: Example[],
  member: SampledDocument,
  members: SampledDocument[],
  report: Report,
): void {
  if (columns[0]!.shape === "one" || member.label!.partial !== undefined) return;
  const others = members.filter((other) => other !== member).map(({ document }) => document);
  const { rows, isSure } = furtherRows(examples, others);
  if (!isSure) return;
  for (const { unknown } of examples) unknown.push({ start: rows[0]!.start, end: Infinity });
  const message = `${rows.length} more follow like the labelled ones, so the label is taken as partial. Add them, or set "partial" to true or false.`;
  report(member, { column: name, message });
}

/** Where the rules put each column's values. A label overrules them, and they are not trusted to say "absent" alone. */
function labelledBy(
  schema: Schema,
  template: Template,
  members: SampledDocument[],
  examples: Map<string, Example[]>,
): LabelledTemplate {
  const documents = members.map(({ document }) => document);
  const findings = documents.map((document) => applyRules(document, schema, template.columns));
  const truth = schema.columns
    .filter((column) => isSpanColumn(column) && (own(template.columns, column.key) || examples.has(column.key)))
    .map((column): [string, (Span[] | undefined)[]] => [
      column.key,
      findings.map((found, at) => {
        const { key, shape } = column;
        const spans = [
          ...new Set(
            foundFor(found, column)
              .filter(isGiven)
              .map(({ span }) => span),
          ),
        ];
        const example = examples.get(key)?.find(({ document }) => document === documents[at]);
        if (!example) return spans.length || own(template.columns, key)?.rules.length === 0 ? spans : undefined;
        if (shape === "cell")
          return example.targets.length > spans.length * 1.2
            ? example.targets.map(({ options }) => options[0]!)
            : spans;
        if (example.unknown.length) return spans;
        if (isBlockColumn(column)) return example.targets.map(({ options }) => options[0]!);
        const byValue = groupBy(spans, valueKey);
        return example.targets.map(
          ({ options }) =>
            byValue.get(valueKey(options[0]!))?.[0] ??
            spans.find((span) => options.some((option) => isSameValue(option, span))) ??
            options[0]!,
        );
      }),
    ]);
  return { documents, truth: new Map(truth) };
}

function choiceExamples(schema: Schema, members: SampledDocument[], report?: Report): [Column, ChoiceExample[]][] {
  const examplesFor = (column: Column) =>
    members.flatMap((member) => {
      const value = own(member.label?.fields, column.key);
      if (value === undefined) return [];
      const example = choiceExampleOf(member.document, column, value, member.select);
      if (!example)
        report?.(member, {
          column: column.key,
          value,
          message: `The label is not one of ${optionsOf(column).join(", ")}.`,
        });
      return example ?? [];
    });
  return schema.columns.filter((column) => !isSpanColumn(column)).map((column) => [column, examplesFor(column)]);
}
