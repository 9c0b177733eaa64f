// Reads a page of a known template from the elements that its landmarks point out. Anything uncertain gives
// undefined, and the page is then read in full.

import type { ReadOptions } from "../../document/read.ts";
import { type Document, Flag } from "../../document/tree.ts";
import { type Column, isSpanColumn, type Schema } from "../../schema/columns.ts";
import { fitIn } from "../../template/fingerprint.ts";
import { wordsAround } from "../../template/mentions.ts";
import { compareText, memoize, own } from "../../util/collections.ts";
import { digest, hashText } from "../../util/hash.ts";
import { readValue } from "../../values/index.ts";
import { type Found, foundFor } from "../apply.ts";
import { mayHaveTurnedUp } from "../checks/absence.ts";
import type { Doubt } from "../checks/checks.ts";
import { copiesOf, homesOf, isCheckedByCopy, settlingText, touchesCut } from "../checks/extent.ts";
import { decisiveChoice } from "../choices/read.ts";
import { applyTemplate, isByRule, isRecord, type TemplateResult } from "../choose-template.ts";
import type { ColumnRules, Rule, Template } from "../rule.ts";
import { type Markup, readExcerpt } from "./excerpt.ts";

export interface Skimmed extends TemplateResult {
  document: Document;
}

/** Between them, these read a decimal mark and a numeric date in every way. */
const LANGUAGES = ["en", "de"];

export function digestOfRules({ columns }: Template): string {
  const named = Object.entries(columns).sort(([a], [b]) => compareText(a, b));
  return digest(
    named.flatMap(([key, { rules }]) => [hashText(key), ...rules.flatMap(({ cues }) => cues.map(({ hash }) => hash))]),
  );
}

/** The templates whose landmarks still hold: no rule has changed since, and no template has joined that may share them. */
export const haveLandmarks = memoize((templates: Template[]) =>
  templates.filter((template) => {
    const { landmarks } = template;
    return landmarks?.rules === digestOfRules(template) && templates.every(({ id }) => landmarks.peers.includes(id));
  }),
);

/** Whether a missing value is simply absent: some samples lacked it too, and the page has the markup that they all had. */
export function mayLack({ landmarks }: Template, { markup = "" }: Document, { key }: Column): boolean {
  return landmarks?.optional.includes(key) === true && landmarks.usual.every((tag) => markup.includes(tag));
}

/** Tries the narrow excerpt, and the wide one if that may settle what is left open. */
export function skim(
  schema: Schema,
  template: Template,
  markup: Markup,
  url: string | undefined,
  options: ReadOptions,
): Skimmed | undefined {
  const { narrow, wide } = template.landmarks!;
  for (const selection of [narrow, wide]) {
    const document = readExcerpt(markup, selection, url, options);
    if (!document) return undefined;
    const result = applyTemplate(schema, template, document);
    const columns = schema.columns.map((column) => ({
      column,
      stored: own(template.columns, column.key),
      all: foundFor(result.findings, column),
    }));
    const isHopeless = ({ column, stored, all }: Outcome) => {
      if (!isSpanColumn(column) && !decisiveChoice(document, column, stored, all[0])) return true;
      if (stored?.absence && mayHaveTurnedUp(document, markup.view, column, stored.absence)) return true;
      if (stored?.rules.length && !all.some(isByRule) && !mayLack(template, document, column)) return true;
      return all.some((found) => needsWholePage(document, column, found));
    };
    if (columns.some(isHopeless) || !isRecord(result, document)) return undefined;
    if (columns.every((outcome) => isSettled(template, document, outcome, selection === wide)))
      return { ...result, document };
  }
  return undefined;
}

interface Outcome {
  column: Column;
  stored: ColumnRules | undefined;
  all: Found[];
}

/** Whether no excerpt, however wide, can settle a value. */
function needsWholePage({ context }: Document, column: Column, found: Found): boolean {
  const { span, conventions, failedCheck, isFirm, review } = found;
  // The classifier breaks a tie. Whether a class conceals an element depends on how much text that has.
  const isOpen = (doubt: Doubt) => doubt === "hidden" || doubt === "struck" || (doubt === "moved" && !isFirm);
  if (failedCheck || review?.tied.length || review?.doubts.some(isOpen)) return true;
  const readIn = (language?: string) =>
    JSON.stringify(readValue(column, span.mention!, { ...context, language }, conventions));
  return span.mention !== undefined && new Set([context.language, ...LANGUAGES].map(readIn)).size > 1;
}

/** After a redesign some cues stop counting, and only the whole page shows that there was one. */
const hasItsLayout = ({ core }: Template, document: Document) =>
  fitIn("paths", core, document) > 0 && fitIn("classes", core, document) > 0;

/** Whether the rest of the page could not have changed a column's values. */
function isSettled(template: Template, document: Document, { stored, all }: Outcome, isWide: boolean): boolean {
  const isCertain = ({ span, path, confidence, isFirm, review }: Found) =>
    isFirm !== false &&
    !touchesCut(document, wordsAround(document, span)) &&
    // Neither the position of a copy is known, nor just how many of its cues a place has lost.
    (review ? path || !(span.node.flags & Flag.embedded) : confidence === stored!.confidence);
  if (!all.every(isCertain)) return false;
  const doubted = all.flatMap(({ span, review }) => (review ? [span, review.answer ?? span] : []));
  if (all.length && !doubted.length) return true;
  // A doubted or missing value is looked for beside its place, where it used to stand and in its copies.
  const rules = stored?.rules ?? [];
  const hasCopies = (rule: Rule) =>
    (isWide || isCheckedByCopy(rule)) && (!all.length || copiesOf(document, rule).length > 0);
  if (!rules.filter(({ baseline }) => baseline?.copies.length).every(hasCopies)) return false;
  if (doubted.length && !hasItsLayout(template, document)) return false;
  const read = [
    ...rules.flatMap((rule) => homesOf(document, rule)),
    ...doubted.map((span) => settlingText(document, span)),
  ];
  return !read.some((range) => touchesCut(document, range));
}
