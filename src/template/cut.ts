import type { MentionType } from "../annotate/types.ts";

import { type Document, leafCount, type Node, type Span, spanOf } from "../document/tree.ts";
import { hashText } from "../hash.ts";
import { mentionsIn } from "./mentions.ts";

/** How a list in one text comes apart. */
export const SPLITS = ["lines", "commas", "conjunctions"] as const;

/** The part of a node's text between two constants. Constants are hashes of tokens. */
export interface TextCut {
  kind: "text";
  /** The value follows this run of tokens; without it there is no value. */
  after?: number[];
  /** Runs of `after` to pass over first; -1 takes the last. */
  skip?: number;
  /** The value ends at any one of these tokens, or else at the end. */
  before?: number[];
  /** Tokens of `before` that lie inside the value. */
  keep?: number;
  split?: (typeof SPLITS)[number];
}

/** How to get values out of a node. */
export type Cut = TextCut | { kind: "mention"; type: MentionType } | { kind: "link" };

export interface Token {
  hash: number;
  start: number;
  end: number;
}

export const WHOLE: TextCut = { kind: "text" };

const TOKEN = /[\p{L}\p{N}\p{M}]+(?:(?:[-'’&.]|(?<=\d)[,:/](?=\d))[\p{L}\p{N}\p{M}]+){0,64}|\n|\S/gu;
const EDGE = /[\s:：|·•●▢☐,;>»›–—/]/;
/** Elements nest, so cutting ones of any size would take time that grows with the square of the page. */
const MAX_LEAVES_TO_CUT = 300;
/** How far into a text the constant that opens a value may stand. */
const MAX_OPENING = 300;
const NUMBER = hashText("0");
const hashes = (tokens: string[]) => new Set(tokens.map((token) => hashText(token)));
const COMMAS = ["\n", ",", ";", "|", "·", "•", "、"];
const SEPARATORS = {
  lines: hashes(["\n"]),
  commas: hashes(COMMAS),
  conjunctions: hashes([...COMMAS, "&", "/", "and", "und", "et", "och", "e", "y"]),
};

/** A node's words, numbers and single marks, as far as `length` characters in. All numbers hash alike. */
export function tokensOf(document: Document, node: Node, length = Infinity): Token[] {
  const text = document.text.slice(node.start, Math.min(node.end, node.start + length));
  const tokens: Token[] = [];
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const hash = match[0] >= "0" && match[0] < ":" ? NUMBER : hashText(match[0].toLowerCase());
    tokens.push({ hash, start: node.start + match.index, end: node.start + TOKEN.lastIndex });
  }
  return tokens;
}

/** The values that a cut finds in a node, in time linear in the node's text. */
export function applyCut(document: Document, node: Node, cut: Cut): Span[] {
  if (cut.kind === "mention") return mentionsIn(document, node, cut.type);
  if (cut.kind === "link") return node.link ? [{ node, start: node.start, end: node.start, text: node.link }] : [];
  if (!cut.after && !cut.before && !cut.split) return trimmed(document, node, node.start, node.end);
  if (leafCount(node) > MAX_LEAVES_TO_CUT) return [];
  const opening = findPart(document, tokensOf(document, node, MAX_OPENING), cut);
  const goesOn = node.end - node.start > MAX_OPENING;
  const needsRest = cut.skip === -1 || (opening && !opening.stop && (cut.before || cut.split));
  const part = goesOn && needsRest ? findPart(document, tokensOf(document, node), cut) : opening;
  if (!part) return [];
  const { rest, stop, anchor } = part;
  const end = stop?.start ?? node.end;
  let start = anchor?.end ?? node.start;
  const spans: Span[] = [];
  let brackets = 0;
  for (const token of cut.split ? rest : []) {
    if (token.start >= end) break;
    const mark = document.text[token.start];
    brackets = Math.max(0, brackets + (mark === "(" ? 1 : mark === ")" ? -1 : 0));
    if (brackets || !SEPARATORS[cut.split!].has(token.hash)) continue;
    spans.push(...trimmed(document, node, start, token.start));
    start = token.end;
  }
  return [...spans, ...trimmed(document, node, start, end)];
}

/** The tokens from the cut's opening constant on, and the one at which it stops. */
function findPart(document: Document, tokens: Token[], { after, skip = 0, before, keep = 0 }: TextCut) {
  const first = after ? endsOfRuns(tokens, after).at(skip) : 0;
  if (first === undefined) return undefined;
  const rest = tokens.slice(first);
  const opening = before ? rest.findIndex((token) => !EDGE.test(document.text[token.start]!)) : 0;
  const stop = before && rest.filter((token, at) => at > opening && before.includes(token.hash))[keep];
  return { anchor: tokens[first - 1], rest, stop };
}

/** For each place where `run` occurs, the index of the token after it. */
export function endsOfRuns(tokens: Token[], run: number[]): number[] {
  const ends: number[] = [];
  for (let at = 0; at + run.length <= tokens.length; at++) {
    if (run.every((hash, step) => tokens[at + step]!.hash === hash)) ends.push(at + run.length);
  }
  return ends;
}

function trimmed(document: Document, node: Node, from: number, to: number): Span[] {
  const { text } = document;
  let [start, end] = [from, to];
  while (start < end && (EDGE.test(text[start]!) || text.startsWith("- ", start))) start++;
  while (start < end && (EDGE.test(text[end - 1]!) || text[end - 1] === "(" || text.startsWith(" -", end - 2))) end--;
  const span = spanOf(document, node, start, end);
  return /[\p{L}\p{N}]/u.test(span.text) ? [span] : [];
}
