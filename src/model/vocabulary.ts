import { type Document, derived, Flag } from "../document/tree.ts";
import { wordingOf } from "../template/personal.ts";
import { mean, sum, tally } from "../util/collections.ts";
import { type Bag, bagOf, bagOfWeights, countOf, idOf, MAX_COUNT } from "./features/bag.ts";
import { addStems } from "./features/words.ts";

const SIZE = { source: 1500, shared: 1500, distinctive: 60 };
const USUAL_WORDS = 400;
const FEWEST_WORDS = 50;

const wordsOf = derived((document: Document): number[] => {
  const wording = wordingOf(document);
  const texts: string[] = [];
  for (const leaf of document.leaves.slice(0, 2000)) {
    if (leaf.flags & Flag.embedded) break;
    // A site's menus are the same on its pages about anything else.
    if (leaf.flags & Flag.chrome) continue;
    texts.push(wording.slice(leaf.start, Math.min(leaf.end, leaf.start + 400)));
  }
  return bagOf(texts, addStems).map(idOf);
});

/** The words that many of a source's documents use. */
export function sourceVocabulary(documents: Document[]): number[] {
  return [...tally(documents.flatMap((document) => wordsOf(document)))]
    .filter(([, count]) => count >= 0.4 * documents.length)
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, SIZE.source)
    .map(([word]) => word);
}

/** The words that at least two sources share, and so are no one site's or person's, each with its share of the sources. */
export function sharedVocabulary(sources: number[][]): Bag {
  return bagOfWeights(
    new Map([...tally(sources.flat())].filter(([, count]) => count > 1)),
    SIZE.shared,
    sources.length,
  );
}

/** The words that mark a domain out: tf-idf, with the other domains as the documents. */
export function distinctiveVocabulary(domain: Bag, others: Bag[]): Bag {
  const sharesOf = (bag: Bag) => new Map(bag.map((word) => [idOf(word), countOf(word) / MAX_COUNT]));
  const elsewhere = others.map(sharesOf);
  const weights = [...sharesOf(domain)].map(([word, share]): [number, number] => [
    word,
    share ** 2 / (0.03 + mean(elsewhere, (shares) => shares.get(word) ?? 0)),
  ]);
  return bagOfWeights(new Map(weights), SIZE.distinctive);
}

/** The share of the vocabulary that a document uses, allowing for a long one using more of any. */
export function vocabularyShare(vocabulary: Bag, document: Document): number {
  const words = wordsOf(document);
  const share = sum(vocabulary, (word) => (words.includes(idOf(word)) ? countOf(word) : 0)) / sum(vocabulary, countOf);
  return share / Math.sqrt(Math.max(FEWEST_WORDS, words.length) / USUAL_WORDS);
}
