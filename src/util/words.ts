import { sum, tally } from "./collections.ts";

/** In scripts that write no spaces, each character counts as a word. */
export const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+/gu;

const wordsIn = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(WORD) ?? [];

/** How far two texts have the same words, in any order: from 0 to 1. */
export function wordF1(a: string, b: string): number {
  const [ours, theirs] = [wordsIn(a), wordsIn(b)];
  const counts = tally(theirs);
  const shared = sum(tally(ours), ([word, count]) => Math.min(count, counts.get(word) ?? 0));
  return (2 * shared) / (ours.length + theirs.length || 1);
}
