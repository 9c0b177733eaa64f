// Reads a page of a known template from the fragments that its landmarks point out. Anything uncertain gives undefined,
// and the page is then read in full.

import type { ReadOptions } from "../../document/read.ts";
import { CUT, type Document, type Span, textOf } from "../../document/tree.ts";
import { type Column, isSpanColumn, type Schema } from "../../schema/columns.ts";
import { wordsAround } from "../../template/mentions.ts";
import { compareText, memoize, own } from "../../util/collections.ts";
import { digest, hashText } from "../../util/hash.ts";
import { readValue } from "../../values/index.ts";
import { type Found, foundFor } from "../apply.ts";
import { mayHaveTurnedUp } from "../checks/absence.ts";
import { decisiveChoice } from "../choices/read.ts";
import { applyTemplate, isRecord, type TemplateResult } from "../choose-template.ts";
import type { Landmarks, Template } from "../rule.ts";
import { readExcerpt } from "./excerpt.ts";
import type { Markup } from "./search.ts";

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

export function skim(
  schema: Schema,
  template: Template,
  markup: Markup,
  url: string | undefined,
  options: ReadOptions,
): Skimmed | undefined {
  const { fragments } = template.landmarks!;
  const excerpt = readExcerpt(markup, fragments, [template.columns], url, options);
  // A fragment that stops at another level was cut short, as by a longer list.
  if (!excerpt || fragments.some(({ end }, at) => end !== excerpt.ends[at])) return undefined;
  const { document } = excerpt;

  const result = applyTemplate(schema, template, document);
  const isSettled = (column: Column) => {
    const all = foundFor(result.findings, column);
    const stored = own(template.columns, column.key);
    if (!isSpanColumn(column) && !decisiveChoice(document, column, stored, all[0])) return false;
    if (stored?.absence) return !mayHaveTurnedUp(document, markup.view, column, stored.absence);
    if (!all.length) return mayLack(template, template.landmarks!, column);
    return all.every((found) => isCertain(document, column, found) && hasItsBase(found.span, markup, url));
  };
  return schema.columns.every(isSettled) && isRecord(result, document) ? { ...result, document } : undefined;
}

function mayLack({ columns }: Template, { optional }: Landmarks, { key }: Column): boolean {
  return !own(columns, key)?.rules.length || optional.includes(key);
}

/** Whether the rest of the page could neither have changed the value nor how it is read. */
export function isCertain(
  document: Document,
  column: Column,
  { span, conventions, isFirm, failedCheck, review }: Found,
) {
  if (!isFirm || failedCheck || review || textOf(document, wordsAround(document, span)).includes(CUT)) return false;
  const { mention } = span;
  if (!mention) return true;
  const [value, ...others] = [document.context.language, ...LANGUAGES].map((language) =>
    JSON.stringify(readValue(column, mention, { ...document.context, language }, conventions)),
  );
  return others.every((other) => other === value);
}

/** A relative link depends on `<base>`, and without a URL on the canonical link. */
function hasItsBase({ start, end, text }: Span, { view }: Markup, url: string | undefined): boolean {
  if (start !== end || URL.canParse(text)) return true;
  return !(url && URL.canParse(url) ? /<base\s/i : /<base\s|canonical/i).test(view);
}
