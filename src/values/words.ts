import { z } from "zod";
import { characterAt, Is, seek, skip } from "../util/characters.ts";
import { fold } from "../util/text.ts";

const IN_WORD = Is.letter | Is.mark;

/** Most words are passed over for their case alone, so a word's strings are cut only when they are asked for. */
export class Word {
  readonly start: number;
  readonly end: number;
  readonly capitalised: boolean;
  readonly #line: string;
  readonly #previousEnd: number;
  #key: string | undefined;

  constructor(line: string, previousEnd: number, start: number, end: number) {
    const first = line.charCodeAt(start);
    this.start = start;
    this.end = end;
    this.capitalised = first < 128 ? first < 97 : line[start] === line[start]!.toUpperCase();
    this.#line = line;
    this.#previousEnd = previousEnd;
  }

  get text(): string {
    return this.#line.slice(this.start, this.end);
  }

  /** Folded and without apostrophes, as dictionaries hold it. */
  get key(): string {
    this.#key ??=
      skip(this.#line, this.start, IN_WORD) < this.end ? fold(this.text).replace(/['’]/, "") : fold(this.text);
    return this.#key;
  }

  /** What stands between this word and the one before. */
  get gap(): string {
    return this.#line.slice(this.#previousEnd, this.start);
  }
}

/** Capitals, and letters of scripts that have none. */
export const MAY_HOLD_NAME = /[A-ZÀ-Þ\u0100-\u1fff\u3040-\ud7ff]/;

/** The annotators of names, places and airports mostly ask about one text in turn. */
let last = { text: "", words: [] as Word[] };
const MAX_REMEMBERED = 2000;

/** The runs of letters, each with at most one apostrophe inside. */
export function wordsOf(text: string): Word[] {
  if (text === last.text) return last.words;
  const words: Word[] = [];
  for (let end = 0, start = seek(text, 0, IN_WORD); start < text.length; start = seek(text, end, IN_WORD)) {
    const previousEnd = end;
    end = skip(text, start, IN_WORD);
    if (characterAt(text, end) & Is.apostrophe && characterAt(text, end + 1) & IN_WORD)
      end = skip(text, end + 1, IN_WORD);
    words.push(new Word(text, previousEnd, start, end));
  }
  if (text.length <= MAX_REMEMBERED) last = { text, words };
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
      if (last + 1 >= words.length || !this.#prefixes.has(key) || !/^(?:\.? ?|-)$/.test(words[last + 1]!.gap))
        return found;
    }
  }
}

/** Terms that a domain adds to the built-in dictionaries. Airports map a name to its IATA code. */
export const dictionariesShape = z.strictObject({
  airport: z.record(z.string(), z.string().regex(/^[A-Z]{3}$/)).optional(),
  place: z.array(z.string()).optional(),
  "person-name": z.array(z.string()).optional(),
});

export type Dictionaries = z.infer<typeof dictionariesShape>;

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
