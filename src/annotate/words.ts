import { fold } from "./text.ts";

export interface Word {
  start: number;
  end: number;
  text: string;
  /** Folded and without apostrophes, as dictionaries hold it. */
  key: string;
  capitalised: boolean;
  /** What stands between this word and the one before. */
  gap: string;
}

const WORD = /[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)?/gu;

/** Capitals, and letters of scripts that have none. */
export const MAY_HOLD_NAME = /[A-ZÀ-Þ\u0100-\u1fff\u3040-\ud7ff]/;

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let previousEnd = 0;
  for (const { index: start, 0: word } of text.matchAll(WORD)) {
    const first = word.charCodeAt(0);
    const capitalised = first < 128 ? first < 97 : word[0] === word[0]!.toUpperCase();
    const key = fold(word).replace(/['’]/, "");
    words.push({ start, end: start + word.length, text: word, key, capitalised, gap: text.slice(previousEnd, start) });
    previousEnd = start + word.length;
  }
  return words;
}

/** A name as dictionaries hold it: `Saint-Exupéry` is `saint exupery`. */
export function phraseKey(text: string): string {
  return wordsOf(text)
    .map(({ key }) => key)
    .join(" ");
}

/** Finds the longest known phrase that starts at a word. */
export class Phrases<T> {
  readonly #values = new Map<string, T>();
  readonly #prefixes = new Set<string>();

  constructor(entries: Iterable<[key: string, value: T]>) {
    for (const [key, value] of entries) {
      this.#values.set(key, value);
      for (let space = key.indexOf(" "); space > 0; space = key.indexOf(" ", space + 1)) {
        this.#prefixes.add(key.slice(0, space));
      }
    }
  }

  at(words: Word[], first: number): { value: T; last: number } | undefined {
    let found: { value: T; last: number } | undefined;
    let key = words[first]?.key ?? "";
    for (let last = first; ; key += ` ${words[++last]!.key}`) {
      const value = this.#values.get(key);
      if (value !== undefined) found = { value, last };
      if (!this.#prefixes.has(key) || !/^(?:\.? ?|-)$/.test(words[last + 1]?.gap ?? "\t")) return found;
    }
  }
}

/** Compiles a domain's own dictionary once for as long as its settings live. */
export function userPhrases<D extends object, T>(entries: (dictionary: D) => [name: string, value: T][]) {
  const compiled = new WeakMap<D, Phrases<T>>();
  return (dictionary: D | undefined): Phrases<T> | undefined => {
    if (dictionary && !compiled.has(dictionary)) {
      compiled.set(dictionary, new Phrases(entries(dictionary).map(([name, value]) => [phraseKey(name), value])));
    }
    return dictionary && compiled.get(dictionary);
  };
}
