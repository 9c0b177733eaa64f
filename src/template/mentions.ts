import { findMentions } from "../annotate/index.ts";
import type { Mention, MentionType } from "../annotate/types.ts";
import { entry, firstPast } from "../collections.ts";
import { type Document, derived, isLeaf, leafAt, type Node, type Span, textOf } from "../document/tree.ts";

/** From this strength on, a mention is more than the right shape. */
export const STRONG = 0.5;

/** Markup may cut these in two (`R$ <b>500</b>`), so they are read from whole lines. Names are not: two links side by side are two names. */
const READ_BY_LINE = new Set<MentionType>(["money", "date", "time", "date-time", "phone"]);

/** Annotators take many times a text's memory, so they read this far into one text or line. */
const MAX_STRETCH = 200_000;

const lineStarts = derived((document) => {
  const starts = [0];
  for (let at = document.text.indexOf("\n"); at >= 0; at = document.text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
});

const found = derived(() => new Map<MentionType, Map<number, Span[]>>());

export function lineAround(document: Document, offset: number): { start: number; end: number } {
  const starts = lineStarts(document);
  const next = firstPast(starts, (start) => start > offset);
  return { start: starts[next - 1]!, end: (starts[next] ?? document.text.length + 1) - 1 };
}

/** The text that a span was found in. */
export function wordsAround(document: Document, { node, start, mention }: Span): { start: number; end: number } {
  return mention && READ_BY_LINE.has(mention.type) ? lineAround(document, start) : node;
}

/** The light annotations of one type in a node. Each belongs to the text that holds its middle. */
export function mentionsIn(document: Document, node: Node, type: MentionType): Span[] {
  if (!isLeaf(node)) {
    return document.leaves.slice(node.firstLeaf, node.endLeaf).flatMap((leaf) => mentionsIn(document, leaf, type));
  }
  const stretch = READ_BY_LINE.has(type) ? lineAround(document, node.start) : node;
  const cache = entry(found(document), type, () => new Map<number, Span[]>());
  const spans = entry(cache, stretch.start, () =>
    findMentions(type, textOf(document, stretch).slice(0, MAX_STRETCH), document.context).map((mention) =>
      placed(document, mention, stretch.start),
    ),
  );
  if (!spans.length || stretch === node) return spans;
  const firstFrom = (index: number) => firstPast(spans, (span) => span.node.index >= index);
  return spans.slice(firstFrom(node.index), firstFrom(node.index + 1));
}

const everywhere = derived(() => new Map<MentionType, Span[]>());

/** All mentions of one type, in document order. */
export function allMentions(document: Document, type: MentionType): Span[] {
  return entry(everywhere(document), type, () => mentionsIn(document, document.nodes[0]!, type));
}

export function isStrong(span: Span): boolean {
  return span.mention !== undefined && span.mention.strength >= STRONG;
}

function placed(document: Document, mention: Mention, offset: number): Span {
  const [start, end] = [offset + mention.start, offset + mention.end];
  return { node: leafAt(document, (start + end) >> 1), start, end, text: document.text.slice(start, end), mention };
}
