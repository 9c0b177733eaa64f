// How like a column a field's bags are: by their distributions, as in the web paper, and by single telling words.

import { groupBy, memoize } from "../../util/collections.ts";
import type { Meaning } from "../meaning/meaning.ts";
import { INDICATIVE, type Profile } from "../profile.ts";
import { TAUGHT_WORD } from "../tuning.ts";
import { type Bag, countOf, distributionOf, idOf, MAX_COUNT, totalOf } from "./bag.ts";
import { BAGS, type BagName, type Description } from "./describe.ts";
import { NumberMap } from "./number-map.ts";
import { MAX_DIVERGENCE, skewDivergence } from "./skew.ts";

/** A measure from 0 to 1 that speaks for a field. */
export interface Likeness {
  name: string;
  /** Whether it comes a second time, relative to the source's best field. */
  relative: boolean;
  /** Whether it comes once more, divided among the fields that do as well. */
  exclusive: boolean;
  /** Set for one that speaks against a field instead. */
  isAgainst?: boolean;
}

/** The column's indicative words of one bag, or words that its meaning gives. */
type WordList = (typeof INDICATIVE)[number] | keyof Meaning;

interface WordLikeness extends Likeness {
  bag: BagName;
  list: WordList;
  pool: "strongest" | "average";
}

export const NAMING: BagName[] = ["labelWords", "classWords"];
const WORD_BAGS: BagName[] = [...NAMING, "headingWords", "nearWords", "outerWords"];

function byWords(name: string, bag: BagName, list: WordList, pool: WordLikeness["pool"], relative: boolean) {
  return { name, bag, list, pool, relative, exclusive: relative && NAMING.includes(bag), isAgainst: list === "rivals" };
}

const BY_DISTRIBUTION = BAGS.map((bag) => ({ name: `${bag} like the column's`, relative: true, exclusive: false }));
const BY_WORDS: WordLikeness[] = [
  ...INDICATIVE.map((bag) => byWords(`an indicative word in ${bag}`, bag, bag, "strongest", true)),
  ...INDICATIVE.map((bag) => byWords(`indicative ${bag}`, bag, bag, "average", true)),
  byWords("a known label in the class", "classWords", "labelWords", "strongest", false),
  byWords("a known class in the label", "labelWords", "classWords", "strongest", false),
  byWords("a known label in the heading", "headingWords", "labelWords", "strongest", false),
  ...WORD_BAGS.map((bag) => byWords(`the column's name in ${bag}`, bag, "names", "strongest", NAMING.includes(bag))),
  ...NAMING.map((bag) => byWords(`the column's name as ${bag}`, bag, "names", "average", true)),
  ...[...NAMING, "nearWords" as const].map((bag) =>
    byWords(`a rival's name in ${bag}`, bag, "rivals", "strongest", false),
  ),
  byWords("the column's name in the value", "tokens", "names", "strongest", false),
  byWords("the column's property", "property", "properties", "strongest", true),
];
export const BAG_LIKENESSES: Likeness[] = [...BY_DISTRIBUTION, ...BY_WORDS];

const distributions = memoize((profile: Profile) => profile.bags.map((bag) => NumberMap.from(distributionOf(bag))));
const indicativeWords = memoize((profile: Profile) =>
  profile.indicative.map((bag) =>
    NumberMap.from(new Map(bag.map((word) => [idOf(word), Math.sqrt(countOf(word) / MAX_COUNT)]))),
  ),
);
/** Labels outrank a meaning: a word that stood at the labelled values is no rival. */
const rivalsOf = memoize((profile: Profile) =>
  memoize(({ rivals }: Meaning) => {
    const taught = NAMING.map((bag) => indicativeWords(profile)[(INDICATIVE as readonly string[]).indexOf(bag)]!);
    const isTaught = (word: number) => taught.some((words) => words.get(word) >= TAUGHT_WORD);
    return NumberMap.from(new Map([...rivals].filter(([word]) => !isTaught(word))));
  }),
);
/** Each bag is weighed once against each list, for its strongest word and, unless that is -1, for the average. */
const WEIGHINGS = [...groupBy(BY_WORDS, ({ bag, list }) => `${bag} ${list}`).values()].map((likenesses) => {
  const placeOf = (pool: WordLikeness["pool"]) =>
    BAG_LIKENESSES.indexOf(likenesses.find((each) => each.pool === pool)!);
  const { bag, list } = likenesses[0]!;
  return { bag: BAGS.indexOf(bag), list, strongest: placeOf("strongest"), average: placeOf("average") };
});

/** For each of BAG_LIKENESSES in turn, its value for each field. */
export function compareBags(meaning: Meaning, profile: Profile, fields: Description[]): Float64Array {
  const count = fields.length;
  const values = new Float64Array(BAG_LIKENESSES.length * count);
  const expected = distributions(profile);
  const meant = { ...meaning, rivals: rivalsOf(profile)(meaning) };
  const lists = WEIGHINGS.map(({ list }) =>
    list in meant
      ? meant[list as keyof Meaning]
      : indicativeWords(profile)[(INDICATIVE as readonly string[]).indexOf(list)]!,
  );
  // Field by field, since all of a page's bags do not fit into the processor's cache.
  for (let row = 0; row < count; row++) {
    const { bags } = fields[row]!;
    compareDistributions(values, row, count, expected, bags, row ? fields[row - 1]!.bags : undefined);
    weighWords(values, row, count, lists, bags);
  }
  return values;
}

function compareDistributions(
  into: Float64Array,
  row: number,
  count: number,
  expected: NumberMap[],
  bags: Bag[],
  previous: Bag[] | undefined,
): void {
  for (let at = 0, cell = row; at < bags.length; at++, cell += count) {
    // Neighbouring fields often share a bag, such as that of their heading.
    if (bags[at] === previous?.[at]) into[cell] = into[cell - 1]!;
    else
      into[cell] = Math.sqrt(Math.min(1, Math.max(0, 1 - skewDivergence(expected[at]!, bags[at]!) / MAX_DIVERGENCE)));
  }
}

/** The highest and the mean weight of the words in a field's bags. */
function weighWords(into: Float64Array, row: number, count: number, lists: NumberMap[], bags: Bag[]): void {
  for (let at = 0; at < WEIGHINGS.length; at++) {
    const { bag, strongest, average } = WEIGHINGS[at]!;
    const words = bags[bag]!;
    const weights = lists[at]!;
    let best = 0;
    let total = 0;
    for (let index = 0; index < words.length; index++) {
      const weight = weights.get(idOf(words[index]!));
      best = Math.max(best, weight);
      total += weight * countOf(words[index]!);
    }
    if (!best) continue;
    into[strongest * count + row] = best;
    if (average >= 0) into[average * count + row] = total / totalOf(words);
  }
}
