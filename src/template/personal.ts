import { type Document, derived } from "../document/tree.ts";
import { annotatorOf, typesWhere } from "../values/index.ts";
import { withoutPrivateWords } from "./audience.ts";
import { allMentions, isStrong, lineAround } from "./mentions.ts";

/** Stands in for each character of data. It is no letter, so it never joins a word. */
const BLANK = "\ufffc";
const DATA_TYPES = typesWhere(({ mailData }) => mailData);
const STREET = /^\d{1,5}[a-z]?,? \p{Lu}[^:]{2,40}$|^\p{Lu}[^:\d]{2,40} \d{1,5}[a-z]?(?:,[^:]*)?$/u;

/**
 * A mail's text with its data blanked, offset for offset: what may be taken for the template's own wording.
 * Annotating first is what keeps a name or an airport that every sample shares from becoming a constant.
 * A page is public, and comes back as it is.
 */
export const wordingOf = derived((document): string => {
  if (document.kind === "page") return document.text;
  const characters = withoutPrivateWords(document, document.text, BLANK).split("");
  const blank = (start: number, end: number) => characters.fill(BLANK, start, end);
  const names = new Set(wordsIn(document.addressees.map((addressee) => addressee.split("@")[0]).join(" ")));
  for (const type of DATA_TYPES) {
    for (const span of allMentions(document, type).filter(isStrong)) {
      blank(span.start, span.end);
      if (annotatorOf(type).mailData === "words") for (const word of wordsIn(span.text)) names.add(word);
    }
  }
  for (const { 0: word, index } of document.text.matchAll(/\p{L}{3,}/gu)) {
    if (!names.has(word.toLowerCase()) || word === word.toLowerCase()) continue;
    blank(index, index + word.length);
  }
  for (const leaf of document.leaves) {
    const line = lineAround(document, leaf.start);
    if (line.end === leaf.end && STREET.test(document.text.slice(leaf.start, leaf.end))) blank(leaf.start, leaf.end);
  }
  return characters.join("");
});

/** Whether a range holds data, which must not be stored, even as a hash. */
export function holdsData(document: Document, start: number, end: number): boolean {
  return document.kind === "mail" && wordingOf(document).slice(start, end).includes(BLANK);
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
}
