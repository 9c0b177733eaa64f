/** These join with the character before them, or are half of one. */
const JOINS = /[\p{M}\u1100-\u11ff\ud800-\udfff]/u;
/** A call takes only so many arguments. */
const MAX_CODES = 4096;
const [DROPPED, UNUSUAL] = [-1, -2];

/** For each character that has been met, the code of what it becomes. */
const squeezed = new Int32Array(0x10000);

/** Text without case, spacing and punctuation, for comparing: `squeeze("St. Martin's")` is `stmartins`. */
export function squeeze(text: string): string {
  let done = "";
  let codes: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const code = squeezed[text.charCodeAt(at)]! || classify(text[at]!);
    if (code === UNUSUAL) return normalised(text);
    if (code === DROPPED || codes.push(code) < MAX_CODES) continue;
    done += String.fromCharCode(...codes);
    codes = [];
  }
  return done + String.fromCharCode(...codes);
}

function classify(character: string): number {
  const alone = normalised(character);
  const isUsual = alone.length < 2 && !JOINS.test(character.normalize("NFKC"));
  const code = isUsual ? alone.charCodeAt(0) || DROPPED : UNUSUAL;
  squeezed[character.charCodeAt(0)] = code;
  return code;
}

/** Going through upper case makes "ß" equal to "SS". */
function normalised(text: string): string {
  return text
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, "")
    .replaceAll("ς", "σ");
}
