// What the labels of all sources teach of an enum or a boolean: the phrases that go with each option.
import { z } from "zod";
import { type Document, derived, Flag, type Node, spanOf } from "../document/tree.ts";
import { ownTexts, type Statement } from "../rules/choices/statements.ts";
import { STATEMENTS } from "../rules/tuning.ts";
import { type Column, optionsOf } from "../schema/columns.ts";
import { wordingOf } from "../template/personal.ts";
import { add, groupBy, maxBy, sum, tally, topBy } from "../util/collections.ts";
import { hashText, mix } from "../util/hash.ts";
import { stemsOf } from "./features/words.ts";

/** For each option, in the schema's order: phrases that speak for it, each with its weight. */
export const choiceShape = z.array(z.array(z.tuple([z.int(), z.number()])));
export type Choice = z.infer<typeof choiceShape>;

const MAX = { leaves: 300, leafLength: 200, phrases: 60, ofSource: 1500 };
/** What kind of document this is shows in its subject and headings more than anywhere. */
const HEADLINE = Flag.title | Flag.heading;
const HEADLINE_WEIGHT = 4;
const PROMINENT = Flag.title | Flag.heading | Flag.bold;
/** A score of this much is taken as half certain. */
const HALF_SCORE = 0.4;

const prominent = (hash: number) => mix(hash, 1);
const whole = (stems: number[]) => stems.reduce(mix, hashText("whole"));

/** The document's own texts, each with its words, its pairs of words and, if it is short, its whole. */
const placesOf = derived((document): { leaf: Node; phrases: Set<number> }[] => {
  const wording = wordingOf(document);
  let previous: number[] = [];
  return ownTexts(document)
    .slice(0, MAX.leaves)
    .map((leaf) => {
      const stems = stemsOf(wording.slice(leaf.start, Math.min(leaf.end, leaf.start + MAX.leafLength)));
      const found = stems.flatMap((stem, at) => [stem, ...(at ? [mix(stems[at - 1]!, stem)] : [])]);
      if (leaf.flags & PROMINENT) found.push(...found.map(prominent));
      // "Pets allowed", then "No".
      if (stems.length && stems.length <= 4) found.push(whole(stems), mix(whole(previous), whole(stems)));
      previous = stems;
      return { leaf, phrases: new Set(found) };
    });
});

const phrasesOf = (document: Document) => new Set(placesOf(document).flatMap(({ phrases }) => [...phrases]));

/** One source's weights: a phrase speaks for an option if its documents have it and the others do not. */
export function learnChoice(column: Column, examples: { document: Document; option: number }[]): Choice {
  const byOption = groupBy(examples, ({ option }) => option);
  const counts = (some: typeof examples) => tally(some.flatMap(({ document }) => [...phrasesOf(document)]));
  const overall = counts(examples);
  return optionsOf(column).map((_, option) => {
    const own = byOption.get(option) ?? [];
    const others = examples.length - own.length;
    if (!own.length) return [];
    const usual = [...counts(own)].filter(([, count]) => count >= own.length / 3);
    const weighted = usual.map(([phrase, count]): [number, number] => {
      const contrast = count / own.length - (others ? (overall.get(phrase)! - count) / others : 0);
      // One document, or a source with a single option, cannot show what goes with the option and what is chance.
      return [phrase, Math.max(0, contrast) ** 4 * (1 - 1 / (count + 0.5)) * (others ? 1 : 0.02)];
    });
    return topBy(weighted, ([, weight]) => weight, MAX.ofSource);
  });
}

export function mergeChoices(column: Column, choices: Choice[]): Choice {
  const totals = optionsOf(column).map((_, option) => {
    const weights = new Map<number, number>();
    for (const choice of choices) for (const [phrase, weight] of choice[option] ?? []) add(weights, phrase, weight);
    return weights;
  });
  return totals.map((weights) => {
    // A phrase that any source uses for another option, as "booking" in "Booking cancelled", proves nothing.
    const net = [...weights]
      .filter(([phrase]) => totals.every((other) => other === weights || !other.has(phrase)))
      .map(([phrase, weight]): [number, number] => [phrase, Math.round(100 * weight) / 100]);
    return topBy(
      net.filter(([, weight]) => weight > 0),
      ([, weight]) => weight,
      MAX.phrases * Math.min(choices.length, 4),
    );
  });
}

/**
 * For each option, the text whose phrases speak loudest for it. Labels that all say the same show nothing of how another
 * option would read. Rules of format 1 have no place for a choice, so with `isPooled` all of their documents' texts count.
 */
export function taughtStatements(choice: Choice, document: Document, isPooled: boolean): Statement[] {
  if (!isPooled && choice.filter(({ length }) => length).length < 2) return [];
  const scored = choice.flatMap((learnt, option) => {
    const scoreOf = ({ leaf, phrases }: { leaf: Node; phrases: Set<number> }) =>
      sum(learnt, ([phrase, weight]) => (phrases.has(phrase) ? weight : 0)) *
      (leaf.flags & HEADLINE ? HEADLINE_WEIGHT : 1);
    const loudest = maxBy(placesOf(document), scoreOf);
    const score = !loudest ? 0 : isPooled ? sum(placesOf(document), scoreOf) : scoreOf(loudest);
    return score ? [{ span: spanOf(document, loudest!.leaf), option, score }] : [];
  });
  const [best, second] = topBy(scored, ({ score }) => score, 2);
  if (!best) return [];
  const lead = (best.score - (second?.score ?? 0)) / (best.score + (second?.score ?? 0) + HALF_SCORE);
  return lead < 0.5 ? [] : [{ span: best.span, option: best.option, kind: "taught", weight: lead * STATEMENTS.taught }];
}
