import {
  type Document,
  derived,
  isLeaf,
  leafCount,
  type Node,
  type Range,
  type Span,
  spanOf,
} from "../document/tree.ts";
import { entry, firstPast } from "../util/collections.ts";
import { annotatorOf, findMentions } from "../values/index.ts";
import type { Mention, MentionType } from "../values/types.ts";

/** From this strength on, a mention is more than the right shape. */
export const STRONG = 0.5;

/** Annotators take many times a text's memory, so they read this far into one text or line. */
const MAX_ANNOTATED = 200_000;

/** How far up an annotator may look, as for the date that a `+1` counts from. */
const MAX_ABOVE = 600;

const YEAR = /\d{4}/;
const EITHER_ORDER = /^(?:(?:0?\d|1[0-2])[./-]){2}/;
const MAX_TIME_LEAVES = 4;
const MAX_TIME_LENGTH = 80;

const lineStarts = derived((document) => {
  const starts = [0];
  for (let at = document.text.indexOf("\n"); at >= 0; at = document.text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
});

/** By type, then by leaf. */
const found = derived(() => new Map<MentionType, (Span[] | undefined)[]>());
const NONE: Span[] = [];

export function lineAround(document: Document, offset: number): Range {
  const starts = lineStarts(document);
  const next = firstPast(starts, (start) => start > offset);
  return { start: starts[next - 1]!, end: (starts[next] ?? document.text.length + 1) - 1 };
}

/** The text that a span was found in. */
export function wordsAround(document: Document, { node, start, mention }: Span): Range {
  return annotatorOf(mention?.type).readsLines ? lineAround(document, start) : node;
}

/** The light annotations of one type in a node. Each belongs to the text that holds its core or its middle. */
export function mentionsIn(document: Document, node: Node, type: MentionType): Span[] {
  const byLeaf = entry(found(document), type, () => new Array<Span[] | undefined>(document.leaves.length));
  let spans = NONE;
  for (let at = node.firstLeaf; at < node.endLeaf; at++) {
    if (!byLeaf[at]) annotate(document, document.leaves[at]!, type, byLeaf);
    if (isLeaf(node)) return byLeaf[at]!;
    if (spans === NONE && byLeaf[at]!.length) spans = [];
    for (const span of byLeaf[at]!) spans.push(span);
  }
  return spans;
}

/** Annotates a text, or the whole line that it stands in. */
function annotate(document: Document, leaf: Node, type: MentionType, byLeaf: (Span[] | undefined)[]): void {
  const { leaves, text, context } = document;
  const { start, end } = annotatorOf(type).readsLines ? lineAround(document, leaf.start) : leaf;
  let at = leaf.firstLeaf;
  while (at > 0 && leaves[at - 1]!.start >= start) at--;
  let first = at;
  for (let each = at; each < leaves.length && leaves[each]!.start < end; each++) byLeaf[each] = NONE;
  // An excerpt lacks some of what stands above.
  const above = () => (document.isExcerpt ? "" : text.slice(Math.max(0, start - MAX_ABOVE), start));
  for (const mention of findMentions(type, text.slice(start, Math.min(end, start + MAX_ANNOTATED)), context, above)) {
    const [from, to] = [start + mention.start, start + mention.end];
    while (leaves[at]!.end <= (mention.core === undefined ? (from + to) >> 1 : start + mention.core)) at++;
    if (byLeaf[at] === NONE) byLeaf[at] = [];
    byLeaf[at]!.push({ node: leaves[at]!, start: from, end: to, text: text.slice(from, to), mention });
  }
  if (!annotatorOf(type).readsDatetime) return;
  for (; first < leaves.length && leaves[first]!.start < end; first++) {
    const exact = fromDatetime(document, leaves[first]!, type, byLeaf[first]!);
    if (exact) byLeaf[first] = [exact];
  }
}

/** The value of the `datetime` around a text, unless the text spells one out itself: that one is in the site's zone. */
function fromDatetime(document: Document, leaf: Node, type: MentionType, shown: Span[]): Span | undefined {
  let holder = leaf.parent!;
  while (
    !holder.details?.datetime &&
    holder.parent?.firstLeaf === leaf.firstLeaf &&
    leafCount(holder.parent) <= MAX_TIME_LEAVES
  )
    holder = holder.parent;
  const datetime = holder.details?.datetime;
  if (!datetime || holder.firstLeaf !== leaf.firstLeaf || holder.end - holder.start > MAX_TIME_LENGTH) return undefined;
  const [mention] = findMentions(type, datetime, document.context);
  if (!mention || (holder.tag !== "time" && 3 * (mention.end - mention.start) < datetime.length)) return undefined;
  const needsYear = YEAR.test(datetime.slice(mention.start, mention.end));
  const isCoarser = (written: Mention) => written.hasMonth === false || (written.hasDay === false && mention.hasDay);
  const isSpeltOut = ({ text, mention: written }: Span) =>
    !written!.isPartial && (!needsYear || (YEAR.test(text) && !EITHER_ORDER.test(text) && !isCoarser(written!)));
  return shown.some(isSpeltOut) ? undefined : { ...spanOf(document, leaf), mention };
}

const everywhere = derived(() => new Map<MentionType, Span[]>());

/** All mentions of one type, in document order. */
export function allMentions(document: Document, type: MentionType): Span[] {
  return entry(everywhere(document), type, () => mentionsIn(document, document.nodes[0]!, type));
}

export function isStrong(span: Span): boolean {
  return span.mention !== undefined && span.mention.strength >= STRONG;
}
