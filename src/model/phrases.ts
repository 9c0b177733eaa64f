// Enum and boolean columns. Their labels need not stand in the text, so they are learnt from the phrases that go with them.
import { z } from "zod";
import { type Document, derived, Flag, type Node } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { wordingOf } from "../template/personal.ts";
import { add, groupBy, maxBy, sum, tally, topBy } from "../util/collections.ts";
import { hashText, mix } from "../util/hash.ts";
import { stemsOf } from "./features/words.ts";

/** For each option, in the schema's order: phrases that speak for it, each with its weight. */
export const choiceShape = z.array(z.array(z.tuple([z.int(), z.number()])));
export type Choice = z.infer<typeof choiceShape>;

const MAX = { leaves: 1500, leafLength: 200, phrases: 60, ofSource: 1500 };
/** What kind of document this is shows in its subject and headings more than anywhere. */
const HEADLINE = Flag.title | Flag.heading;
const HEADLINE_WEIGHT = 4;
const PROMINENT = Flag.title | Flag.heading | Flag.bold;
/** The weight of an option's own name, where a document spells it out. */
const NAME_WEIGHT = { prominent: 3, whole: 2.5, anywhere: 0.5 };

export function optionsOf(column: Column): (string | number | boolean)[] {
  return column.options ?? [true, false];
}

const prominent = (hash: number) => mix(hash, 1);
const whole = (stems: number[]) => stems.reduce(mix, hashText("whole"));

function namesOf(option: unknown): [number, number][] {
  const stems = typeof option === "string" ? stemsOf(option) : [];
  const name = stems.length > 1 ? mix(stems[0]!, stems[1]!) : stems[0];
  return name
    ? [
        [prominent(name), NAME_WEIGHT.prominent],
        [whole(stems), NAME_WEIGHT.whole],
        [name, NAME_WEIGHT.anywhere],
      ]
    : [];
}

/** The words, pairs of words and whole short texts of a document, each with a text that holds it. */
const phrasesOf = derived((document): Map<number, Node> => {
  const wording = wordingOf(document);
  const phrases = new Map<number, Node>();
  const leaves = document.leaves.filter(({ flags }) => !(flags & (Flag.chrome | Flag.hidden | Flag.embedded)));
  let previous: number[] = [];
  for (const leaf of [...leaves.slice(0, MAX.leaves), ...leaves.slice(-1)]) {
    const stems = stemsOf(wording.slice(leaf.start, Math.min(leaf.end, leaf.start + MAX.leafLength)));
    const found = stems.flatMap((stem, at) => [stem, ...(at ? [mix(stems[at - 1]!, stem)] : [])]);
    if (leaf.flags & PROMINENT) found.push(...found.map(prominent));
    // "Pets allowed", then "No".
    if (stems.length && stems.length <= 4) found.push(whole(stems), mix(whole(previous), whole(stems)));
    for (const phrase of found) if (!phrases.has(phrase) || leaf.flags & PROMINENT) phrases.set(phrase, leaf);
    previous = stems;
  }
  return phrases;
});

/** One source's weights: a phrase speaks for an option if its documents have it and the others do not. */
export function learnChoice(column: Column, examples: { document: Document; option: number }[]): Choice {
  const byOption = groupBy(examples, ({ option }) => option);
  const counts = (some: typeof examples) => tally(some.flatMap(({ document }) => [...phrasesOf(document).keys()]));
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
  const isContrasted = totals.filter(({ size }) => size).length > 1;
  return totals.map((weights, option) => {
    const named = isContrasted ? namesOf(optionsOf(column)[option]!) : [];
    // A phrase that any source uses for another option, as "booking" in "Booking cancelled", proves nothing.
    const net = [...new Map([...weights, ...named])]
      .filter(([phrase]) => totals.every((other) => other === weights || !other.has(phrase)))
      .map(([phrase, weight]): [number, number] => [phrase, Math.round(100 * weight) / 100]);
    return topBy(
      net.filter(([, weight]) => weight > 0),
      ([, weight]) => weight,
      MAX.phrases * Math.min(choices.length, 4),
    );
  });
}

/** The option that a document's phrases speak for, with the text that speaks loudest. */
export function choose(
  column: Column,
  choice: Choice,
  document: Document,
  isKnownTemplate: boolean,
): { option: number; confidence: number; node: Node } | undefined {
  const phrases = phrasesOf(document);
  // Labels that all say the same show nothing of how another option would read.
  const isContrasted = choice.filter(({ length }) => length).length > 1;
  const scored = optionsOf(column).map((value, option) => {
    const learnt = choice[option] ?? [];
    const heard = (isContrasted ? learnt : [...namesOf(value), ...(isKnownTemplate ? learnt : [])]).filter(([phrase]) =>
      phrases.has(phrase),
    );
    const loudest = maxBy(heard, ([, weight]) => weight);
    return {
      option,
      score: sum(heard, ([phrase, weight]) => weight * (phrases.get(phrase)!.flags & HEADLINE ? HEADLINE_WEIGHT : 1)),
      node: loudest && phrases.get(loudest[0]),
    };
  });
  const [best, second] = topBy(scored, ({ score }) => score, 2);
  if (!best?.node) return undefined;
  const against = second?.score ?? 0;
  return { option: best.option, node: best.node, confidence: (best.score - against) / (best.score + against + 0.4) };
}
