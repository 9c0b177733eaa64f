import { hashText, mix } from "../hash.ts";

const STEM_LENGTH = 5;
const NOT_ASCII = /[\u0080-\uffff]/;

/** Adds the hash of each character 3-gram. Spaces pad the text, so that a value of one digit has one too. */
export function addTrigrams(into: number[], text: string): void {
  if (!text) return;
  let [first, second] = [32, text.charCodeAt(0)];
  for (let at = 1; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    const third = Math.max(code, 32);
    into.push(mix(first * 65599 + second, third));
    [first, second] = [second, third];
  }
}

/** The hashed stems of a label's or class name's words: `bedRooms` and `bed-room` have the same. */
export function stemsOf(text: string): number[] {
  const plain = NOT_ASCII.test(text) ? text.normalize("NFD").replace(/\p{M}/gu, "") : text;
  const words = plain.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}{1,2}|(?<=\p{L}{3}[-_]?)\d\d(?!\d)/gu) ?? [];
  const stems: number[] = [];
  for (const word of words) {
    if (word.length < 2) continue;
    const stem = word.slice(0, STEM_LENGTH).toLowerCase();
    stems.push(
      hashText(word.length <= STEM_LENGTH && stem.length > 3 && stem.endsWith("s") ? stem.slice(0, -1) : stem),
    );
  }
  return stems;
}

const TOKEN_TYPES: [string, RegExp][] = [
  ["lower case", /^\p{Ll}+\p{P}?$/u],
  ["title case", /^\p{Lu}[\p{Ll}'’]+\p{P}?$/u],
  ["all digits", /^\d+$/],
  ["all caps", /^\p{Lu}+\p{P}?$/u],
  ["amount", /^\p{L}{0,2}\p{Sc}[\d.,]*$|^[\d.,]+\p{Sc}$/u],
  ["number", /^[^\p{L}]*\d[^\p{L}]*$/u],
  ["code", /\d/],
  ["mixed case", /\p{L}/u],
];

/** The web paper's value token types. */
export function tokenTypeOf(token: string): number {
  return hashText(TOKEN_TYPES.find(([, pattern]) => pattern.test(token))?.[0] ?? "marks");
}
