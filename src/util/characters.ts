// Unicode's classes as a table. On short texts, a loop over it is several times faster than a pattern with `\p{…}`,
// and makes no substrings.
import { FNV_BASIS, FNV_PRIME, mix } from "./hash.ts";

/** The bits of a character's entry. */
export const Is = {
  upper: 1 << 16,
  lower: 1 << 17,
  /** A letter of a script that has no case. */
  caseless: 1 << 18,
  letter: 1 << 19,
  digit: 1 << 20,
  number: 1 << 21,
  mark: 1 << 22,
  space: 1 << 23,
  visible: 1 << 24,
  punctuation: 1 << 25,
  apostrophe: 1 << 26,
  currency: 1 << 27,
} as const;

/** The bits of an entry that hold the character's code in lower case. */
export const LOWER_CASE = 0xffff;

const PATTERNS: [bit: number, pattern: RegExp][] = [
  [Is.upper, /\p{Lu}/u],
  [Is.lower, /\p{Ll}/u],
  [Is.caseless, /\p{Lo}/u],
  [Is.letter, /\p{L}/u],
  [Is.digit, /\d/],
  [Is.number, /\p{N}/u],
  [Is.mark, /\p{M}/u],
  [Is.space, /\s/],
  [Is.visible, /\S/],
  [Is.punctuation, /\p{P}/u],
  [Is.apostrophe, /['’]/],
  [Is.currency, /\p{Sc}/u],
];
const END = Is.space | 32;

/** Filled as characters are met. */
const entries = new Int32Array(0x10000);

/** A character's entry. Past its end, a text reads as spaces. */
export function characterAt(text: string, at: number): number {
  return at < text.length ? entries[text.charCodeAt(at)]! || classify(text, at) : END;
}

/** Where the run of characters that each have one of the `bits` ends. */
export function skip(text: string, from: number, bits: number): number {
  let at = from;
  while (at < text.length && characterAt(text, at) & bits) at++;
  return at;
}

/** Where the next character with one of the `bits` stands, or the text's end. */
export function seek(text: string, from: number, bits: number): number {
  let at = from;
  while (at < text.length && !(characterAt(text, at) & bits)) at++;
  return at;
}

/** What hashText gives for a range of the text in lower case. */
export function hashLowerCase(text: string, start: number, end: number): number {
  let hash = FNV_BASIS;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (characterAt(text, at) & LOWER_CASE), FNV_PRIME);
  return mix(hash, end - start);
}

function classify(text: string, at: number): number {
  const code = text.charCodeAt(at);
  // Half of a surrogate pair has the classes of the pair, so it cannot be remembered.
  const isHalf = code >= 0xd800 && code <= 0xdfff;
  const start = isHalf && code >= 0xdc00 ? Math.max(0, at - 1) : at;
  const character = text.slice(start, start + (isHalf ? 2 : 1));
  let entry = isHalf ? code : character.toLowerCase().charCodeAt(0);
  for (const [bit, pattern] of PATTERNS) if (pattern.test(character)) entry |= bit;
  if (!isHalf) entries[code] = entry;
  return entry;
}
