import { type Document, derived, leafCount, type Node, type Span, spanOf } from "../document/tree.ts";
import { wordsFor } from "../locale/words.ts";
import { characterAt, hashLowerCase, Is, seek, skip } from "../util/characters.ts";
import { hashText } from "../util/hash.ts";
import { matchAt } from "../util/text.ts";
import type { MentionType } from "../values/types.ts";
import { mentionsIn } from "./mentions.ts";

/** How a list in one text comes apart. */
export const SPLITS = ["lines", "commas", "conjunctions"] as const;
type Split = (typeof SPLITS)[number];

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
  split?: Split;
}

/** How to get values out of a node. */
export type Cut = TextCut | { kind: "mention"; type: MentionType } | { kind: "link" };

export interface Token {
  hash: number;
  start: number;
  end: number;
}

export const LINK: Cut = { kind: "link" };
export const WHOLE: TextCut = { kind: "text" };

const IN_WORD = Is.letter | Is.number | Is.mark;
/** What joins two runs of letters or digits into one token. */
const JOINER = /[-'’&.]|(?<=\d)[,:/](?=\d)/y;
const LINE_MARK = /[\n()]/g;
const MAX_JOINS = 64;
const EDGE = /[\s:：|·•●▪■◦▢☐,;>»›–—/]/;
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
  conjunctions: hashes([...COMMAS, "&", "/", ...wordsFor("grammar", "and")]),
};

/** Many cuts are tried on one node in turn. */
const lastTokens = derived(() => ({ start: 0, end: 0, tokens: [] as Token[] }));

/** A node's words, numbers, line breaks and single marks, as far as `length` characters in. All numbers hash alike. */
export function tokensOf(document: Document, node: Node, length = Infinity): Token[] {
  const last = lastTokens(document);
  const [from, to] = [node.start, Math.min(node.end, node.start + length)];
  if (last.start === from && last.end === to) return last.tokens;
  const text = document.text.slice(from, to);
  const tokens: Token[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    const first = characterAt(text, start);
    end = first & IN_WORD ? endOfWord(text, start) : start + (text.codePointAt(start)! > 0xffff ? 2 : 1);
    if (first & Is.space && text[start] !== "\n") continue;
    const hash = first & Is.digit ? NUMBER : hashLowerCase(text, start, end);
    tokens.push({ hash, start: from + start, end: from + end });
  }
  if (to - from <= MAX_OPENING) Object.assign(last, { start: from, end: to, tokens });
  return tokens;
}

function endOfWord(text: string, start: number): number {
  let end = skip(text, start, IN_WORD);
  for (let joins = 0; joins < MAX_JOINS && characterAt(text, end) & Is.punctuation; joins++) {
    if (!(characterAt(text, end + 1) & IN_WORD && matchAt(JOINER, text, end))) break;
    end = skip(text, end + 1, IN_WORD);
  }
  return end;
}

/** The values that a cut finds in a node, in time linear in the node's text. */
export function applyCut(document: Document, node: Node, cut: Cut): Span[] {
  if (cut.kind === "mention") return mentionsIn(document, node, cut.type);
  if (cut.kind === "link") return node.link ? [{ node, start: node.start, end: node.start, text: node.link }] : [];
  if (!cut.after && !cut.before && !cut.split) return trimmed(document, node, node.start, node.end);
  if (leafCount(node) > MAX_LEAVES_TO_CUT) return [];
  if (cut.split === "lines" && !cut.after && !cut.before) return split(document, node, node.start, node.end, cut.split);
  const opening = findPart(document, tokensOf(document, node, MAX_OPENING), cut);
  const goesOn = node.end - node.start > MAX_OPENING;
  const needsRest =
    cut.skip === -1 || (opening && !opening.stop && (cut.before || (cut.split && cut.split !== "lines")));
  const part = goesOn && needsRest ? findPart(document, tokensOf(document, node), cut) : opening;
  if (!part) return [];
  const start = part.anchor?.end ?? node.start;
  const end = part.stop?.start ?? node.end;
  return cut.split ? split(document, node, start, end, cut.split, part.rest) : trimmed(document, node, start, end);
}

/** Cuts a range at each separator outside brackets. Lines part whole elements, which are too long to tokenise. */
function split(document: Document, node: Node, from: number, to: number, by: Split, tokens: Token[] = []): Span[] {
  const spans: Span[] = [];
  let start = from;
  let brackets = 0;
  for (const token of by === "lines" ? lineMarksOf(document, from, to) : tokens) {
    if (token.start >= to) break;
    const mark = document.text[token.start];
    brackets = Math.max(0, brackets + (mark === "(" ? 1 : mark === ")" ? -1 : 0));
    // "E." is an initial, though "e" joins names in some languages.
    const isInitial = token.end - token.start === 1 && /^\p{Lu}/u.test(mark!);
    if (brackets || isInitial || !SEPARATORS[by].has(token.hash)) continue;
    spans.push(...trimmed(document, node, start, token.start));
    start = token.end;
  }
  spans.push(...trimmed(document, node, start, to));
  return spans;
}

function lineMarksOf(document: Document, from: number, to: number): Token[] {
  const text = document.text.slice(from, to);
  const marks: Token[] = [];
  while (LINE_MARK.test(text)) {
    const end = LINE_MARK.lastIndex;
    marks.push({ hash: hashLowerCase(text, end - 1, end), start: from + end - 1, end: from + end });
  }
  return marks;
}

/** The tokens from the cut's opening constant on, and the one at which it stops. */
function findPart(document: Document, tokens: Token[], { after, skip = 0, before, keep = 0 }: TextCut) {
  const first = after ? endsOfRuns(tokens, after).at(skip) : 0;
  if (first === undefined) return undefined;
  const rest = first ? tokens.slice(first) : tokens;
  const opening = before ? rest.findIndex((token) => !EDGE.test(document.text[token.start]!)) : 0;
  const stop = before && rest.filter((token, at) => at > opening && before.includes(token.hash))[keep];
  return { anchor: tokens[first - 1], rest, stop };
}

/** For each place where `run` occurs, the index of the token after it. */
export function endsOfRuns(tokens: Token[], run: number[]): number[] {
  const ends: number[] = [];
  for (let at = 0; at + run.length <= tokens.length; at++) {
    if (tokens[at]!.hash === run[0] && run.every((hash, step) => tokens[at + step]!.hash === hash))
      ends.push(at + run.length);
  }
  return ends;
}

function trimmed(document: Document, node: Node, from: number, to: number): Span[] {
  const { text } = document;
  let start = from;
  let end = to;
  const opensWithEdge = () => EDGE.test(text[start]!) || text.startsWith("- ", start);
  const endsWithEdge = () => EDGE.test(text[end - 1]!) || text[end - 1] === "(" || text.startsWith(" -", end - 2);
  while (start < end && !(characterAt(text, start) & IN_WORD) && opensWithEdge()) start++;
  while (start < end && !(characterAt(text, end - 1) & IN_WORD) && endsWithEdge()) end--;
  const span = spanOf(document, node, start, end);
  return seek(span.text, 0, Is.letter | Is.number) < span.text.length ? [span] : [];
}
