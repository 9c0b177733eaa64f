// Rules in words. A rule holds hashes and no text, so its wording is read off a sample that it fits.

import type { RuleSummary } from "../../api/review.ts";
import { type Document, elementOf, nodeAround, type Span, textOf } from "../../document/tree.ts";
import { CUES, type CueName, cueValue } from "../../rules/cues.ts";
import { findWith } from "../../rules/match.ts";
import type { Rule, Template } from "../../rules/rule.ts";
import type { Property } from "../../schema/columns.ts";
import { applyCut } from "../../template/cut.ts";
import { own } from "../../util/collections.ts";
import { annotatorOf } from "../../values/index.ts";

const MAX_CLAUSES = 2;
const MAX_QUOTE = 40;
const ORDINALS = "first second third fourth fifth sixth seventh eighth".split(" ");

/** The cues that a person would name, the most telling first. */
const CLAUSES: [CueName, string][] = [
  ["label", "labelled"],
  ["header", "in the column"],
  ["rowLead", "in the row that starts with"],
  ["wordBefore", "after"],
  ["wordAfter", "before"],
  ["before", "after"],
  ["heading", "under the heading"],
  ["after", "before"],
];

export function summariseRules(properties: Property[], template: Template, documents: Document[]): RuleSummary[] {
  return properties.flatMap(({ columns }) =>
    columns.flatMap(({ key, shape }) => {
      const stored = own(template.columns, key);
      if (!stored) return [];
      const rules = stored.rules.map((rule) => ({
        sentence: sentenceOf(rule, shape !== "one", documents),
        path: rule.path,
      }));
      return [{ key, origin: stored.origin, confidence: stored.confidence, rules }];
    }),
  );
}

function sentenceOf(rule: Rule, many: boolean, documents: Document[]): string {
  const start = many ? "Each" : "The";
  const pattern = rule.pattern ? `, by the pattern “${rule.pattern}”` : "";
  for (const document of documents) {
    const span = findWith(document, [rule], many)[0]?.span;
    if (!span) continue;
    const clauses = clausesOf(rule, document, span);
    const element = `${clauses.length ? "" : positionOf(rule, span)}${elementAt(rule, span)}`;
    const example = span.text.length > MAX_QUOTE ? `${span.text.slice(0, MAX_QUOTE)}…` : span.text;
    const place = `${start} ${rankOf(rule, document, span)}${partOf(rule)} in ${element}`;
    return [place, ...clauses, `such as “${example}”`].join(", ") + pattern;
  }
  return `${start} ${partOf(rule)} at a place that no sample has${pattern}`;
}

const ordinal = (index: number) => ORDINALS[index] ?? `number ${index + 1}`;

/** Which of several in one text it is, as the departure and the arrival in "09:40 – 11:05". */
function rankOf({ cut }: Rule, document: Document, span: Span): string {
  const alike = cut.kind === "mention" ? applyCut(document, span.node, cut) : [];
  const rank = alike.findIndex(({ start }) => start === span.start);
  return alike.length > 1 && rank >= 0 ? `${ordinal(rank)} ` : "";
}

/** Where no wording tells an element from its like, their order does. */
function positionOf({ cues }: Rule, { node }: Span): string {
  const { tag, nth, parent } = elementOf(node);
  const hasLike = parent !== undefined && parent.children.filter((child) => child.tag === tag).length > 1;
  return hasLike && cues.some(({ name }) => name === "nth") ? `the ${ordinal(nth)} ` : "";
}

function partOf({ cut }: Rule): string {
  if (cut.kind === "link") return "link";
  if (cut.kind === "mention") return annotatorOf(cut.type).noun ?? cut.type.replace("-", " ");
  return cut.split ? "item of the list" : cut.after || cut.before ? "part of the text" : "text";
}

function elementAt({ cues }: Rule, { node }: Span): string {
  const { tag, id, classes } = elementOf(node);
  const uses = (name: CueName) => cues.some((cue) => cue.name === name);
  if (id && uses("name")) return `<${tag}#${id}>`;
  const names = uses("kind") || uses("classes") ? classes.split(/\s+/).filter(Boolean).slice(0, 2) : [];
  return `<${[tag, ...names].join(".")}>`;
}

function clausesOf({ cues }: Rule, document: Document, span: Span): string[] {
  const quoted = new Map<unknown, string>();
  for (const [name, words] of CLAUSES) {
    const holds = cues.some((cue) => cue.name === name && cue.hash === cueValue(name, document, span, 0));
    const stretch = holds ? CUES[name].wording?.(document, span) : undefined;
    if (!stretch) continue;
    const text = textOf(document, stretch).replace(/^[\s\p{P}]+|[\s:]+$/gu, "");
    const node = nodeAround(document, stretch.start, stretch.end);
    if (text && text.length <= MAX_QUOTE && !quoted.has(node)) quoted.set(node, `${words} “${text}”`);
  }
  return [...quoted.values()].slice(0, MAX_CLAUSES);
}
