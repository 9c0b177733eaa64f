import type { Document, Node, Range } from "../../document/tree.ts";
import { firstPast } from "../../util/collections.ts";

export interface SamplePage {
  document: Document;
  markup: string;
  range: Range | undefined;
}

const MAX = { length: 120, tags: 60 };
const START_TAG = /<[a-z]/gi;
/** A landmark stops after a tag's name, an attribute, a tag or a word. */
const STOP = /^<\w+\s|\w["']|>|(?<=>[^<>]*)[a-z]{2}(?![\w&])/gi;
/** Bytes beyond ASCII depend on the encoding, line ends on who saved the page, and numbers are data. */
const UNFIT = /[^ -~]|\d{4}|(?<=>\W*)\d/;
/** A landmark must be found in this share of the samples. The others are read in full. */
export const MIN_SHARE = 0.75;

function* spellings(markup: string, offset: number): Generator<string> {
  const opening = markup.slice(offset, offset + MAX.length).split(UNFIT, 1)[0]!;
  for (const stop of opening.matchAll(STOP)) yield opening.slice(0, stop.index + stop[0].length);
}

function tagsIn(markup: string, start: number, end: number): number[] {
  return [...markup.slice(start, end).matchAll(START_TAG)].map(({ index }) => start + index);
}

function textsBefore({ leaves, body }: Document, offset: number): number {
  return firstPast(leaves, (leaf) => leaf.firstLeaf >= body.endLeaf || leaf.offset >= offset);
}

/** The elements that are open at an offset, innermost first. */
function openAt({ nodes, body }: Document, offset: number): Node[] {
  const isPast = (node: Node) =>
    node.depth <= body.depth ? node.index > body.index : node.offset >= offset || node.start > body.end;
  const open: Node[] = [];
  for (let node = nodes[firstPast(nodes, isPast)]?.parent; node && node.depth > body.depth; node = node.parent) {
    if (node.offset < offset) open.push(node);
  }
  return open;
}

/** Landmarks that occur once, before the range, nearest first. */
export function* openings(samples: SamplePage[]): Generator<string> {
  const { document, markup, range } = samples.find((sample) => sample.range)!;
  const near = tagsIn(markup, Math.max(0, range!.start - MAX.tags * MAX.length), range!.start + 2)
    .reverse()
    .slice(0, MAX.tags);
  const around = openAt(document, range!.start).map((node) => node.offset);
  let limit = Infinity;
  for (const offset of new Set([...near, ...around])) {
    if (offset > limit && !around.includes(offset)) continue;
    for (const from of spellings(markup, offset)) {
      const places = samples.map((sample) => sample.markup.indexOf(from));
      if (!isUsual(places, (place) => place >= 0)) break;
      const leads = ({ markup, range }: SamplePage, at: number) =>
        places[at]! >= 0 && places[at]! <= (range?.start ?? Infinity) && !markup.includes(from, places[at]! + 1);
      if (!isUsual(samples, leads)) continue;
      yield from;
      // One that adds neither a text nor an element around the range would fare no better.
      limit = document.leaves[textsBefore(document, offset) - 1]?.offset ?? 0;
      break;
    }
  }
}

/** Landmarks whose first occurrence after `from` lies past the range, nearest first. */
export function* closings(samples: SamplePage[], from: string): Generator<string> {
  const { document, markup, range } = samples.find((sample) => sample.range && sample.markup.includes(from))!;
  let limit = 0;
  for (const offset of tagsIn(markup, range!.end, range!.end + MAX.tags * MAX.length).slice(0, MAX.tags)) {
    if (offset < limit) continue;
    for (const to of spellings(markup, offset)) {
      const places = samples.map((sample) => sample.markup.indexOf(to, sample.markup.indexOf(from) + 1));
      if (!isUsual(places, (place) => place >= 0)) break;
      if (markup.indexOf(to, markup.indexOf(from) + 1) < offset) continue;
      if (!isUsual(samples, (sample, at) => places[at]! >= (sample.range?.end ?? 0))) continue;
      yield to;
      limit = document.leaves[textsBefore(document, offset + 1)]?.offset ?? 0;
      break;
    }
  }
}

/** The first of the tags at `offsets` that the samples have only within their ranges. */
export function confined(
  samples: Omit<SamplePage, "document">[],
  { markup, offsets }: { markup: string; offsets: number[] },
): string | undefined {
  const having = samples.filter(({ range }) => range);
  const isConfined = (tag: string) =>
    isUsual(having, (sample) => sample.markup.includes(tag)) &&
    having.every(
      ({ markup, range }) =>
        !markup.includes(tag) || (markup.indexOf(tag) >= range!.start && !markup.includes(tag, range!.end)),
    );
  return offsets.flatMap((offset) => [...spellings(markup, offset)]).find(isConfined);
}

function isUsual<T>(items: T[], holds: (item: T, at: number) => boolean): boolean {
  let spare = Math.floor((1 - MIN_SHARE) * items.length);
  return items.every((item, at) => holds(item, at) || spare-- > 0);
}
