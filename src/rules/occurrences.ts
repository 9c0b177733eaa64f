import { type Document, leafCount, type Node, type Range, type Span } from "../document/tree.ts";
import { applyCut, type Cut, endsOfRuns, LINK, SPLITS, type TextCut, tokensOf, WHOLE } from "../template/cut.ts";
import { holdsData } from "../template/personal.ts";
import { maxBy, tally } from "../util/collections.ts";
import { typesWhere } from "../values/index.ts";
import { CUE_NAMES, cueValue } from "./cues.ts";
import type { Target } from "./examples.ts";
import { isSamePlace } from "./locate.ts";

/** A value in one node, as one cut gives it. */
export interface Occurrence {
  document: Document;
  span: Span;
  /** The span's place among those that the cut gives. */
  rank: number;
  /** Filled in by `cuesOf`. */
  cues: number[] | undefined;
}

const MAX_NODE_LENGTH_FOR_PARTS = 20_000;

/** All of an occurrence's cues, in the order of CUE_NAMES. */
export function cuesOf(occurrence: Occurrence): number[] {
  occurrence.cues ??= CUE_NAMES.map((name) => cueValue(name, occurrence.document, occurrence.span, occurrence.rank));
  return occurrence.cues;
}

/** The value of a cue that most occurrences have, and how many have it. */
export function commonestCue(occurrences: Occurrence[], cue: number): [hash: number, count: number] {
  const first = cuesOf(occurrences[0]!)[cue]!;
  if (occurrences.every((each) => cuesOf(each)[cue] === first)) return [first, occurrences.length];
  return maxBy(tally(occurrences.map((each) => cuesOf(each)[cue]!)), ([, times]) => times)!;
}

/** The nodes from which a value could be cut: its own, those that hold nothing else, and the next one out. */
export function holdersOf(span: Span, target: Target): Node[] {
  const holders = [span.node];
  if (span.mention || span.start === span.end || target.cut) return holders;
  for (let outer = span.node.parent; outer?.parent && holders.length < 4; outer = outer.parent) {
    const isWider = leafCount(outer) > leafCount(span.node);
    if (isWider && outer.end - outer.start > 2 * span.text.length + 40) break;
    holders.push(outer);
    if (isWider) break;
  }
  return holders;
}

export function occurrenceIn(document: Document, node: Node, cut: Cut, wanted: Span): Occurrence | undefined {
  const spans = applyCut(document, node, cut);
  const rank = spans.findIndex((span) => isSamePlace(span, wanted));
  return rank < 0 ? undefined : { document, span: spans[rank]!, rank, cues: undefined };
}

/** The cuts that take a value out of a node, simplest first. */
export function cutsFor(document: Document, node: Node, span: Span, isList: boolean): Cut[] {
  if (span.mention) return [{ kind: "mention", type: span.mention.type }];
  if (span.start === span.end) return [LINK];
  const gives = (cut: Cut) => occurrenceIn(document, node, cut, span);
  const splits = (cut: TextCut): TextCut[] => (isList ? SPLITS.map((split) => ({ ...cut, split })) : []);
  if (gives(WHOLE)) return [WHOLE, ...splits(WHOLE).filter(gives)];
  if (node.end - node.start > MAX_NODE_LENGTH_FOR_PARTS) return [];

  const tokens = tokensOf(document, node);
  const mayAnchor = (token: Range) => !holdsData(document, token.start, token.end);
  const leading = tokens.filter((token) => token.end <= span.start);
  const trailing = tokens.filter((token) => token.start >= span.end);
  const openings: TextCut[] = [WHOLE];
  // A list's item may stand some way after the constant that opens the list.
  const anchorEnds = [leading.length, ...(isList ? [1, 2, 3].filter((end) => end < leading.length) : [])];
  for (const end of anchorEnds) {
    for (const length of [1, 2]) {
      const run = leading.slice(Math.max(0, end - length), end);
      if (run.length < length || !run.every(mayAnchor)) continue;
      const after = run.map((token) => token.hash);
      const ends = endsOfRuns(tokens, after);
      const skip = ends.indexOf(end);
      openings.push({ kind: "text", after, ...(skip ? { skip } : {}) });
      if (skip === ends.length - 1 && length === 1) openings.push({ kind: "text", after, skip: -1 });
    }
  }
  const closings = trailing
    .slice(0, 2)
    .filter(mayAnchor)
    .reverse()
    .map(({ hash, start }) => {
      const keep = tokens.filter(
        (token) => token.hash === hash && token.start > span.start && token.start < start,
      ).length;
      return { before: [hash], ...(keep ? { keep } : {}) };
    });
  const cuts = openings.flatMap((opening) => [
    ...splits(opening),
    opening,
    ...closings.flatMap((closing) => [{ ...opening, ...closing }, ...splits({ ...opening, ...closing })]),
  ]);
  const works = cuts.filter(gives);
  const mentions = typesWhere((each) => isList && each.isStrictInMail).map((type): Cut => ({ kind: "mention", type }));
  return [...works.slice(0, 12), ...(document.kind === "mail" ? mentions.filter(gives) : [])];
}
