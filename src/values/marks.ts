// Punctuation at the edges of a text value, which is often the sentence's and not the value's.
import type { Conventions } from "./types.ts";

/** Longer texts are prose, whose punctuation is their own. */
const MAX_LENGTH = 120;
const OPENING = /^[#:"“„«(['‘¿¡]*/;
const CLOSING = /[.,;:!?"”»)\]'’。、]{0,4}$/;
const CODE_AND_STOP = /^(?=.*\d)[A-Z\d][A-Z\d_/-]{4,}([.,;:!。])$/;

function marksOf(text: string): string[] {
  return text.length > MAX_LENGTH ? [] : [...OPENING.exec(text)![0], ...CLOSING.exec(text)![0]];
}

/** The marks at the edges of a text that its label lacks. */
export function strayMarksOf(text: string, label: string): string[] {
  const own = marksOf(label.trim().normalize("NFKC"));
  const isQuote = (mark: string) => /["“”„«»'‘’]/.test(mark);
  return marksOf(text).filter((mark) => !own.includes(mark) && !(isQuote(mark) && own.some(isQuote)));
}

export function learnMarks(samples: { text: string; label?: unknown }[]): Conventions {
  const pairs = samples.flatMap(({ text, label }) => (typeof label === "string" ? [[text, label] as const] : []));
  const own = new Set(pairs.flatMap(([, label]) => marksOf(label)));
  const stray = new Set(pairs.flatMap((pair) => strayMarksOf(...pair)).filter((mark) => !own.has(mark)));
  return {
    ...(own.size && { ownMarks: [...own].sort().join("") }),
    ...(stray.size && { strayMarks: [...stray].sort().join("") }),
  };
}

/** A text without the marks that its labels left out. A code does not end in a stop, unless a label did. */
export function withoutStrayMarks(text: string, { ownMarks = "", strayMarks = "" }: Conventions): string {
  if (text.length > MAX_LENGTH) return text;
  let [start, end] = [0, text.length];
  while (start < end && strayMarks.includes(text[start]!) && OPENING.exec(text[start]!)![0]) start++;
  while (start < end && strayMarks.includes(text[end - 1]!) && CLOSING.exec(text[end - 1]!)![0]) end--;
  const bare = text.slice(start, end).trim();
  const stop = CODE_AND_STOP.exec(bare)?.[1];
  return stop && !ownMarks.includes(stop) ? bare.slice(0, -1) : bare || text;
}
