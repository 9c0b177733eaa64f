// Whether a document holds a record at all. Any page has something like a title and a date, so it is judged by how well
// its values bear the columns out, against how well those of the labelled sources did when each was held out.

import type { Document } from "../document/tree.ts";
import type { Column, Schema } from "../schema/columns.ts";
import type { NoRecordReason } from "../schema/result.ts";
import { soundsLikeRefusal } from "../template/refusal.ts";
import { compareText, maxBy, mean, own, sum, tally } from "../util/collections.ts";
import { lazy } from "../util/text.ts";
import type { Scorer, TrainingData } from "./classifiers/classifier.ts";
import { openClassifier } from "./classifiers/index.ts";
import { BAG_LIKENESSES, compareBags } from "./features/bag-likeness.ts";
import type { Description } from "./features/describe.ts";
import { isOfKind } from "./mail-kind.ts";
import { meaningsOf } from "./meaning/meaning.ts";
import type { Model } from "./model.ts";
import type { Relevance, Support } from "./nature.ts";
import { natureOf } from "./nature.ts";
import type { Profile } from "./profile.ts";
import { NO_PROFILE } from "./profile.ts";
import { queriesOf, shortened } from "./queries.ts";
import { topicOf, topicShare } from "./topic.ts";
import { ASSIGNMENT, RELEVANCE } from "./tuning.ts";

/** A column's best field in one document. */
export interface Answer {
  column: Column;
  best?: { description: Description; score: number; confidence: number; isTeaser: boolean };
}

const MEASURED_SOURCES = 30;
const LIKENESSES = Object.entries(RELEVANCE.likeness).map(([name, weight]) => ({
  at: BAG_LIKENESSES.findIndex((each) => each.name === name),
  weight,
}));

const isUsual = (column: Column, { presence }: Profile) => column.shape !== "cell" && presence > 0.5;

function supportOf(schema: Schema, answers: Answer[], profileOf: (column: Column) => Profile): Support {
  const likenessOf = ({ column, best }: Answer) => {
    const values = best && compareBags(meaningsOf(schema)(column), profileOf(column), [best.description]);
    return values ? sum(LIKENESSES, ({ at, weight }) => weight * values[at]!) : 0;
  };
  const usual = answers.filter(({ column }) => isUsual(column, profileOf(column)));
  return {
    sureness: mean(usual, ({ best }) => (best ? (best.score + best.confidence) / 2 : 0)),
    likeness: mean(usual, likenessOf),
  };
}

export function fitRelevance({ schema, summaries, profiler, general }: TrainingData, score: Scorer): Relevance {
  const supports = summaries.slice(0, MEASURED_SOURCES).flatMap((summary, at) => {
    const view = summary.views.find(({ isAligned }) => !isAligned);
    const answers = queriesOf(schema, { ...summary, views: view ? [view] : [] }).map((query): Answer => {
      const { column, fields } = shortened(schema, query, profiler.without(at)(query.column));
      const { scores, confidence } = score(column, profiler.without(at)(column), fields, schema);
      const best = maxBy(fields.keys(), (each) => scores[each]!)!;
      const pooled = Math.min(
        1,
        sum(fields.keys(), (each) => (fields[each]!.value === fields[best]!.value ? scores[each]! : 0)),
      );
      return {
        column,
        best: { description: fields[best]!, score: pooled, confidence: confidence(pooled), isTeaser: false },
      };
    });
    return answers.length ? [supportOf(schema, answers, profiler.without(at))] : [];
  });
  const usualOf = (part: keyof Support) => Math.round(1000 * mean(supports, (support) => support[part])) / 1000;
  const types = tally(summaries.flatMap(({ nature }) => nature.types));
  return {
    usual: { sureness: usualOf("sureness"), likeness: usualOf("likeness") },
    topic: topicOf(
      summaries.map(({ words }) => words),
      general.words,
    ),
    languages: [...new Set(summaries.flatMap(({ nature }) => nature.languages))].sort(compareText),
    types: [...types.keys()]
      .filter((type) => types.get(type)! >= RELEVANCE.typeShare * summaries.length)
      .sort((a, b) => a - b),
  };
}

export type Refusal = Exclude<NoRecordReason, "no_values">;

/** `fit` is about 1 for a document that is as much the domain's as its labelled ones. `texts` are the long texts' confidences. */
export function judgeRelevance(
  model: Model,
  documents: Document[],
  answers: Answer[],
  texts: number[],
): { fit: () => number; refusal?: Refusal } {
  const { schema, profiles, relevance } = model;
  const profileOf = ({ key }: Column) => own(profiles, key) ?? NO_PROFILE;
  const usual = answers.filter(({ column }) => isUsual(column, profileOf(column)));
  if (openClassifier(model.classifier).followsWebPaper || !usual.length) return { fit: () => 1 };
  const support = supportOf(schema, answers, profileOf);
  const sureness = (support.sureness * usual.length + sum(texts, (text) => text)) / (usual.length + texts.length);
  const isLearnt = relevance !== undefined && relevance.usual.sureness > 0;
  const expected = isLearnt ? relevance.usual : RELEVANCE.unlabelled;
  const { languages, types } = natureOf(documents);
  // Words are alike only within a language.
  const isNewLanguage =
    isLearnt && languages.length > 0 && !languages.some((each) => relevance.languages.includes(each));
  const fitWith = (topic: number) =>
    Math.max(
      (sureness + support.likeness) / (expected.sureness + expected.likeness) +
        Math.max(0, RELEVANCE.topic.weight * topic - RELEVANCE.topic.chance),
      (sureness / expected.sureness) *
        (isNewLanguage ? RELEVANCE.surenessAlone.newLanguage : RELEVANCE.surenessAlone.known),
    );
  // The topic takes all of a page's words, and most pages pass without it.
  const fit = lazy(() => fitWith(mean(documents, (document) => topicShare(relevance?.topic ?? [], document))));
  if (sureness < RELEVANCE.againstMessage && mean(documents, (document) => Number(soundsLikeRefusal(document))) > 0.5)
    return { fit: () => 0, refusal: "message_page" };
  const isKind = documents[0]!.kind === "mail" ? isOfKind(model, documents[0]!, answers) : undefined;
  if (isKind === false) return { fit: () => 0, refusal: "other_kind" };
  if (isKind || types.some((type) => relevance?.types.includes(type)))
    return { fit: () => Math.max(fit(), RELEVANCE.least) };
  // On a page of search results, every value is one of many. Its own heading always passes for a title.
  const likely = usual.filter(
    ({ column, best }) => column.shape === "one" && best && best.confidence >= ASSIGNMENT.absent,
  );
  if (likely.filter(({ best }) => best!.isTeaser).length >= Math.max(2, likely.length / 2) && !texts.length)
    return { fit: () => 0, refusal: "list_page" };
  // One or two columns say too little. Beside a long text, those that many records lack do not count: a text needs no byline.
  const needed = usual.filter(({ column }) => !texts.length || profileOf(column).presence > RELEVANCE.needed);
  const hasRows = isLearnt && schema.columns.some(({ shape }) => shape === "cell");
  const isTelling = needed.length + texts.length + Number(hasRows) > 2;
  // A column that the site lacks, in words that no label had, must not cost it the record that the others bear out.
  const sure = usual.filter(({ best }) => best && best.confidence >= RELEVANCE.sureColumns.confidence).length;
  const isBorneOut = sure >= Math.max(RELEVANCE.sureColumns.fewest, RELEVANCE.sureColumns.share * usual.length);
  return isTelling && !isBorneOut && fitWith(0) < RELEVANCE.least && fit() < RELEVANCE.least
    ? { fit, refusal: "other_kind" }
    : { fit };
}
