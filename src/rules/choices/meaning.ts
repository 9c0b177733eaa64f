// Which of a column's options a text means: by the option's name, or by the usual words for what that name says.

import { Lexicon, sensesOf, type Term } from "../../locale/lexicon.ts";
import { readYesOrNo } from "../../locale/words.ts";
import { type Column, optionsOf } from "../../schema/columns.ts";
import { maxBy, memoize } from "../../util/collections.ts";
import { squeeze } from "../../util/squeeze.ts";
import { fold, SPACED_LETTER } from "../../util/text.ts";
import { findMentions } from "../../values/index.ts";

/** The states of a topic, weakest first: "Cancellation confirmed" is a cancellation. */
const STATES = {
  stock: ["buy", "inStock", "limited", "backOrder", "preOrder", "notify", "outOfStock", "discontinued"],
  status: ["confirmed", "shipped", "outForDelivery", "delivered", "changed", "delayed", "cancelled"],
};
type Topic = keyof typeof STATES;
const LEXICONS: Record<Topic, Lexicon> = {
  stock: new Lexicon(() => sensesOf("stock"), 5),
  status: new Lexicon(() => sensesOf("status"), 5),
};
/** What a state counts as where the schema has no option for it. */
const BROADER: Record<string, string> = {
  ...{ buy: "inStock", limited: "inStock", preOrder: "inStock", backOrder: "inStock" },
  ...{ notify: "outOfStock", discontinued: "outOfStock", outForDelivery: "shipped" },
};
const STILL_TO_COME = new Set(["shipped", "outForDelivery", "delivered", "confirmed"]);
const WORD_STARTS = new RegExp(`(?<![${SPACED_LETTER}])\\p{L}|(?<=n)['’]t`, "gu");
/** The marks of `10:30`, `ca. 9` and `9 - 12` end none. */
const END_OF_CLAUSE = /[!?;|\t。、]|[:,](?!\d)|\.(?! ?[\p{Ll}\d])|(?<!\d ?)(?:[–—]|(?<= )- )/gu;
const TICK = /^[✓✔☑✅]/u;
const CROSS = /^[✗✘✕✖×❌☒]/u;

/** `OutOfStock`, `out_of_stock` and `https://schema.org/OutOfStock` as words. */
export const wordsOfName = (name: string) =>
  fold(
    name
      .replace(/^https?:\S*\//, "")
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .replace(/[_.]/g, " "),
  );

function termsIn(topic: Topic, text: string, language?: string): Term[] {
  const terms: Term[] = [];
  for (const { index } of text.matchAll(WORD_STARTS)) {
    if (index < (terms.at(-1)?.end ?? 0)) continue;
    const term = LEXICONS[topic].at(text, /['’]/.test(text[index]!) ? index - 1 : index, language);
    if (term) terms.push(term);
  }
  return terms;
}

/** Whether the words before a state deny it or put it off, as in "wird am Montag, den 4. Mai zugestellt". */
function isHedged(topic: Topic, before: string, { value, isForeign, senses }: Term, declared?: string): boolean {
  const language = isForeign ? senses[0]!.language : declared;
  const hedge = termsIn(topic, before, language).findLast((term) => !STATES[topic].includes(term.value));
  if (!hedge || (hedge.value !== "not" && !STILL_TO_COME.has(value))) return false;
  const between = before.slice(hedge.end);
  const dates = findMentions("date", between, { language });
  return [...between.matchAll(END_OF_CLAUSE)].every(({ index }) =>
    dates.some(({ start, end }) => start <= index && index < end),
  );
}

/** The strongest state that a text asserts. `lead` is what stands before the text on its line. */
function stateIn(topic: Topic, text: string, language?: string, lead = ""): Term | undefined {
  const asserted = termsIn(topic, text, language).filter(
    (term) => STATES[topic].includes(term.value) && !isHedged(topic, lead + text.slice(0, term.start), term, language),
  );
  return maxBy(asserted, ({ value }) => STATES[topic].indexOf(value));
}

/** The topic that a column is about, and its option for each state. A boolean says by its name which state is `true`. */
export const topicOf = memoize((column: Column): { topic: Topic; options: Map<string, number> } | undefined => {
  const names = column.type === "boolean" ? [column.name] : optionsOf(column).map(String);
  const byTopic = (["stock", "status"] as const).map((topic) => {
    const states = names.map((name) => {
      const words = wordsOfName(name)
        .replace(/^(?:is|has|was) /, "")
        .replace(/^availability$|^stock$/, "in stock");
      const term = stateIn(topic, words, "en");
      // `parking_available` is about something else.
      return term && (column.type !== "boolean" || term.end - term.start === words.length) ? term.value : undefined;
    });
    const own = (state: string | undefined) => (state && states.includes(state) ? states.indexOf(state) : undefined);
    const options = STATES[topic].flatMap((state): [string, number][] => {
      const option = own(state) ?? own(BROADER[state]) ?? (column.type === "boolean" ? 1 : undefined);
      return option === undefined ? [] : [[state, option]];
    });
    return { topic, options: new Map(options), named: states.filter(Boolean).length };
  });
  const best = maxBy(byTopic, ({ named }) => named)!;
  return best.named >= Math.max(1, names.length / 2) ? best : undefined;
});

export interface Meaning {
  option: number;
  /** The share of the text that says so. */
  share: number;
  /** The state that its words name, if they are not the option's own name. */
  state?: string;
  /** Set if these are several words, which mean little else. */
  isPhrase?: boolean;
}

const namesOf = memoize((column: Column) =>
  optionsOf(column).map(
    (option) =>
      wordsOfName(String(option))
        .match(/[\p{L}\p{N}]+/gu)
        ?.join(" ") ?? "",
  ),
);

/** A bare yes or no. It answers a boolean only where something else says which. */
export function answerIn(text: string): number | undefined {
  const answer = TICK.test(text) || (CROSS.test(text) ? false : readYesOrNo(text.replace(/[.!]$/, "")));
  return answer === undefined ? undefined : Number(!answer);
}

export function meaningOf(column: Column, text: string, language?: string, lead?: string): Meaning | undefined {
  const words = ` ${
    wordsOfName(text)
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ") ?? ""
  } `;
  const names = column.type === "boolean" ? [] : namesOf(column);
  const exact = names.findIndex((name) => name && squeeze(name) === squeeze(words));
  if (exact >= 0) return { option: exact, share: 1 };
  const { topic, options } = topicOf(column) ?? {};
  const term = topic && stateIn(topic, text.includes("://") ? words : text, language, lead);
  const option = term && options!.get(term.value);
  if (option !== undefined)
    return {
      option,
      share: (term!.end - term!.start) / words.trim().length,
      state: term!.value,
      isPhrase: term!.senses[0]!.word.includes(" "),
    };
  // The words for a state were looked at above, with what denies them.
  const isNamed = (name: string, at: number) =>
    name && words.includes(` ${name} `) && ![...(options?.values() ?? [])].includes(at);
  const named = names.flatMap((name, at) =>
    isNamed(name, at) ? [{ option: at, share: name.length / words.trim().length }] : [],
  );
  // "Like new" holds "new" too. Two other names make a list of what there is to choose from.
  const longest = maxBy(named, ({ share }) => share);
  return named.every((other) => names[longest!.option]!.includes(names[other.option]!)) ? longest : undefined;
}

/** The option in a place that is known to be the column's. */
export function optionIn(column: Column, text: string, language?: string): number | undefined {
  return (column.type === "boolean" ? answerIn(text) : undefined) ?? meaningOf(column, text, language)?.option;
}
