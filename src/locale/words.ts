// A document may mix languages or declare the wrong one, so the words of all tables count together.
import { fold } from "../util/text.ts";
import { LANGUAGES } from "./languages/index.ts";
import type { Language } from "./table.ts";

type Kind<Topic extends keyof Language> = keyof NonNullable<Language[Topic]> & string;

export const listOf = (words = "") => (words.includes("\n") ? words.split(/\||\n\s*/) : words ? words.split("|") : []);

/** The words of one kind, as in `wordsFor("name", "titles")`. */
export function wordsFor<Topic extends keyof Language>(topic: Topic, kind: Kind<Topic>): string[] {
  const lists = Object.values(LANGUAGES).map((language) => (language[topic] as Record<string, string>)?.[kind]);
  return [...new Set(lists.flatMap((words) => listOf(words)))];
}

/** The same words without their accents, as dictionaries hold words. */
export function keysFor<Topic extends keyof Language>(topic: Topic, kind: Kind<Topic>): Set<string> {
  return new Set(wordsFor(topic, kind).map(fold));
}

/** The source of a pattern for any of these words, the longest first. */
export function anyOf<Topic extends keyof Language>(topic: Topic, kind: Kind<Topic>): string {
  const words = wordsFor(topic, kind).sort((a, b) => b.length - a.length);
  return `(?:${words.map((word) => word.replace(/[.()?]/g, "\\$&").replaceAll("'", "['’]")).join("|")})`;
}

const yesOrNo = new Map(
  (["yes", "no"] as const).flatMap((kind) => wordsFor("grammar", kind).map((word) => [word, kind === "yes"])),
);

export const readYesOrNo = (text: string): boolean | undefined => yesOrNo.get(text.toLowerCase());
