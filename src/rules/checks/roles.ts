// What any reader takes an amount or a date for, from the words, marks and amounts next to it.

import { type Document, derived, elementOf, Flag, leafAt, type Range, type Span, textOf } from "../../document/tree.ts";
import { Lexicon, sensesOf } from "../../locale/lexicon.ts";
import type { Column } from "../../schema/columns.ts";
import { isStrong, lineAround, mentionsIn } from "../../template/mentions.ts";
import { entry, firstPast, memoize } from "../../util/collections.ts";
import type { MoneyMention } from "../../values/money-forms.ts";
import type { MentionType } from "../../values/types.ts";
import { CHECKING } from "../tuning.ts";

/** `plain` says nothing either way. A `rate` is for a month or a kilo, and an `extra` is shipping or a deposit. */
export const ROLES = [
  "plain",
  ...["current", "former", "saving", "instalment", "extra", "rate"],
  ...["published", "updated"],
] as const;
export type Role = (typeof ROLES)[number];

interface Vocabulary {
  words: Lexicon;
  /** How class names and the keys of embedded data say the same. */
  markup: [Role, RegExp][];
}

const AMOUNTS: Vocabulary = {
  words: new Lexicon(() => sensesOf("price"), 3),
  markup: [
    ["former", /\b(?:was|rrp|msrp|uvp|compare|(?:old|previous|before|list) price|price (?:old|previous|before))\b/],
    ["saving", /\b(?:savings?|you save)\b/],
    ["instalment", /\binstall?ments?\b/],
    ["current", /\b(?:now|ins|(?:sale|special|current|final|new) price|price (?:sale|special|current|final|new))\b/],
  ],
};
const DATES: Vocabulary = {
  words: new Lexicon(() => sensesOf("dated")),
  markup: [
    ["published", /\b(?:published|posted|created)\b/],
    ["updated", /\b(?:updated?|modified|edited)\b/],
  ],
};
const VOCABULARIES: Record<MentionType, Vocabulary> = { money: AMOUNTS, date: DATES, "date-time": DATES };

const LEAD_LENGTH = 48;
/** Words such as "on" and "of" may stand between a term and its value. */
const MAX_PASSED_WORDS = 2;
const BEFORE_VALUE = /[\s:：]*(?:\(\d+ ?%\)|\d+ ?% ?\()?[\s:：(（.*]*$/;
const PHRASE = /^[^\p{L}\d]*\p{L}\D*$/u;
const TIMES = /\d ?[x×] ?(?:\p{L}{1,4} )?$/iu;
const FORMER_IN_NAME = /\b(?:regular|original|list|old|was|rrp|msrp|compare|previous|before|strike\w*)\b/;

export const hasRoles = (type: MentionType) => type in VOCABULARIES;
export const amountOf = ({ mention }: Span) => Number.parseFloat(mention!.key);

/** `oldPrice`, `old-price` and `old_price` alike, without the states that a class denies, as in `no-compare`. */
const wordsOfName = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ")
    .replace(/\b(?:no|has|with|without) \w+/g, "");

export function roleInName(name: string, type: MentionType): Role | undefined {
  const words = wordsOfName(name);
  return VOCABULARIES[type]?.markup.find(([, pattern]) => pattern.test(words))?.[0];
}

const namesFormer = memoize(({ name }: Column) => FORMER_IN_NAME.test(wordsOfName(name)));

export const isFormerPrice = (column: Column) =>
  namesFormer(column) && (column.format === "money" || /price/i.test(column.name));

/** The role that a column's name asks for, as `regular_price` and `dateModified` do. */
export function roleOfColumn(column: Column, type: MentionType): Role | undefined {
  return type === "money" && namesFormer(column) ? "former" : roleInName(column.name, type);
}

/** The mentions of a type that touch a range. */
export function mentionsWithin(document: Document, { start, end }: Range, type: MentionType): Span[] {
  const { leaves } = document;
  const found: Span[] = [];
  for (let at = firstPast(leaves, (leaf) => leaf.end > start); at < leaves.length && leaves[at]!.start < end; at++)
    for (const span of mentionsIn(document, leaves[at]!, type))
      if (span.end > start && span.start < end) found.push(span);
  return found;
}

/** The text that a reader takes in together with a mention, as far as a heading or a few other phrases. */
export function reachOf(document: Document, { start, end, node }: Span): Range {
  if (node.flags & (Flag.embedded | Flag.title)) return node;
  const { leaves, body } = document;
  const [from, to] = [
    Math.max(0, start - CHECKING.reach.characters),
    Math.min(body.end, end + CHECKING.reach.characters),
  ];
  const stop = (first: number, step: number) => {
    for (let at = first, phrases = 0; leaves[at] && leaves[at]!.end > from && leaves[at]!.start < to; at += step) {
      const isPhrase = PHRASE.test(textOf(document, leaves[at]!));
      if (isPhrase && (leaves[at]!.flags & Flag.heading || ++phrases > CHECKING.reach.phrases)) return leaves[at];
    }
    return undefined;
  };
  const [before, after] = [stop(node.firstLeaf - 1, -1), stop(node.endLeaf, 1)];
  return { start: before ? before.end - 1 : from, end: after ? after.start + 1 : to };
}

/** The term that leads up to a mention. In another text it must stand alone, or it may be part of a name or an advert. */
export function termBefore(document: Document, span: Span): (Range & { value: string }) | undefined {
  const from = Math.max(0, span.start - LEAD_LENGTH);
  let lead = document.text.slice(from, span.start).replace(BEFORE_VALUE, "");
  const leaf = leafAt(document, from + lead.length - 1);
  const isAttached = leaf.end > span.start || /[:：]/.test(document.text.slice(from + lead.length, span.start));
  if (!isAttached && leaf.flags & ~span.node.flags & (Flag.heading | Flag.link | Flag.chrome)) return undefined;
  const passable = span.mention!.type === "money" ? / \p{L}+$/u : /[ ,]+[\p{L}\d:.]+,?$/u;
  for (let passed = 0; passed <= MAX_PASSED_WORDS; passed++) {
    const term = VOCABULARIES[span.mention!.type]?.words.before(lead, lead.length, document.context.language);
    const start = from + (term?.start ?? 0);
    const isAlone = () => !/[\p{L}\p{N}]/u.test(document.text.slice(leaf.start, start));
    // "Før" is no "for", and "era" ends many an English phrase.
    const isMistaken =
      term?.isForeign &&
      (!term.senses.some(({ word }) => word === lead.slice(term.start).toLowerCase()) ||
        (/\p{L} $/u.test(lead.slice(0, term.start)) && term.end - term.start < 5));
    if (term && term.value !== "off" && !isMistaken && (isAttached || isAlone()))
      return { ...term, start, end: from + term.end };
    const shorter = lead.replace(passable, "");
    if (shorter === lead || from + shorter.length <= leaf.start) return undefined;
    lead = shorter;
  }
  return undefined;
}

/** A term that closes the mention's own text: "£20 off", "£399 RRP". */
function roleAfter({ text, context }: Document, { node, end, mention }: Span): Role | undefined {
  const rest = text.slice(end, Math.min(node.end, end + LEAD_LENGTH)).replace(/^[ (（]+/, "");
  const term = VOCABULARIES[mention!.type]!.words.at(rest, 0, context.language);
  if (!term || !/^\s*(?:$|[)）/|,;·!])/.test(rest.slice(term.end))) return undefined;
  if (term.senses.some(({ value }) => value === "off")) return "saving";
  return (["former", "published", "updated"] as const).find((role) => role === term.value);
}

/** From the elements that hold the mention and none of its like. */
function roleInMarkup(document: Document, span: Span): Role | undefined {
  const { type } = span.mention!;
  for (let node = elementOf(span.node); node.end - node.start <= span.text.length + LEAD_LENGTH; node = node.parent!) {
    if (!node.parent || mentionsIn(document, node, type).some((other) => other !== span && isStrong(other))) break;
    const role = roleInName(`${node.tag} | ${node.classes} | ${node.name}`, type);
    if (role) return role;
  }
  return undefined;
}

function roleOfRate({ text }: Document, { start, end, mention }: Span): Role | undefined {
  if (TIMES.test(text.slice(Math.max(0, start - 10), start))) return "instalment";
  return (mention as MoneyMention).period || /^ ?\/ ?\d* ?\p{L}/u.test(text.slice(end, end + 10)) ? "rate" : undefined;
}

const stated = derived(() => new Map<Span, Role>());

/** What is said of the mention itself. Words outrank class names, which themes leave on whatever they hold. */
export function statedRole(document: Document, span: Span): Role {
  return entry(stated(document), span, () => {
    const isAmount = span.mention!.type === "money";
    if (isAmount && span.node.flags & Flag.struck) return "former";
    const term = termBefore(document, span)?.value as Role | undefined;
    const inWords = (term === "plain" ? undefined : term) ?? roleAfter(document, span);
    if (inWords && inWords !== "current") return inWords;
    return (isAmount ? roleOfRate(document, span) : undefined) ?? inWords ?? roleInMarkup(document, span) ?? "plain";
  });
}

/** A lower amount shows that a price is the former one, if it is marked as current or nothing stands between them. */
function undercuts(document: Document, lower: Span, price: Span): boolean {
  const share = amountOf(lower) / amountOf(price);
  if (!(share < 1 && isStrong(lower)) || lower.node.flags & ~price.node.flags & (Flag.hidden | Flag.chrome | Flag.link))
    return false;
  const role = statedRole(document, lower);
  const [first, second] = lower.start < price.start ? [lower, price] : [price, lower];
  if (role === "current") {
    const between = document.leaves.slice(first.node.endLeaf, second.node.firstLeaf);
    const isOtherItem = between.some(({ flags }) => flags & ~price.node.flags & (Flag.heading | Flag.link));
    const hasOwnFormer = mentionsWithin(document, { start: first.end, end: second.start }, "money").some(
      (each) => statedRole(document, each) === "former",
    );
    return (
      share >= CHECKING.leastShare.marked && statedRole(document, price) === "plain" && !isOtherItem && !hasOwnFormer
    );
  }
  if (role !== "plain" || share < CHECKING.leastShare.bare) return false;
  const gap = textOf(document, { start: first.end, end: termBefore(document, second)?.start ?? second.start });
  const line = {
    start: lineAround(document, lower.start).start,
    end: termBefore(document, lower)?.start ?? lower.start,
  };
  const isNamed = first === lower && /\p{L}/u.test(textOf(document, line));
  return /^\s*(?:[-−(]*\d+ ?%\)?\s*)?\(?$/.test(gap) && !isNamed && cellOf(first) === cellOf(second);
}

/** Two cells of a table hold different things, whatever their amounts. */
function cellOf({ node }: Span) {
  let cell = node.parent;
  while (cell && cell.tag !== "td" && cell.tag !== "li") cell = cell.parent;
  return cell;
}

export function roleOf(document: Document, span: Span): Role {
  const { type } = span.mention!;
  if (!hasRoles(type)) return "plain";
  const role = statedRole(document, span);
  if (type !== "money" || document.kind !== "page") return role;
  const others = mentionsWithin(document, reachOf(document, span), type);
  const isPrice = (each: Span) => isStrong(each) && ["plain", "current"].includes(statedRole(document, each));
  // A rent is the price. A monthly rate beside a far higher price is a way to pay it.
  if (role === "rate" && (span.mention as MoneyMention).period)
    return others.some((other) => isPrice(other) && amountOf(other) >= 2 * amountOf(span)) ? "instalment" : role;
  return isPrice(span) && others.some((other) => undercuts(document, other, span)) ? "former" : role;
}

export const hasUnit = ({ mention }: Span) =>
  mention !== undefined && "measure" in mention && mention.measure !== undefined;
