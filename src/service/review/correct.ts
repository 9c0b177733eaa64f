// A correction is labels on a template's samples. They give its rule by the usual induction, and are training data.

import { dequal } from "dequal/lite";
import type { Edit, Effect } from "../../api/review.ts";
import { inferRules } from "../../pipeline/train.ts";
import { isSelector } from "../../rules/examples.ts";
import { mergeRules } from "../../rules/merge.ts";
import type { ColumnRules, SourceRules, Template } from "../../rules/rule.ts";
import { isSpanColumn, type Property, type Schema } from "../../schema/columns.ts";
import type { Result } from "../../schema/result.ts";
import { isObject, own } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import { cellsOf, labelOf, markOf, placesOf } from "./marks.ts";
import { asSource, type LoadedDocument, open, type RuledSource, readAsServed, study } from "./read.ts";
import { checkSelectors, type Pointed, selected } from "./selected.ts";
import { coveringOf, matchServed, rulesOver } from "./templates.ts";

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
    `"${name}" is an enum or a boolean, whose rule comes from labels alone. Label documents for it.`,
  );
}

export async function correct(ruled: RuledSource, samples: LoadedDocument[], edit: Edit): Promise<Correction> {
  const { schema } = ruled.model;
  const property = propertyNamed(schema, edit.property);
  const before = await readAsServed(ruled, samples);
  const given = await pointedAt(ruled, property, samples, edit, before);
  const labelled = samples.map((sample) => ({
    ...sample,
    label: given.has(sample.id)
      ? { url: sample.url, fetchedAt: sample.fetchedAt, fields: { [property.name]: given.get(sample.id)!.label } }
      : undefined,
  }));
  const { rules, problems } = await study(ruled, labelled, {
    origin: "reviewed",
    places: (id, key) => given.get(id)!.places.filter((place) => place.key === key),
  });
  const warnings = problems.map(({ document, message }) => `${document}: ${message}`);
  const isKept =
    rules.templates.length === 1 &&
    before.every(
      (result) => !given.has(result.id) || (given.get(result.id)!.isConfirmed && isRulesOwn(property, result)),
    );
  const kept = isKept ? await confirmedRules(ruled, property, labelled.find(({ label }) => label)!) : [];
  const templates = rules.templates
    .map((template) => reviewed(template, kept))
    .filter(({ columns }) => Object.keys(columns).length);
  if (!templates.length) throw new GleanerError("no_rule", ["No rule finds these values.", ...warnings].join(" "));

  const corrections = mergeRules(schema, { ...rules, templates }, ruled.corrections)!;
  const corrected = { ...ruled, corrections };
  const after = await readAsServed(corrected, samples);
  const labels = new Map<string, unknown>();
  for (const result of after) {
    const [wanted, read] = [given.get(result.id)?.label, labelOf(property, result)];
    const [found, meant] = [
      valuesIn(read),
      isSelector(wanted) ? given.get(result.id)!.places.length : valuesIn(wanted),
    ];
    if (wanted !== undefined && found !== meant)
      warnings.push(`${result.id}: The rule finds ${found} of the column's values here, and the label has ${meant}.`);
    const label = wanted === undefined || isSelector(wanted) ? withoutGaps(read ?? undefined) : wanted;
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

/** By document, what the person has given. */
async function pointedAt(
  { model }: RuledSource,
  property: Property,
  samples: LoadedDocument[],
  edit: Edit,
  before: Result[],
) {
  const given = new Map<string, Pointed & { isConfirmed?: boolean }>();
  const { selectors = {}, labels = {} } = edit;
  checkSelectors(property, selectors);
  const stray = Object.keys(labels).find((id) => !samples.some((sample) => sample.id === id));
  if (stray !== undefined)
    throw new GleanerError("invalid_request", `A label is for "${stray}", which is not among the documents.`);
  for (const [at, sample] of Object.keys(selectors).length ? samples.entries() : [])
    given.set(sample.id, selected(await open(sample, model.settings), property, selectors, before[at]!));
  const idle = Object.keys(selectors).find(
    (key) => ![...given.values()].some(({ places }) => places.some((place) => place.key === key)),
  );
  if (idle !== undefined)
    throw new GleanerError("no_match", `The selector for ${idle} finds no value in any sample, or is not valid CSS.`);

  for (const [at, sample] of samples.entries()) {
    const label = own(labels, sample.id);
    if (label === undefined) continue;
    const places = own(edit.places, sample.id);
    // A value that is confirmed is meant where it is read now.
    const isConfirmed = !places && label !== null && dequal(label, labelOf(property, before[at]!));
    const evidence = own(before[at]!.evidence, property.name);
    const present = isConfirmed ? placesOf((await open(sample, model.settings)).document, property, evidence) : [];
    given.set(sample.id, { label, places: places ?? present.map(markOf), isConfirmed });
  }
  if (!given.size) throw new GleanerError("invalid_request", "Give labels or selectors.");
  return given;
}

/** Rules whose values are all confirmed stay as they are. New ones could agree on the samples and differ elsewhere. */
async function confirmedRules(ruled: RuledSource, property: Property, sample: LoadedDocument) {
  const { document } = await open(sample, ruled.model.settings);
  const serving = coveringOf(matchServed(ruled, document), property);
  if (!serving || serving.broken.length) return [];
  return property.columns.flatMap(({ key }): [string, ColumnRules][] => {
    const stored = own(serving.template.columns, key);
    return stored ? [[key, stored]] : [];
  });
}

/** A value that its rule missed, and that was found some other way, does not speak for the rule. */
function isRulesOwn(property: Property, { method, evidence }: Result): boolean {
  return (
    method === "rules" && cellsOf(property, own(evidence, property.name)).every(([, { doubts }]) => !doubts?.length)
  );
}

function reviewed(template: Template, kept: [string, ColumnRules][]): Template {
  if (!kept.some(([, { rules }]) => rules.length)) return template;
  const columns = kept.map(([key, rules]) => {
    const confidence = Math.max(rules.confidence, own(template.columns, key)?.confidence ?? 0);
    return [key, { ...rules, origin: "reviewed", confidence }];
  });
  return { ...template, columns: Object.fromEntries(columns), landmarks: undefined };
}

const valuesIn = (label: unknown): number =>
  Array.isArray(label)
    ? label.flatMap((item) => (isObject(item) ? Object.values(item) : item)).filter((value) => value !== null).length
    : Number(label !== null);

/** That a rule finds nothing in a cell does not show that the cell is empty. */
function withoutGaps(label: unknown): unknown {
  const filled = (row: unknown) =>
    isObject(row) ? Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== null)) : row;
  return Array.isArray(label) ? label.map(filled) : label;
}
