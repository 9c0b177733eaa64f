// Reads a document by its source's rules, tier by tier.

import { mediumOf } from "../document/decode.ts";
import type { ReadOptions } from "../document/read.ts";
import type { Document } from "../document/tree.ts";
import type { Model } from "../model/model.ts";
import { type Findings, foundFor } from "../rules/apply.ts";
import { chooseTemplate, isMessage, isRecord } from "../rules/choose-template.ts";
import { markupOf } from "../rules/landmarks/excerpt.ts";
import { haveLandmarks, type Skimmed, skim } from "../rules/landmarks/skim.ts";
import type { ColumnRules, SourceRules, Template } from "../rules/rule.ts";
import type { Column, Property, Schema } from "../schema/columns.ts";
import type { InputDocument } from "../schema/input.ts";
import { own } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { addSecondOpinion } from "./second-opinion.ts";

export interface Known {
  source: string;
  template: Template;
  document: Document;
  findings: Findings;
}

const covers = (template: Template, { columns }: Property) => columns.some(({ key }) => own(template.columns, key));

/** Each property is read by the first tier whose template has rules for it and still fits the document. */
export function readByRules(model: Model, document: Document, tiers: SourceRules[]): Known | undefined {
  const { schema } = model;
  const served = new Map<string, ColumnRules | undefined>();
  const findings: Findings = { values: new Map(), rows: new Map(), rules: served };
  let left = schema.properties;
  let known: Known | undefined;
  for (const rules of tiers) {
    const best = left.length && chooseTemplate(schema, rules.templates, document);
    if (!best || (!known && !isRecord(best, document))) continue;
    known ??= { source: rules.name, template: best.template, document, findings };
    for (const { name } of left.filter((property) => covers(best.template, property))) {
      served.set(name, own(best.template.columns, name));
      if (best.findings.rows.has(name)) findings.rows.set(name, best.findings.rows.get(name)!);
      else findings.values.set(name, best.findings.values.get(name)!);
    }
    left = left.filter((property) => !covers(best.template, property));
  }
  if (known) addSecondOpinion(model, known);
  return known;
}

/** Whether a page that the classifier has read is only a message from a known source, such as a challenge. */
export function isMessagePage(
  { schema, settings }: Model,
  document: Document,
  tiers: SourceRules[],
  findings: Findings,
): boolean {
  const templates = tiers.flatMap((rules) => rules.templates).filter(({ kind }) => kind === "page");
  if (document.kind !== "page" || !templates.length) return false;
  const spansOf = (column: Column) =>
    foundFor(findings, column).flatMap(({ span, confidence }) => (confidence >= settings.minConfidence ? [span] : []));
  return isMessage(schema, templates, document, new Map(schema.columns.map((column) => [column, spansOf(column)])));
}

/** What `readByRules` would give, from an excerpt of the page. Undefined unless one tier alone has a say. */
export function readByLandmarks(
  schema: Schema,
  input: InputDocument,
  tiers: SourceRules[],
  options: ReadOptions,
): Known | undefined {
  let known: Known | undefined;
  for (const rules of tiers.filter(({ templates }) => templates.length)) {
    const marked = known ? [] : haveLandmarks(rules.templates);
    const skimmed = marked.length ? skimEach(schema, marked, input, options) : [];
    if (skimmed.length !== 1) return undefined;
    const { template, document, findings } = skimmed[0]!;
    known = { source: rules.name, template, document, findings };
    if (schema.properties.every((property) => covers(template, property))) break;
  }
  return known;
}

function skimEach(schema: Schema, templates: Template[], input: InputDocument, options: ReadOptions): Skimmed[] {
  try {
    const markup = mediumOf(input) === "html" ? markupOf(input) : undefined;
    return markup
      ? templates.flatMap(
          (template) => skim(schema, template, markup, input.url, { ...options, fetchedAt: input.fetchedAt }) ?? [],
        )
      : [];
  } catch (error) {
    // The full read says what is wrong with the document.
    if (error instanceof GleanerError) return [];
    throw error;
  }
}
