// A correction is labels on a template's samples. They give its rule by the usual induction, and are training data.

import type { Edit, Effect } from "../../api/review.ts";
import { inferRules } from "../../pipeline/train.ts";
import { mergeRules } from "../../rules/merge.ts";
import type { SourceRules } from "../../rules/rule.ts";
import { isSpanColumn, type Property, type Schema } from "../../schema/columns.ts";
import type { Result } from "../../schema/result.ts";
import { own } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import { labelOf, selectIn } from "./marks.ts";
import { asSource, type LoadedDocument, open, type RuledSource, readAsServed, study } from "./read.ts";
import { rulesOver } from "./templates.ts";

export interface Correction {
  /** All of the source's corrections, with this one. */
  corrections: SourceRules;
  effect: Effect;
  /** By document: what the person gave, or saw and accepted. */
  labels: Map<string, unknown>;
}

export function propertyNamed({ properties }: Schema, name: string): Property {
  const property = properties.find((each) => each.name === name);
  if (!property) throw new GleanerError("invalid_request", `The schema has no column "${name}".`);
  if (isSpanColumn(property.columns[0]!)) return property;
  throw new GleanerError(
    "invalid_request",
    `"${name}" is learnt from phrases and has no rule. Label documents for it.`,
  );
}

export async function correct(ruled: RuledSource, samples: LoadedDocument[], edit: Edit): Promise<Correction> {
  const { schema } = ruled.model;
  const property = propertyNamed(schema, edit.property);
  const before = await readAsServed(ruled, samples);
  const given = await labelsOf(ruled, property, samples, edit, before);
  const labelled = samples.map((sample) => ({
    ...sample,
    label: given.has(sample.id)
      ? { url: sample.url, fetchedAt: sample.fetchedAt, fields: { [property.name]: given.get(sample.id) } }
      : undefined,
  }));
  const { rules, problems } = await study(ruled, labelled, "reviewed");
  const warnings = problems.map(({ document, message }) => `${document}: ${message}`);
  const templates = rules.templates.filter(({ columns }) => Object.keys(columns).length);
  if (!templates.length) throw new GleanerError("no_rule", ["No rule finds these values.", ...warnings].join(" "));

  const corrections = mergeRules(schema, { ...rules, templates }, ruled.corrections)!;
  const corrected = { ...ruled, corrections };
  const after = await readAsServed(corrected, samples);
  const labels = new Map<string, unknown>();
  for (const result of after) {
    const [wanted, read] = [given.get(result.id), labelOf(property, result)];
    if (wanted !== undefined && (wanted === null) !== (read === null))
      warnings.push(`${result.id}: The rule finds ${read === null ? "nothing" : "a value"} here, unlike the label.`);
    const label = own(edit.labels, result.id) ?? (wanted === null ? null : (read ?? undefined));
    if (label !== undefined) labels.set(result.id, label);
  }
  const readIn = ({ record }: Result) => own(record, property.name) ?? null;
  const effect = {
    samples: after.map((result, at) => ({
      id: result.id,
      before: readIn(before[at]!),
      after: readIn(result),
      label: labelOf(property, result),
    })),
    columns: (await rulesOver(corrected, samples, [property])).columns,
    warnings,
  };
  return { corrections, effect, labels };
}

/** A template that rules fit is not classified any more, so its other columns need rules in case no run has made any. */
export function withStandby({ model, source }: RuledSource, samples: LoadedDocument[], corrections: SourceRules) {
  const unlabelled = samples.map((sample) => ({ ...sample, label: undefined }));
  return inferRules(model, asSource(source, unlabelled), corrections);
}

async function labelsOf(
  ruled: RuledSource,
  property: Property,
  samples: LoadedDocument[],
  edit: Edit,
  before: Result[],
) {
  const labels = new Map<string, unknown>();
  const selectors = Object.entries(edit.selectors ?? {});
  const stray = selectors.find(([key]) => !property.columns.some((column) => column.key === key));
  if (stray) {
    const keys = property.columns.map(({ key }) => key).join(", ");
    throw new GleanerError("invalid_request", `A selector is for "${stray[0]}", which is not one of ${keys}.`);
  }
  for (const [at, sample] of selectors.length ? samples.entries() : []) {
    labels.set(sample.id, await selected(ruled, property, sample, edit, before[at]!));
  }
  if (selectors.length && [...labels.values()].every((label) => label === null)) {
    throw new GleanerError("no_match", "The selector finds no value in any sample, or is not valid CSS.");
  }
  for (const [id, label] of Object.entries(edit.labels ?? {})) {
    if (!samples.some((sample) => sample.id === id))
      throw new GleanerError("invalid_request", `A label is for "${id}", which is not among the documents.`);
    labels.set(id, label);
  }
  if (!labels.size) throw new GleanerError("invalid_request", "Give labels or selectors.");
  return labels;
}

/** The label that selectors give a sample. Of rows, a cell without a selector stays as it is read now. */
async function selected(
  { model }: RuledSource,
  property: Property,
  sample: LoadedDocument,
  edit: Edit,
  before: Result,
) {
  const select = selectIn(await open(sample, model.settings));
  const cells = property.columns.flatMap((column) => {
    const selector = own(edit.selectors, column.key);
    return selector ? [{ column, selector, spans: select(selector, column) }] : [];
  });
  const count = Math.max(...cells.map(({ spans }) => spans.length));
  if (count === 0) return null;
  if (cells[0]!.column.shape !== "cell") return { selector: cells[0]!.selector };
  const rows = labelOf(property, before);
  return Array.from({ length: count }, (_, row) => ({
    ...(Array.isArray(rows) && rows.length === count && rows[row]),
    ...Object.fromEntries(
      cells.filter(({ spans }) => spans.length === count).map(({ column, spans }) => [column.name, spans[row]!.text]),
    ),
  }));
}
