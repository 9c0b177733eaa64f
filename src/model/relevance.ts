import { mean } from "../collections.ts";
import type { Document } from "../document/tree.ts";
import { soundsLikeRefusal } from "../template/refusal.ts";
import type { Model } from "./model.ts";
import { vocabularyShare } from "./vocabulary.ts";

/** Bounds on the mean of the columns' best scores: alone, with the vocabulary's share added, and under an error's heading. */
const NEEDED = { score: 0.17, withVocabulary: 0.5, againstRefusal: 0.6 };
const MIN_VOCABULARY = 20;

/** Any page has something like a title and a date. One with a record has likely fields for most columns, and speaks the domain's language. */
export function holdsRecords({ classifier, vocabulary }: Model, documents: Document[], bestScores: number[]): boolean {
  if (classifier.method !== "forest" || !bestScores.length) return true;
  const score = mean(bestScores, (best) => best);
  if (score < NEEDED.againstRefusal && mean(documents, (document) => Number(soundsLikeRefusal(document))) > 0.5)
    return false;
  // Sources that share few words, or a single source, show nothing of the domain's language.
  if (vocabulary.length < MIN_VOCABULARY) return score >= NEEDED.score;
  return (
    score >= NEEDED.score &&
    score + mean(documents, (document) => vocabularyShare(vocabulary, document)) >= NEEDED.withVocabulary
  );
}
