import { memoize, sum, tally } from "../collections.ts";
import { type Document, Flag } from "../document/tree.ts";
import { wordingOf } from "../template/personal.ts";
import { type Bag, bagOfWeights, countOf, idOf, idOfHash } from "./bag.ts";
import { stemsOf } from "./words.ts";

const SIZE = { source: 1500, domain: 600 };

const wordsOf = memoize((document: Document): Set<number> => {
  const wording = wordingOf(document);
  const words = new Set<number>();
  for (const leaf of document.leaves.slice(0, 2000)) {
    if (leaf.flags & Flag.embedded) break;
    for (const stem of stemsOf(wording.slice(leaf.start, Math.min(leaf.end, leaf.start + 400))))
      words.add(idOfHash(stem));
  }
  return words;
});

/** The words that most of a source's documents use. */
export function sourceVocabulary(documents: Document[]): number[] {
  const counts = tally(documents.flatMap((document) => [...wordsOf(document)]));
  return [...counts]
    .filter(([, count]) => count >= 0.4 * documents.length)
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, SIZE.source)
    .map(([word]) => word);
}

/** The words that at least two sources share, which are the domain's and no site's or person's. */
export function domainVocabulary(sources: number[][]): Bag {
  return bagOfWeights(
    new Map([...tally(sources.flat())].filter(([, count]) => count > 1)),
    SIZE.domain,
    sources.length,
  );
}

/** The share of the domain's vocabulary that a document uses. */
export function vocabularyShare(vocabulary: Bag, document: Document): number {
  const words = wordsOf(document);
  return (
    sum(vocabulary, (word) => (words.has(idOf(word)) ? countOf(word) ** 2 : 0)) /
    (sum(vocabulary, (word) => countOf(word) ** 2) || 1)
  );
}
