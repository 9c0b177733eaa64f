import type { Document } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { soundsLikeRefusal } from "../template/refusal.ts";
import { repetitionsOf } from "../template/repetition.ts";
import { mean } from "../util/collections.ts";
import { openClassifier } from "./classifiers/index.ts";
import type { Ranked } from "./contest.ts";
import type { Model } from "./model.ts";
import { vocabularyShare } from "./vocabulary.ts";

/** Bounds on the mean of the columns' best scores: alone, with the vocabulary's share added, and under an error's heading. */
const NEEDED = { score: 0.17, withVocabulary: 0.59, againstRefusal: 0.6 };
const VOCABULARY_WEIGHT = 1.5;
const LIKELY = 0.08;
const MIN_VOCABULARY = 20;

/** Any page has something like a title and a date. One with a record has likely fields for most columns, and speaks the domain's language. */
export function holdsRecords(
  { classifier, vocabulary }: Model,
  documents: Document[],
  contests: { column: Column; ranked: Ranked[] }[],
): boolean {
  if (openClassifier(classifier).followsWebPaper || !contests.length) return true;
  const score = mean(contests, ({ ranked }) => ranked[0]?.score ?? 0);
  const likely = contests.filter(({ column, ranked }) => column.shape === "one" && (ranked[0]?.score ?? 0) >= LIKELY);
  const teasers = likely.filter(({ ranked }) => isTeaser(ranked[0], documents)).length;
  // The page's own heading always passes for a title.
  if (teasers >= Math.max(2, likely.length / 2)) return false;
  if (score < NEEDED.againstRefusal && mean(documents, (document) => Number(soundsLikeRefusal(document))) > 0.5)
    return false;
  // Sources that share few words, or a single source, show nothing of the domain's language.
  if (vocabulary.length < MIN_VOCABULARY) return score >= NEEDED.score;
  return (
    score >= NEEDED.score &&
    score + VOCABULARY_WEIGHT * mean(documents, (document) => vocabularyShare(vocabulary, document)) >=
      NEEDED.withVocabulary
  );
}

/** On a page of search results, every value is one of many. */
function isTeaser(best: Ranked | undefined, documents: Document[]): boolean {
  return best?.field.spans.every(([span], at) => !span || repetitionsOf(documents[at]!)[span.node.index]) ?? false;
}
