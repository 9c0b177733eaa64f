// Enum and boolean columns. Their labels need not stand in the text, so they are learnt from the phrases that go with them.
import { z } from "zod";
import { add, groupBy, maxBy, memoize, sum, tally, topBy } from "../collections.ts";
import type { Column } from "../columns.ts";
import { type Document, Flag, type Node } from "../document/tree.ts";
import { hashText, mix } from "../hash.ts";
import { wordingOf } from "../template/personal.ts";
import { stemsOf } from "./words.ts";

/** For each option, in the schema's order: phrases that speak for it, each with its weight. */
export const choiceShape = z.array(z.array(z.tuple([z.int(), z.number()])));
export type Choice = z.infer<typeof choiceShape>;

const MAX = { leaves: 1500, leafLength: 200, phrases: 60 };
const PROMINENT = Flag.title | Flag.heading | Flag.bold;
/** The weight of an option's own name, where a document spells it out. */
const NAME_WEIGHT = { prominent: 3, whole: 2.5, anywhere: 0.5 };

export function optionsOf(column: Column): (string | number | boolean)[] {
  return column.options ?? [true, false];
}

const prominent = (hash: number) => mix(hash, 1);
const whole = (stems: number[]) => stems.reduce(mix, hashText("whole"));

/** The words, pairs of words and whole short texts of a document, each with a text that holds it. */
const phrasesOf = memoize((document: Document): Map<number, Node> => {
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
    const weighted = [...counts(own)].map(([phrase, count]): [number, number] => {
      const contrast = count / own.length - (others ? (overall.get(phrase)! - count) / others : 0);
      // One document, or a source with a single option, cannot show what goes with the option and what is chance.
      return [phrase, Math.max(0, contrast) ** 4 * (1 - 1 / (count + 0.5)) * (others ? 1 : 0.02)];
    });
    return topBy(
      weighted.filter(([, weight]) => weight > 0.005),
      ([, weight]) => weight,
      4 * MAX.phrases,
    );
  });
}

export function mergeChoices(column: Column, choices: Choice[]): Choice {
  const totals = optionsOf(column).map((_, option) => {
    const weights = new Map<number, number>();
    for (const choice of choices) for (const [phrase, weight] of choice[option] ?? []) add(weights, phrase, weight);
    return weights;
  });
  return totals.map((weights) => {
    const net = [...weights].map(([phrase, weight]): [number, number] => [
      phrase,
      Math.round(100 * (2 * weight - sum(totals, (other) => other.get(phrase) ?? 0))) / 100,
    ]);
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
    const stems = typeof value === "string" ? stemsOf(value) : [];
    const name = stems.length > 1 ? mix(stems[0]!, stems[1]!) : stems[0];
    const named: [number, number][] = name
      ? [
          [prominent(name), NAME_WEIGHT.prominent],
          [whole(stems), NAME_WEIGHT.whole],
          [name, NAME_WEIGHT.anywhere],
        ]
      : [];
    const learnt = isContrasted || isKnownTemplate ? (choice[option] ?? []) : [];
    // "Booking cancelled" names two options, so what was learnt goes before a name.
    const heard = [
      ...named.map(([phrase, weight]) => [phrase, isContrasted && learnt.length ? weight / 8 : weight] as const),
      ...learnt,
    ].filter(([phrase]) => phrases.has(phrase));
    const loudest = maxBy(heard, ([, weight]) => weight);
    return { option, score: sum(heard, ([, weight]) => weight), node: loudest && phrases.get(loudest[0]) };
  });
  const [best, second] = topBy(scored, ({ score }) => score, 2);
  if (!best?.node) return undefined;
  const against = second?.score ?? 0;
  return { option: best.option, node: best.node, confidence: (best.score - against) / (best.score + against + 0.4) };
}
