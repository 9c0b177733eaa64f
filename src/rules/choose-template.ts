// Chooses among a source's templates by what their rules find.

import { type Document, Flag, type Span } from "../document/tree.ts";
import { type Column, isSpanColumn, type Schema } from "../schema/columns.ts";
import { fitIn } from "../template/fingerprint.ts";
import { soundsLikeRefusal } from "../template/refusal.ts";
import { maxBy, own, sum } from "../util/collections.ts";
import { applyRules, type Findings, type Found, foundFor } from "./apply.ts";
import { newTexts, shareOfParts } from "./checks/parts.ts";
import type { Broken } from "./cue-match.ts";
import type { Template } from "./rule.ts";
import { matchTemplates } from "./template.ts";
import { CHOOSING } from "./tuning.ts";

const MAX_TRIED = 3;
const MAX_MESSAGE_LENGTH = 300;
const ASIDE = Flag.title | Flag.embedded | Flag.chrome;

export interface TemplateResult {
  template: Template;
  findings: Findings;
  /** How many columns the template's samples nearly always had, and how many of those were found. */
  expected: number;
  found: number;
  /** Whether these are more than a heading and a sentence, which any page has. */
  isSubstantial: boolean;
}

export const isByRule = ({ review }: Found) => !review || review.answer !== undefined;
const isInPlace = (found: Found) =>
  isByRule(found) && !found.failedCheck && !found.review?.doubts.includes("moved") && !(found.span.node.flags & ASIDE);

function isUsual({ columns }: Template, column: Column): boolean {
  if (!isSpanColumn(column)) return false;
  const { rules, presence = 0, confidence = 0 } = own(columns, column.key) ?? {};
  return Boolean(rules?.length) && presence >= CHOOSING.usual.presence && confidence >= CHOOSING.usual.confidence;
}

export function applyTemplate(
  schema: Schema,
  template: Template,
  document: Document,
  broken: Broken = [],
): TemplateResult {
  const findings = applyRules(document, schema, template.columns, broken);
  const usual = schema.columns.filter((column) => isUsual(template, column));
  const found = sum(usual, (column) =>
    Number(foundFor(findings, column).some((each) => isByRule(each) && (column.shape === "cell" || !each.failedCheck))),
  );
  const inPlace = usual.flatMap((column) => foundFor(findings, column).filter(isInPlace));
  const isSubstantial =
    inPlace.length > 2 ||
    inPlace.some(({ span }) => (span.mention && inPlace.length > 1) || span.text.length > MAX_MESSAGE_LENGTH);
  return { template, findings, expected: usual.length, found, isSubstantial };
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

/**
 * A challenge or an empty search in the site's own layout has a heading where the title was, and perhaps a sentence
 * where the description was. It lacks the other columns, and the parts of the template that stand among them.
 */
function hasOnlyFrame({ template, expected, isSubstantial, found }: TemplateResult, document: Document): boolean {
  if (document.kind === "mail" || isSubstantial) return false;
  const share = shareOfParts(template, document);
  if (share !== undefined) return share < CHOOSING.minParts.withValues;
  if (found >= Math.max(2, expected)) return false;
  const fit = Math.max(fitIn("classes", template.core, document), fitIn("paths", template.core, document));
  return soundsLikeRefusal(document) || (found < Math.min(2, expected) && fit < CHOOSING.minFitWithoutParts);
}

export function isRecord(result: TemplateResult, document: Document): boolean {
  return result.found >= result.expected / 2 && !hasOnlyFrame(result, document);
}

/**
 * For a page of a known site that no rule reads: whether it is a message, and no record in another layout. The
 * classifier finds something in any page's teasers and footer, so where the page brings little that is new, only
 * what it finds there counts.
 */
export function isMessage(
  schema: Schema,
  templates: Template[],
  document: Document,
  found: Map<Column, Span[]>,
): boolean {
  const usual = schema.columns.filter((column) => templates.some((template) => isUsual(template, column)));
  const count = (counts: (span: Span) => boolean) =>
    sum(usual, (column) => Number(found.get(column)?.some(counts) ?? false));
  if (count(() => true) < Math.min(2, usual.length)) return true;
  if (templates.some((template) => (shareOfParts(template, document) ?? 1) >= CHOOSING.minParts.withFewValues))
    return false;
  if (chooseTemplate(schema, templates, document)?.isSubstantial) return false;
  const fresh = newTexts(templates, document);
  const isFresh = ({ node }: Span) => fresh.some(({ start, end }) => start >= node.start && end <= node.end);
  return fresh.length < CHOOSING.minNewTexts && count(isFresh) < Math.min(usual.length, Math.max(2, usual.length / 2));
}
