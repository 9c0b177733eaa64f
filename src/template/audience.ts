// Which of a mail's words may be learnt from. A word that few people were sent may be a secret of theirs, and even its
// hash would let whoever holds the model test a guess.
import type { Document } from "../document/tree.ts";
import { LANGUAGES } from "../locale/languages/index.ts";
import { MAIL_WORDS } from "../locale/mail-words.generated.ts";
import { entry } from "../util/collections.ts";
import { lazy } from "../util/text.ts";

const MIN_ADDRESSEES = 5;
const WORD = /\p{L}{2,}/gu;

const wordsIn = (text: string) => text.toLowerCase().match(WORD) ?? [];

/** The words that Gleaner itself ships, such as "total" and "departs". They are nobody's. */
const stockWords = lazy(() => new Set(wordsIn(MAIL_WORDS + JSON.stringify(LANGUAGES))));

export const stockWordsIn = (text: string) => wordsIn(text).filter((word) => stockWords().has(word));

const audiences = new WeakMap<Document, Audience>();

/** Who was sent each word of one source's mails. */
export class Audience {
  private readonly readers = new Map<string, Set<string>>();

  add({ kind, addressees, text }: Document): void {
    if (kind !== "mail") return;
    // One mail counts once, however many it went to, and `ann+shop@` is `ann@`.
    const address = addressees.find((each) => each.includes("@")) ?? "";
    const reader = address.toLowerCase().replace(/\+[^@]*/, "");
    for (const word of new Set(wordsIn(text))) {
      const readers = entry(this.readers, word, () => new Set<string>());
      if (readers.size < MIN_ADDRESSEES) readers.add(reader);
    }
  }

  /** From now on, the words of this mail that too few were sent count as data. */
  confine(document: Document): void {
    if (document.kind !== "mail") return;
    audiences.set(document, this);
    document.derived = [];
  }

  isPrivate(word: string): boolean {
    return (this.readers.get(word)?.size ?? 0) < MIN_ADDRESSEES && !stockWords().has(word);
  }
}

/** A text of the document with `blank` for each letter of its private words. A mail that is only read has none. */
export function withoutPrivateWords(document: Document, text: string, blank = " "): string {
  const audience = audiences.get(document);
  if (!audience) return text;
  return text.replace(WORD, (word) => (audience.isPrivate(word.toLowerCase()) ? blank.repeat(word.length) : word));
}
