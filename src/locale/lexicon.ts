import { characterAt, Is } from "../util/characters.ts";
import { groupBy } from "../util/collections.ts";
import { fold, LETTER, lazy } from "../util/text.ts";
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

/** The first languages of the list. Their abbreviations turn up in documents that declare any language, or none. */
const WIDELY_USED = new Set(Object.keys(LANGUAGES).slice(0, 10));

/** Whether a term is short and known only to less used languages, as `Pro` is December in Czech. */
export function isUnlikely({ start, end, isForeign, senses }: Term): boolean {
  return isForeign && end - start < 5 && !senses.some(({ language }) => WIDELY_USED.has(language));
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

type Index = Map<number, () => Entry[]>;

/** The words of some topics, from CLDR and from the languages' own tables. */
export function sensesOf(
  ...topics: (keyof Terms | "rate" | "every" | "price" | "dated" | "stock" | "status")[]
): Sense[] {
  const senses: Sense[] = [];
  for (const [language, table] of Object.entries(LANGUAGES))
    for (const source of [CLDR[language], table] as (Language | undefined)[])
      for (const topic of topics)
        for (const [value, words] of Object.entries(source?.[topic] ?? {}))
          for (const word of listOf(words)) senses.push({ word, value, language });
  return senses;
}

const IS_LATIN = new RegExp(`^[${LETTER}]`);
const HAS_ACCENT = /.[^ -~]|[^ -~]./;
const IN_WORD = Is.letter | Is.mark;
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

const isUnspaced = (code: number) => code >= 0x2e80 || (code >= 0x0e00 && code < 0x0f00);

/** Whether a word that stops between these two characters would be cut. Chinese and Thai have no spaces to stop at. */
function goesOn(text: string, last: number, next: number): boolean {
  if (next < 0 || isUnspaced(text.charCodeAt(last)) || isUnspaced(text.charCodeAt(next))) return false;
  const [before, after] = [characterAt(text, last), characterAt(text, next)];
  return Boolean(before & after & Is.digit || (before & IN_WORD && after & IN_WORD));
}

const bucketOf = (first: number, second = 0) => (first << 14) ^ second;

/**
 * Finds the longest known word that starts or ends at a position, whatever its case and accents.
 *
 *     new Lexicon(() => sensesOf("months")).at("14 апреля", 3) // { start: 3, end: 9, value: "4", … }
 */
export class Lexicon {
  readonly #forwards: () => Index;
  readonly #backwards: () => Index;
  readonly #shortestForeign: number;

  /** A foreign word with fewer letters than `shortestForeign` is passed over, unless an accent marks it out. */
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

  #find(index: Index, text: string, from: number, step: number, tag?: string): Term | undefined {
    const first = foldedAt(text, from);
    // Spaces and the text's end open no word.
    if (first <= 32) return undefined;
    const entries = index.get(bucketOf(first, foldedAt(text, from + step))) ?? index.get(bucketOf(first));
    if (!entries) return undefined;
    for (const { key, senses: all, isLatin } of entries()) {
      let length = 0;
      while (length < key.length && key[length] === foldedAt(text, from + length * step)) length++;
      if (length < key.length) continue;
      const last = from + (length - 1) * step;
      if (goesOn(text, last, last + step)) continue;
      const own = sensesIn(all, splitLanguage(tag).language) ?? sensesIn(all, "en");
      const isForeign = isLatin && !own;
      const start = Math.min(from, last);
      if (isForeign && length < this.#shortestForeign && !HAS_ACCENT.test(text.slice(start, start + length))) continue;
      const senses = own ?? all;
      return {
        start,
        end: start + length,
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

/** Words by the two characters that are read first. Few buckets are ever looked into, so each is sorted on demand. */
function indexOf(senses: Sense[], step: number): Index {
  const codeAt = (word: string, at: number) => foldedAt(word, step > 0 ? at : word.length - 1 - at);
  const buckets = groupBy(senses, ({ word }) => bucketOf(codeAt(word, 0), codeAt(word, 1)));
  const index: Index = new Map();
  for (const [bucket, own] of buckets) {
    const entries = () => {
      // A word of one character may open any longer one.
      const single = own[0]!.word.length > 1 ? (buckets.get(bucketOf(codeAt(own[0]!.word, 0))) ?? []) : [];
      const keyOf = (word: string) => word.split("").map((_, at) => codeAt(word, at));
      return [...groupBy([...own, ...single], ({ word }) => keyOf(word).join()).values()]
        .map((senses) => ({ key: keyOf(senses[0]!.word), senses, isLatin: IS_LATIN.test(senses[0]!.word) }))
        .sort((a, b) => b.key.length - a.key.length);
    };
    index.set(bucket, lazy(entries));
  }
  return index;
}
