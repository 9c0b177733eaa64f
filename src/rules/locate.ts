import { absolute } from "../document/read.ts";
import { type Document, derived, Flag, nodeAround, type Span, spanOf, textOf } from "../document/tree.ts";
import { readYesOrNo } from "../locale/words.ts";
import type { Column } from "../schema/columns.ts";
import { blocksOfLabel, spanOfBlocks } from "../template/blocks.ts";
import { applyCut, LINK } from "../template/cut.ts";
import { allMentions } from "../template/mentions.ts";
import { entry, firstPast, groupBy, maxBy, memoize, sum } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";
import { WORD } from "../util/words.ts";
import { annotatorOf, couldMean, isLink, strictTypeOf } from "../values/index.ts";
import type { MentionType } from "../values/types.ts";

const MAX_ANSWER = 12;
const MAX_OCCURRENCES = 400;
/** A label this long may differ a little from the page, and is found by its two ends. */
export const LONG = { label: 120, end: 24, tolerance: 0.1 };

/** The document's words, squeezed and joined. For each: its offset in there, and where it starts and ends in the text. */
const wordIndex = derived(({ text }) => {
  const [words, offsets, starts, ends]: [string[], number[], number[], number[]] = [[], [0], [], []];
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    words.push(squeeze(match[0]));
    offsets.push(offsets.at(-1)! + words.at(-1)!.length);
    starts.push(match.index);
    ends.push(WORD.lastIndex);
  }
  // This lives as long as the document, so it is kept small.
  return {
    squeezed: words.join(""),
    offsets: Int32Array.from(offsets),
    starts: Int32Array.from(starts),
    ends: Int32Array.from(ends),
  };
});

/** The word that begins at an offset, or -1. One more begins at the very end. */
function wordAt(offsets: Int32Array, offset: number): number {
  const word = firstPast(offsets, (each) => each > offset) - 1;
  return offsets[word] === offset ? word : -1;
}

/** Every place where a label's value stands in the document. */
export function locate(document: Document, column: Column, label: unknown): Span[] {
  const type = strictTypeOf(column);
  if (type) return locateMention(document, column, type, label);
  if (typeof label === "object") return [];
  if (typeof label === "boolean") return answers(document).get(label) ?? [];
  const text = String(label).trim();
  const links = /^(?:https?:|\.{0,2}\/)\S+$/.test(text) || isLink(column) ? locateLink(document, text) : [];
  const spans = [...links, ...locateText(document, text)];
  const isShown = spans.some(({ node }) => !(node.flags & Flag.embedded));
  if (!column.mediaType || (isShown && column.shape !== "one")) return spans;
  const blocks = blocksOfLabel(document, shownText(column, text));
  // A label that begins or ends inside a line means just that part.
  const isPartOfLine = isShown && blocks.length === 1 && squeeze(textOf(document, blocks[0]!)) !== squeeze(text);
  return blocks.length && !isPartOfLine ? [spanOfBlocks(document, blocks)] : spans;
}

/** A long text without what only its Markdown has: the targets of links, and the numbers of items. */
export const shownText = ({ mediaType }: Column, text: string) =>
  mediaType === "text/markdown" ? text.replace(/\]\(\S+\)|^ *\d+\. /gm, "") : text;

/** The texts that say yes, and those that say no. */
const answers = derived((document) =>
  groupBy(
    document.leaves.filter(({ start, end }) => end - start <= MAX_ANSWER).map((leaf) => spanOf(document, leaf)),
    ({ text }) => readYesOrNo(text),
  ),
);

const located = derived(() => new Map<string, Span[]>());

/** The rows of a table repeat their labels, and each search goes through all mentions. */
function locateMention(document: Document, column: Column, type: MentionType, label: unknown): Span[] {
  return entry(located(document), JSON.stringify([column.key, label]), () =>
    allMentions(document, type).filter(({ mention }) => couldMean(column, mention!, document.context, label)),
  );
}

function locateLink(document: Document, label: string): Span[] {
  const wanted = absolute(label, document.baseUrl) ?? label;
  return document.nodes
    .filter(({ link }) => link && (link === label || absolute(link, document.baseUrl) === wanted))
    .flatMap((node) => applyCut(document, node, LINK));
}

function locateText(document: Document, label: string): Span[] {
  const wanted = squeeze(label);
  if (!wanted) return [];
  const { squeezed, offsets, starts, ends } = wordIndex(document);
  const spans: Span[] = [];
  const collect = (needle: string, endFor: (at: number) => number) => {
    for (
      let at = squeezed.indexOf(needle);
      at >= 0 && spans.length < MAX_OCCURRENCES;
      at = squeezed.indexOf(needle, at + 1)
    ) {
      const [start, end] = [starts[wordAt(offsets, at)], ends[wordAt(offsets, endFor(at)) - 1]];
      if (start !== undefined && end !== undefined) spans.push(withMarks(document, start, end, label));
    }
  };
  collect(wanted, (at) => at + wanted.length);
  if (!spans.length && wanted.length > LONG.label) {
    const tail = wanted.slice(-LONG.end);
    collect(wanted.slice(0, LONG.end), (at) => {
      const end = squeezed.indexOf(tail, at + wanted.length * (1 - LONG.tolerance) - LONG.end) + LONG.end;
      return end > at + LONG.end && end - at <= wanted.length * (1 + LONG.tolerance) ? end : -1;
    });
  }
  return spans;
}

/** Takes in the marks that open and close the label, such as the bracket of "(555) 123". */
function withMarks(document: Document, from: number, to: number, label: string): Span {
  const opening = /^[^\p{L}\p{N}]*/u.exec(label)![0];
  const closing = /[^\p{L}\p{N}]{0,8}$/u.exec(label.slice(-8))![0];
  const start = document.text.endsWith(opening, from) ? from - opening.length : from;
  const end = document.text.startsWith(closing, to) ? to + closing.length : to;
  return spanOf(document, nodeAround(document, start, end), start, end);
}

/** Whether two spans are one value in one place, give or take punctuation and the tail of a long text. */
export function isSamePlace(a: Span, b: Span): boolean {
  if (a.start === a.end || b.start === b.end) return a.node === b.node && a.text === b.text;
  if (a.end <= b.start || b.end <= a.start) return false;
  return (a.start === b.start && a.end === b.end) || isSameValue(a, b);
}

/** Squeezing takes many times a text's memory, and two texts that agree this far are the same value. */
const MAX_KEY_LENGTH = 20_000;

const keyOf = ({ mention, text }: Span) =>
  mention && !annotatorOf(mention.type).hint ? mention.key : squeeze(text.slice(0, MAX_KEY_LENGTH));

export const valueKey = memoize(keyOf);

export function isSameValue(a: Span, b: Span): boolean {
  const [first, second] = [valueKey(a), valueKey(b)];
  if (first === second) return true;
  const [short, long] = first.length < second.length ? [first, second] : [second, first];
  return short.length > LONG.label && short.length >= (1 - LONG.tolerance) * long.length && long.includes(short);
}

/** The text most like a label that was not found, to help whoever mends the label. */
export function nearestText(document: Document, label: unknown): string | undefined {
  const wanted = squeeze(typeof label === "object" ? JSON.stringify(label) : String(label)).slice(0, 200);
  const pairs = new Set(Array.from(wanted, (_, at) => wanted.slice(at, at + 2)));
  const likeness = (text: string) => sum(pairs, (pair) => Number(text.includes(pair))) / (pairs.size + text.length);
  const texts = document.leaves.map((leaf) => textOf(document, leaf).slice(0, 200));
  return maxBy(texts, (text) => likeness(squeeze(text)));
}

/** As `valueKey`, but links are the same if they lead to one address, whatever its query asks of a picture. */
export function sameValueKey({ baseUrl }: Document, span: Span): string {
  // This is asked once of every field, and remembering thousands of spans costs more than it saves.
  if (span.start !== span.end) return keyOf(span);
  return (absolute(span.text, baseUrl) ?? span.text).replace(/^https?:|#.*|(?<=\.(?:jpe?g|png|webp|avif))\?.*/gi, "");
}
