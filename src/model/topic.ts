// The words that mark a domain out. They can only speak for a document, since another site or language has other words.

import { type Document, derived, Flag } from "../document/tree.ts";
import { wordingOf } from "../template/personal.ts";
import { mean, sum, tally, topBy } from "../util/collections.ts";
import { type Bag, bagOf, bagOfWeights, countOf, idOf, MAX_COUNT } from "./features/bag.ts";
import { addStems } from "./features/words.ts";
import { TOPIC } from "./tuning.ts";

const READ = { texts: 2000, characters: 400 };

const wordsOf = derived((document: Document): Set<number> => {
  const wording = wordingOf(document);
  // A site's menus are the same on its pages about anything else.
  const own = document.leaves.slice(0, READ.texts).filter(({ flags }) => !(flags & (Flag.embedded | Flag.chrome)));
  const texts = own.map(({ start, end }) => wording.slice(start, Math.min(end, start + READ.characters)));
  return new Set(bagOf(texts, addStems).map(idOf));
});

/** The words that many of a source's documents use. */
export function sourceWords(documents: Document[]): number[] {
  const counts = [...tally(documents.flatMap((document) => [...wordsOf(document)]))];
  const usual = counts.filter(([, count]) => count >= TOPIC.ofDocuments * documents.length);
  return topBy(usual, ([, count]) => count, TOPIC.perSource).map(([word]) => word);
}

/** The words that at least two sources share, and so are no one site's or person's, each with its share of the sources. */
export function sharedWords(sources: number[][]): Bag {
  const shared = [...tally(sources.flat())].filter(([, count]) => count > 1);
  return bagOfWeights(new Map(shared), TOPIC.perSource, sources.length);
}

const sharesOf = (bag: Bag) => new Map(bag.map((word) => [idOf(word), countOf(word) / MAX_COUNT]));

/** Each word's mean share in some domains. */
export function commonWords(domains: Bag[]): Bag {
  const shares = domains.map(sharesOf);
  const words = new Set(domains.flat().map(idOf));
  const means = [...words].map((word): [number, number] => [word, mean(shares, (each) => each.get(word) ?? 0)]);
  return bagOfWeights(new Map(means), TOPIC.common, 1);
}

/** By tf-idf, with the other domains as the documents. */
export function topicOf(sources: number[][], common: Bag): Bag {
  const elsewhere = sharesOf(common);
  const weights = [...sharesOf(sharedWords(sources))].map(([word, share]): [number, number] => [
    word,
    share ** 2 / (TOPIC.smoothing + (elsewhere.get(word) ?? 0)),
  ]);
  return weights.length < TOPIC.fewest ? [] : bagOfWeights(new Map(weights), TOPIC.size);
}

/** The share of a topic's words that a document uses, allowing for a long one using more of any. */
export function topicShare(topic: Bag, document: Document): number {
  if (!topic.length) return 0;
  const words = wordsOf(document);
  const share = sum(topic, (word) => (words.has(idOf(word)) ? countOf(word) : 0)) / sum(topic, countOf);
  return share / Math.sqrt(Math.max(TOPIC.shortPage, words.size) / TOPIC.usualPage);
}
