// A value as it stands on one page. A rule stores this of its samples, and the checks compare a new page with that.

import { type Document, elementOf, Flag, isLeaf, type Node, type Span, spanOf } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { isStrong, lineAround } from "../../template/mentions.ts";
import { hashWords, surroundingsOf } from "../../template/surroundings.ts";
import { hashText } from "../../util/hash.ts";
import { strictTypeOf } from "../../values/index.ts";
import type { MentionType } from "../../values/types.ts";
import { valueKey } from "../locate.ts";
import { CHECKING } from "../tuning.ts";
import { amountOf, hasRoles, mentionsWithin, type Role, reachOf, roleOf } from "./roles.ts";

export interface Setting {
  /** The column's value. */
  span: Span;
  /** The amount, date or other mention that the value is or lies in. A plain text has none. */
  anchor: Span | undefined;
  /** `Flag.struck` and `Flag.hidden`. */
  state: number;
  role: Role;
  /** Hashes of the words next to a mention, or 0. */
  before: number;
  after: number;
  /** A mention that has only the right shape, as an amount without a currency. */
  isBare: boolean;
  /** Its text goes on with digits, or its element with text, that the value leaves out. */
  hasRest: boolean;
}

const WORDS_BEFORE = /(?:\p{L}+[^\p{L}\p{N}]+)?\p{L}+(?=[^\p{L}\p{N}]*$)/u;
/** What follows a comma or a bracket is about something else. */
const WORD_AFTER = /^[ /-]*\p{L}+/u;
const NEARBY = 32;
/** They change how a text looks, and make no new thing of it as a badge or a subtitle does. */
const EMPHASIS = new Set(["b", "i", "em", "strong", "u", "mark", "sub", "sup", "abbr", "code", "cite", "q"]);

/** The type as which a value is checked. A number or a text that is an amount is checked as one. */
export function typeOf(document: Document, span: Span): MentionType | undefined {
  const own = span.mention?.type;
  if ((own && own !== "number") || span.text.length > NEARBY || span.start === span.end) return own;
  const isAll = (amount: Span) => isStrong(amount) && amount.start <= span.start && amount.end >= span.end;
  return /\d/.test(span.text) && mentionsWithin(document, span, "money").some(isAll) ? "money" : own;
}

export function settingOf(document: Document, span: Span, type: MentionType | undefined, known?: Span): Setting {
  const anchor = known ?? (type && span.mention?.type !== type ? mentionsWithin(document, span, type)[0] : span);
  const state = span.node.flags & (Flag.struck | Flag.hidden);
  if (!type || !anchor) {
    const hasRest =
      isLeaf(span.node) &&
      span.text.length === span.node.end - span.node.start &&
      lineOf(document, span).text !== span.text;
    return { span, anchor: undefined, state, role: "plain", before: 0, after: 0, isBare: false, hasRest };
  }
  const { node, start, end } = anchor;
  const trail = document.text.slice(end, Math.min(node.end, end + NEARBY));
  return {
    span,
    anchor,
    state: state | (node.flags & (Flag.struck | Flag.hidden)),
    role: roleOf(document, anchor),
    before: wordsBefore(document, anchor),
    after: hashWords(WORD_AFTER.exec(trail)?.[0] ?? ""),
    isBare: !isStrong(anchor) && !(node.flags & Flag.embedded),
    hasRest: /\d/.test(document.text.slice(Math.max(node.start, start - NEARBY), start) + trail),
  };
}

/** The last words of its line that follow any other such mention, or else its label. */
function wordsBefore(document: Document, { node, start, mention }: Span): number {
  const from = Math.max(lineAround(document, start).start, start - NEARBY);
  const previous =
    from < start ? mentionsWithin(document, { start: from, end: start }, mention!.type).at(-1) : undefined;
  const lead = document.text.slice(previous?.end ?? from, start);
  const around = surroundingsOf(document);
  return from < start ? hashWords(WORDS_BEFORE.exec(lead)?.[0] ?? "") : around.phrase(around.label(node));
}

/** A text with all that its element holds on the same line. */
function lineOf(document: Document, span: Span): Span {
  const [element, line] = [elementOf(span.node), lineAround(document, span.start)];
  if (element.children.length === 1) return span;
  return spanOf(document, element, Math.max(element.start, line.start), Math.min(element.end, line.end));
}

/** The whole of a text that mere emphasis has cut into pieces. */
export function rejoined(document: Document, span: Span): Span | undefined {
  const isEmphasis = (node: Node) =>
    isLeaf(node) ||
    (EMPHASIS.has(node.tag) && !node.classes && node.flags === (span.node.flags | (node.flags & Flag.bold)));
  return elementOf(span.node).children.every(isEmphasis) ? lineOf(document, span) : undefined;
}

/** The column's value in a mention of the type that it is checked as. */
export function valueIn(document: Document, column: Column, anchor: Span): Span | undefined {
  const type = strictTypeOf(column);
  if (!type) return spanOf(document, anchor.node, anchor.start, anchor.end);
  return type === anchor.mention!.type ? anchor : mentionsWithin(document, anchor, type)[0];
}

/** The like of a value beside it: mentions of its type, or the texts of the like elements on either side. */
export function neighboursOf(document: Document, { span, anchor }: Setting, column: Column): Span[] {
  if (anchor) {
    const { type } = anchor.mention!;
    const line = lineAround(document, anchor.start);
    const reach = reachOf(document, anchor);
    const inLine = { start: Math.max(line.start, reach.start), end: Math.min(line.end, reach.end) };
    const range = !hasRoles(type) ? anchor.node : column.shape === "one" ? reach : inLine;
    return mentionsWithin(document, range, type).filter(
      (other) => other !== anchor && (isStrong(other) || !isStrong(anchor)),
    );
  }
  if (span.start === span.end || span.text.length < span.node.end - span.node.start - 2) return [];
  const element = elementOf(span.node);
  const siblings = element.parent?.children ?? [];
  const at = siblings.indexOf(element);
  const isReplaced = element.flags & ~element.parent!.flags & (Flag.struck | Flag.hidden);
  const isLike = ({ tag, classes }: Node) =>
    tag === element.tag && classes === element.classes && (classes || tag === "h1");
  return [siblings[at - 1], siblings[at + 1]].flatMap((node) =>
    node && node.end > node.start && (isLike(node) || (isReplaced && node.tag === "ins"))
      ? [spanOf(document, node)]
      : [],
  );
}

/** The neighbours that would give another value. An amount on a line of its own, with words of its own, must be a likely reduction. */
export function rivalsOf(document: Document, setting: Setting, column: Column): Span[] {
  const { span, anchor = span } = setting;
  const isApart = (other: Span) => {
    if (
      other.mention?.type !== "money" ||
      lineAround(document, other.start).start === lineAround(document, anchor.start).start
    )
      return false;
    const share = amountOf(other) / amountOf(anchor);
    const isReduction = share < 1 && share >= CHECKING.leastShare.unmarked;
    return (
      !isReduction && wordsBefore(document, other) !== 0 && !["former", "current"].includes(roleOf(document, other))
    );
  };
  return neighboursOf(document, setting, column).filter(
    (other) => valueKey(other) !== valueKey(anchor) && !isApart(other),
  );
}

/** Knows a rival again on another page. Classes play no part, so that a new style sheet makes no new rivals. */
export function rivalKey(document: Document, rival: Span): number {
  if (!rival.mention) return hashText(elementOf(rival.node).tag);
  // In a mail the words may be a person's name.
  return hashText(
    elementOf(rival.node).tag + roleOf(document, rival),
    document.kind === "page" ? wordsBefore(document, rival) : 0,
  );
}
