// What a column is called elsewhere, from its name, description and type alone. With this a schema reads pages unlabelled.

import { wordsFor } from "../../locale/words.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import { maxBy, memoize } from "../../util/collections.ts";
import { lazy } from "../../util/text.ts";
import { annotatorOf, isLink, mentionTypeOf } from "../../values/index.ts";
import { idOfHash } from "../features/bag.ts";
import { propertyHash } from "../features/entities.ts";
import { NumberMap } from "../features/number-map.ts";
import { phraseOf, phrasesOf, stemsOf } from "../features/words.ts";
import { HINT_WEIGHT } from "../tuning.ts";
import type { Concept } from "./concepts.ts";
import { CONCEPTS, type Definition } from "./concepts.ts";

/** Each list weighs the ids of hashed words from 0 to 1. */
export interface Meaning {
  /** The words of the column's name and description, and its concept's in all languages. */
  names: NumberMap;
  /** The words for what is easily taken for it, the schema's other columns included. */
  rivals: NumberMap;
  /** The keys of embedded data that state it. */
  properties: NumberMap;
}

type Weighted = [hash: number, weight: number][];

const NAME = /^(?:name|title|headline)$/i;

const conceptPhrases = lazy(() =>
  Object.keys(CONCEPTS).map((concept) => {
    const terms = [...wordsFor("columns", concept), ...(CONCEPTS[concept]!.properties?.split(" ").slice(0, 1) ?? [])];
    return { concept, phrases: new Set(terms.map(phraseOf)) };
  }),
);

function mayMean(column: Column, { holds }: Definition): boolean {
  const { isQuantity, headsRows } = annotatorOf(mentionTypeOf(column));
  // A plain string may spell anything.
  if (holds === "anything" || (column.type === "string" && !column.format)) return true;
  return holds === (isLink(column) ? "link" : isQuantity ? "number" : headsRows ? "date" : "text");
}

/** The concept that the column's name says, or else its title or description. */
export const conceptOf = memoize((column: Column): Concept | undefined => {
  // `model` or `position` names the record, unless it has a `name` too.
  const mayBeName = NAME.test(column.name) || !column.beside?.some((name) => NAME.test(name));
  const possible = conceptPhrases().filter(
    ({ concept }) => mayMean(column, CONCEPTS[concept]!) && (mayBeName || CONCEPTS[concept]!.role !== "headline"),
  );
  for (const [line, hint] of [...column.hints.split("\n"), column.format ?? ""].entries()) {
    const said = phrasesOf(hint);
    const fitOf = ({ concept, phrases }: (typeof possible)[number]) => {
      const { isVague } = CONCEPTS[concept]!;
      const isWhole = stemsOf(hint).length <= 2 && phrases.has(phraseOf(hint));
      // `team_name` is no headline, and a description says "name" of anything.
      if (!isWhole && CONCEPTS[concept]!.role === "headline") return 0;
      const found = said.filter((phrase) => phrases.has(phrase)).length;
      return found && found + (isWhole ? 4 : 0) + (isVague ? 0 : 1);
    };
    const best = maxBy(possible, fitOf);
    if (best && fitOf(best) > (line ? 1 : 0)) return best.concept;
  }
  return undefined;
});

export const roleOf = (column: Column) => (conceptOf(column) && CONCEPTS[conceptOf(column)!]!.role) || undefined;

function wordsOfConcept(concept: Concept): Weighted {
  return wordsFor("columns", concept).flatMap((term): Weighted => {
    const stems = stemsOf(term);
    return [
      [stems.length === 1 ? stems[0]! : 0, HINT_WEIGHT.stem],
      [phraseOf(term), HINT_WEIGHT.synonym],
    ];
  });
}

function wordsOfColumn(column: Column): Weighted {
  const [name = "", ...others] = column.hints.split("\n");
  const concept = conceptOf(column);
  const shareOfName = /\d\d/.test(name) ? HINT_WEIGHT.withoutNumber : 1;
  const weighted = (hashes: number[], weight: number): Weighted => hashes.map((hash) => [hash, weight]);
  return [
    ...weighted(stemsOf(others.join(" ").replace(/\b\p{Ll}{1,4}\b/gu, "")), HINT_WEIGHT.description),
    ...weighted(phrasesOf(name), HINT_WEIGHT.partOfName * shareOfName),
    // `isbn_13` means that one of several things which the concept's words all name.
    ...(concept ? wordsOfConcept(concept).map(([hash, weight]): Weighted[number] => [hash, weight * shareOfName]) : []),
    [phraseOf(name), 1],
  ];
}

function listOf(words: Weighted): NumberMap {
  const weights = new Map<number, number>();
  for (const [hash, weight] of words)
    if (hash) weights.set(idOfHash(hash), Math.max(weight, weights.get(idOfHash(hash)) ?? 0));
  return NumberMap.from(weights);
}

/** From 0 to 1: how surely a header or a heading names a column. A word that only begins alike does not. */
export function namingOf({ names }: Meaning, text: string): number {
  const weight = Math.max(0, ...phrasesOf(text).map((phrase) => names.get(idOfHash(phrase))));
  return weight > (HINT_WEIGHT.stem + HINT_WEIGHT.partOfName) / 2 ? weight : 0;
}

export const meaningsOf = memoize(({ columns }: Schema) =>
  memoize((column: Column): Meaning => {
    const concept = conceptOf(column);
    const { properties = "", rivals = [] } = concept ? CONCEPTS[concept]! : {};
    const names = listOf(wordsOfColumn(column));
    const others = columns.filter(
      (other) => other !== column && roleOf(other) !== "headline" && isLink(other) === isLink(column),
    );
    const against = [...others.flatMap(wordsOfColumn), ...rivals.flatMap(wordsOfConcept)];
    const keys = properties
      .split(" ")
      .map((key, rank): Weighted[number] => [propertyHash(key), Math.max(0.5, 1 - rank / 8)]);
    return {
      names,
      rivals: listOf(against.filter(([hash, weight]) => weight > names.get(idOfHash(hash)))),
      properties: listOf([...(properties ? keys : []), [propertyHash(column.name), HINT_WEIGHT.synonym]]),
    };
  }),
);
