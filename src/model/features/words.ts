// A text's trigrams, words and stems, as hashes. These loops run for every field, so they cut no substrings.
import { characterAt, hashLowerCase, Is, LOWER_CASE, skip } from "../../util/characters.ts";
import { FNV_BASIS, FNV_PRIME, hashText, mix } from "../../util/hash.ts";
import { matchAt } from "../../util/text.ts";

/** An array will do, or a BagMaker. */
export interface Hashes {
  push(hash: number): unknown;
}

const SPACE = 32;
const PLURAL = "s".charCodeAt(0);
const STEM_LENGTH = 5;
const ALPHANUMERIC = Is.letter | Is.number;
/** Two digits that cling to a word belong to it, as in "ISBN-13". */
const CLINGING_DIGITS = /(?<=\p{L}{3}[-_]?)\d\d(?!\d)/uy;
/** Anything but plain Latin letters and the usual signs. */
const MAY_HAVE_MARKS = /[^\0-¿\u2000-\u20cf]/;
/** The range spares most characters the slow test of a Unicode class. */
const MARK = /(?=[^\0-\u02ff])\p{M}/gu;
const AMOUNT = /^\p{L}{0,2}\p{Sc}[\d.,]*$|^[\d.,]+\p{Sc}$/u;

/**
 * Adds each character 3-gram, in lower case. Spaces pad the text, so that a value of one digit has one too. With
 * `onlyLetters`, any run of other characters counts as one space.
 */
export function addTrigrams(into: Hashes, text: string, onlyLetters = false): void {
  let first = 0;
  let second = SPACE;
  for (let at = 0; at <= text.length; at++) {
    const character = characterAt(text, at);
    const isGap = onlyLetters && !(character & Is.letter);
    if (isGap && second === SPACE) continue;
    const third = isGap ? SPACE : Math.max(character & LOWER_CASE, SPACE);
    if (first) into.push(mix((Math.imul(first, 65599) + second) | 0, third));
    first = second;
    second = third;
  }
}

/** The runs of letters and numbers, in lower case. */
export function wordHashesOf(text: string): number[] {
  const words: number[] = [];
  // One pass that hashes as `hashLowerCase` does, since this runs over a whole page.
  for (let at = 0, length = 0, hash = FNV_BASIS; at <= text.length; at++) {
    const character = characterAt(text, at);
    if (character & ALPHANUMERIC) {
      hash = Math.imul(hash ^ (character & LOWER_CASE), FNV_PRIME);
      length++;
    } else if (length) {
      words.push(mix(hash, length));
      hash = FNV_BASIS;
      length = 0;
    }
  }
  return words;
}

/**
 * Adds the stems of a label's or class name's words: `bedRooms` and `bed-room` have the same. `asPhrases` also adds
 * the long words whole, and each pair of stems.
 */
export function addStems(into: Hashes, written: string, asPhrases = false): void {
  const text = MAY_HAVE_MARKS.test(written) ? written.normalize("NFD").replace(MARK, "") : written;
  // Each character is asked about several times, and an array answers faster than a slice of a string.
  if (characters.length < text.length + 2) characters = new Int32Array(2 * text.length);
  for (let at = 0; at < text.length + 2; at++) characters[at] = characterAt(text, at);
  for (let start = 0, end = 0, previous = 0; start < text.length; start = end) {
    end = endOfWord(text, start);
    if (end - start < 2) continue;
    const singular = end - start > 3 && (characters[end - 1]! & LOWER_CASE) === PLURAL ? end - 1 : end;
    const stem = hashOf(start, Math.min(singular, start + STEM_LENGTH));
    into.push(stem);
    if (!asPhrases) continue;
    if (singular - start > STEM_LENGTH) into.push(hashOf(start, singular));
    if (previous) into.push(mix(previous, stem));
    previous = stem;
  }
}

/** Those of the text that `addStems` is at. */
let characters = new Int32Array(256);

function hashOf(start: number, end: number): number {
  let hash = FNV_BASIS;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (characters[at]! & LOWER_CASE), FNV_PRIME);
  return mix(hash, end - start);
}

function endOfRun(from: number, bits: number): number {
  let at = from;
  while (characters[at]! & bits) at++;
  return at;
}

export function phrasesOf(text: string): number[] {
  const phrases: number[] = [];
  addStems(phrases, text, true);
  return phrases;
}

/** Of a term's phrases, the one that says most: its word, or its last two. */
export const phraseOf = (term: string): number => phrasesOf(term).at(-1) ?? 0;

export function stemsOf(text: string): number[] {
  const stems: number[] = [];
  addStems(stems, text);
  return stems;
}

/** Where the word that starts here ends; one further if none does. `HTMLPage` is two words, and caseless letters go in pairs. */
function endOfWord(text: string, start: number): number {
  const first = characters[start]!;
  if (first & Is.lower) return endOfRun(start, Is.lower);
  if (first & Is.upper) {
    const end = endOfRun(start, Is.upper);
    if (end === start + 1) return endOfRun(end, Is.lower);
    return characters[end]! & Is.lower ? end - 1 : end;
  }
  const mayCling = first & Is.digit && start > 2 && !(characters[start - 1]! & (Is.digit | Is.space));
  const isPair = mayCling ? matchAt(CLINGING_DIGITS, text, start) : first & characters[start + 1]! & Is.caseless;
  return start + (isPair ? 2 : 1);
}

/** Adds what `describe` makes of each range between spaces. */
export function addTokens(into: Hashes, text: string, describe = hashLowerCase): void {
  for (let start = 0; ; ) {
    const end = skip(text, start, Is.visible);
    into.push(describe(text, start, end));
    if (end === text.length) return;
    start = skip(text, end, Is.space);
  }
}

const TOKEN_TYPE = {
  lowerCase: hashText("lower case"),
  titleCase: hashText("title case"),
  allDigits: hashText("all digits"),
  allCaps: hashText("all caps"),
  amount: hashText("amount"),
  number: hashText("number"),
  code: hashText("code"),
  mixedCase: hashText("mixed case"),
  marks: hashText("marks"),
};

/** The web paper's value token types. */
export function tokenTypeOf(text: string, start: number, end: number): number {
  if (isWordOf(Is.lower, text, start, end)) return TOKEN_TYPE.lowerCase;
  if (characterAt(text, start) & Is.upper && isWordOf(Is.lower | Is.apostrophe, text, start + 1, end))
    return TOKEN_TYPE.titleCase;
  if (end > start && skip(text, start, Is.digit) === end) return TOKEN_TYPE.allDigits;
  if (isWordOf(Is.upper, text, start, end)) return TOKEN_TYPE.allCaps;
  let has = 0;
  for (let at = start; at < end; at++) has |= characterAt(text, at);
  if (has & Is.currency && AMOUNT.test(text.slice(start, end))) return TOKEN_TYPE.amount;
  if (has & Is.digit) return has & Is.letter ? TOKEN_TYPE.code : TOKEN_TYPE.number;
  return has & Is.letter ? TOKEN_TYPE.mixedCase : TOKEN_TYPE.marks;
}

/** Whether a token is a run of such characters, perhaps with one mark after it. */
function isWordOf(bits: number, text: string, start: number, end: number): boolean {
  const stop = skip(text, start, bits);
  return stop > start && (stop === end || (stop === end - 1 && (characterAt(text, stop) & Is.punctuation) !== 0));
}
