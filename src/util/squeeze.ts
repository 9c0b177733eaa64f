import { characterAt, Is, LOWER_CASE } from "./characters.ts";

/** Anything but the letters and signs that normalising leaves alone. */
const UNUSUAL = /[^\0-~À-Þà-ÿ–—‘’“”•·€£]/;
/** A call takes only so many arguments. */
const MAX_CODES = 4096;

/** Text without case, spacing and punctuation, for comparing: `squeeze("St. Martin's")` is `stmartins`. */
export function squeeze(text: string): string {
  if (text.length <= MAX_CODES && !UNUSUAL.test(text)) {
    const codes: number[] = [];
    for (let at = 0; at < text.length; at++) {
      const character = characterAt(text, at);
      if (character & (Is.letter | Is.digit)) codes.push(character & LOWER_CASE);
    }
    return String.fromCharCode(...codes);
  }
  // Going through upper case makes "ß" equal to "SS".
  return text
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, "")
    .replaceAll("ς", "σ");
}
