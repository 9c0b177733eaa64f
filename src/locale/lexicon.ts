import { entry } from "../util/collections.ts";
import { fold, LETTER, lazy, SPACED_LETTER } from "../util/text.ts";
import { CLDR } from "./cldr.generated.ts";
import { splitLanguage } from "./language.ts";
import { LANGUAGES } from "./languages/index.ts";
import type { Language, Terms } from "./table.ts";
import { listOf } from "./words.ts";

/** What a word stands for in one language. */
export interface Sense {
  word: string;
  value: string;
  language: string;
}

/** A known word in a text. */
export interface Term {
  start: number;
  end: number;
  /** Those of the document's language, or else of English, or else of all others. */
  senses: Sense[];
  all: Sense[];
  /** The first of `senses`, which is that of the most used language. */
  value: string;
  /** In Latin letters, but neither English nor of the document's language, so it may be a word that means something else. */
  isForeign: boolean;
}

interface Entry {
  key: number[];
  senses: Sense[];
  isLatin: boolean;
}

/** The words of some topics, from CLDR and from the languages' own tables. */
export function sensesOf(...topics: (keyof Terms | "rate" | "every")[]): Sense[] {
  const senses: Sense[] = [];
  for (const [language, table] of Object.entries(LANGUAGES))
    for (const source of [CLDR[language], table] as (Language | undefined)[])
      for (const topic of topics)
        for (const [value, words] of Object.entries(source?.[topic] ?? {}))
          for (const word of listOf(words)) senses.push({ word, value, language });
  return senses;
}

const IS_LATIN = new RegExp(`^[${LETTER}]`);
const IN_WORD = new RegExp(`[${SPACED_LETTER}]`);
const ALIKE: Record<string, string> = { "’": "'", ς: "σ" };
const foldedCodes = new Uint16Array(0x10000);

/** A character's code without case and accent. Outside the text it is 0. */
function foldedAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return 0;
  const code = text.charCodeAt(at);
  if (!foldedCodes[code]) {
    const folded = ALIKE[text[at]!] ?? fold(text[at]!);
    foldedCodes[code] = (folded.length === 1 ? folded : text[at]!.toLowerCase()).charCodeAt(0);
  }
  return foldedCodes[code]!;
}

/** Whether a word that stops between these two characters would be cut. Chinese and Thai have no spaces to stop at. */
function goesOn(last = "", next = ""): boolean {
  return last <= "9" ? last >= "0" && next >= "0" && next <= "9" : IN_WORD.test(last) && IN_WORD.test(next);
}

const bucketOf = (first: number, second = 0) => first * 0x10000 + second;

/**
 * Finds the longest known word that starts or ends at a position, whatever its case and accents.
 *
 *     new Lexicon(() => sensesOf("months")).at("14 апреля", 3) // { start: 3, end: 9, value: "4", … }
 */
export class Lexicon {
  readonly #forwards: () => Map<number, Entry[]>;
  readonly #backwards: () => Map<number, Entry[]>;
  readonly #shortestForeign: number;

  /** A foreign word with fewer letters than `shortestForeign` is passed over. */
  constructor(senses: () => Sense[], shortestForeign = 3) {
    this.#forwards = lazy(() => indexOf(senses(), 1));
    this.#backwards = lazy(() => indexOf(senses(), -1));
    this.#shortestForeign = shortestForeign;
  }

  at(text: string, start: number, language?: string): Term | undefined {
    return this.#find(this.#forwards(), text, start, 1, language);
  }

  before(text: string, end: number, language?: string): Term | undefined {
    return this.#find(this.#backwards(), text, end - 1, -1, language);
  }

  #find(index: Map<number, Entry[]>, text: string, from: number, step: number, tag?: string): Term | undefined {
    const first = foldedAt(text, from);
    const entries = index.get(bucketOf(first, foldedAt(text, from + step))) ?? index.get(bucketOf(first));
    if (!entries) return undefined;
    for (const { key, senses: all, isLatin } of entries) {
      let length = 0;
      while (length < key.length && key[length] === foldedAt(text, from + length * step)) length++;
      if (length < key.length) continue;
      const last = from + (length - 1) * step;
      if (goesOn(text[last], text[last + step])) continue;
      const own = sensesIn(all, splitLanguage(tag).language) ?? sensesIn(all, "en");
      const isForeign = isLatin && !own;
      if (isForeign && length < this.#shortestForeign) continue;
      const senses = own ?? all;
      return {
        start: Math.min(from, last),
        end: Math.max(from, last) + 1,
        senses,
        all,
        value: senses[0]!.value,
        isForeign,
      };
    }
    return undefined;
  }
}

function sensesIn(senses: Sense[], language: string): Sense[] | undefined {
  const own = senses.filter((sense) => sense.language === language);
  return own.length ? own : undefined;
}

/** The words by the two characters that are read first, the longest first. */
function indexOf(senses: Sense[], step: number): Map<number, Entry[]> {
  const entries = new Map<string, Entry>();
  for (const sense of senses) {
    const { word } = sense;
    const key: number[] = [];
    for (let at = 0; at < word.length; at++) key.push(foldedAt(word, step > 0 ? at : word.length - 1 - at));
    entry(
      entries,
      String.fromCharCode(...key),
      (): Entry => ({ key, senses: [], isLatin: IS_LATIN.test(word) }),
    ).senses.push(sense);
  }
  const index = new Map<number, Entry[]>();
  for (const each of [...entries.values()].sort((a, b) => b.key.length - a.key.length))
    entry(index, bucketOf(each.key[0]!, each.key[1]), (): Entry[] => []).push(each);
  // A word of one character may open any longer one.
  for (const bucket of index.values())
    if (bucket[0]!.key.length > 1) bucket.push(...(index.get(bucketOf(bucket[0]!.key[0]!)) ?? []));
  return index;
}
