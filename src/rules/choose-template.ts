// Chooses among a source's templates by what their rules find.

import type { Document } from "../document/tree.ts";
import type { Schema } from "../schema/columns.ts";
import { soundsLikeRefusal } from "../template/refusal.ts";
import { maxBy, own, sum } from "../util/collections.ts";
import { applyRules, type Findings, foundFor } from "./apply.ts";
import type { Broken } from "./cue-match.ts";
import type { Template } from "./rule.ts";
import { matchTemplates } from "./template.ts";
import { CHOOSING } from "./tuning.ts";

const MAX_TRIED = 3;

export interface TemplateResult {
  template: Template;
  findings: Findings;
  /** How many columns the template's samples nearly always had, and how many of those were found. */
  expected: number;
  found: number;
}

export function applyTemplate(
  schema: Schema,
  template: Template,
  document: Document,
  broken: Broken = [],
): TemplateResult {
  const findings = applyRules(document, schema, template.columns, broken);
  const { presence, confidence } = CHOOSING.usual;
  const usual = schema.columns.filter(({ key }) => {
    const stored = own(template.columns, key);
    return stored?.rules.length && stored.presence >= presence && stored.confidence >= confidence;
  });
  const found = sum(usual, (column) =>
    Number(foundFor(findings, column).some(({ failedCheck }) => column.shape === "cell" || !failedCheck)),
  );
  return { template, findings, expected: usual.length, found };
}

/** The result of the closest template that finds all it expects, or else of the one that finds most. */
export function chooseTemplate(schema: Schema, templates: Template[], document: Document): TemplateResult | undefined {
  const results: TemplateResult[] = [];
  for (const { template, broken } of matchTemplates(templates, document).slice(0, MAX_TRIED)) {
    const result = applyTemplate(schema, template, document, broken);
    if (result.found === result.expected) return result;
    results.push(result);
  }
  return maxBy(results, ({ found }) => found);
}

/** An error page in the site's own layout has a heading where the title was, and little else. */
export function isRecord({ found, expected }: TemplateResult, document: Document): boolean {
  return found >= Math.max(2, expected) || (found >= expected / 2 && !soundsLikeRefusal(document));
}
