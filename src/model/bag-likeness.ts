// How like a column a field's bags are: by their distributions, as in the web paper, and by single telling words.
import { entry, memoize } from "../collections.ts";
import type { Column } from "../columns.ts";
import { type Bag, countOf, distributionOf, idOf, idOfHash, MAX_COUNT } from "./bag.ts";
import { BAGS, type BagName, type Description } from "./describe.ts";
import { NumberMap } from "./number-map.ts";
import { INDICATIVE, type Profile } from "./profile.ts";
import { MAX_DIVERGENCE, skewDivergence } from "./skew.ts";
import { stemsOf } from "./words.ts";

/** A measure from 0 to 1 that can only speak for a field. */
export interface Likeness {
  name: string;
  /** Whether it comes a second time, relative to the source's best field. */
  relative: boolean;
  /** Whether it comes once more, divided among the fields that do as well. */
  exclusive: boolean;
}

/** The column's indicative words of one bag, or the words of its name and description. */
type WordList = (typeof INDICATIVE)[number] | "hints";

interface WordLikeness extends Likeness {
  bag: BagName;
  list: WordList;
  pool: keyof ReturnType<typeof weighWords>;
}

const NAMING: BagName[] = ["labelWords", "classWords"];
const WORD_BAGS: BagName[] = [...NAMING, "headingWords", "nearWords"];

function byWords(name: string, bag: BagName, list: WordList, pool: WordLikeness["pool"], relative: boolean) {
  return { name, bag, list, pool, relative, exclusive: relative && NAMING.includes(bag) };
}

const BY_DISTRIBUTION = BAGS.map((bag) => ({ name: `${bag} like the column's`, relative: true, exclusive: false }));
const BY_WORDS: WordLikeness[] = [
  ...INDICATIVE.map((bag) => byWords(`an indicative word in ${bag}`, bag, bag, "strongest", true)),
  ...INDICATIVE.map((bag) => byWords(`indicative ${bag}`, bag, bag, "average", true)),
  byWords("a known label in the class", "classWords", "labelWords", "strongest", false),
  byWords("a known class in the label", "labelWords", "classWords", "strongest", false),
  byWords("a known label in the heading", "headingWords", "labelWords", "strongest", false),
  ...WORD_BAGS.map((bag) => byWords(`the column's name in ${bag}`, bag, "hints", "strongest", NAMING.includes(bag))),
  ...NAMING.map((bag) => byWords(`the column's name as ${bag}`, bag, "hints", "average", true)),
];
export const BAG_LIKENESSES: Likeness[] = [...BY_DISTRIBUTION, ...BY_WORDS];

const distributions = memoize((profile: Profile) => profile.bags.map((bag) => NumberMap.from(distributionOf(bag))));
const indicativeWords = memoize((profile: Profile) =>
  profile.indicative.map((bag) =>
    NumberMap.from(new Map(bag.map((word) => [idOf(word), Math.sqrt(countOf(word) / MAX_COUNT)]))),
  ),
);
const hintsOf = memoize((column: Column) => {
  const [name = "", ...others] = column.hints.split("\n");
  const weighted = (text: string, weight: number) =>
    stemsOf(text).map((stem): [number, number] => [idOfHash(stem), weight]);
  return NumberMap.from(new Map([...weighted(others.join(" "), 0.6), ...weighted(name, 1)]));
});

/** Gives `take` each of BAG_LIKENESSES in turn, with its value for each field. */
export function compareBags(
  column: Column,
  profile: Profile,
  fields: Description[],
  take: (likeness: Likeness, values: Float64Array) => void,
): void {
  const values = new Float64Array(fields.length);
  for (const [at, likeness] of BY_DISTRIBUTION.entries()) {
    compareDistributions(values, distributions(profile)[at]!, fields, at);
    take(likeness, values);
  }
  const weighed = new Map<string, ReturnType<typeof weighWords>>();
  for (const likeness of BY_WORDS) {
    const { bag, list, pool } = likeness;
    const words = list === "hints" ? hintsOf(column) : indicativeWords(profile)[INDICATIVE.indexOf(list)]!;
    take(likeness, entry(weighed, `${list} ${bag}`, () => weighWords(words, fields, BAGS.indexOf(bag)))[pool]);
  }
}

function compareDistributions(into: Float64Array, expected: NumberMap, fields: Description[], at: number): void {
  let last: Bag | undefined;
  for (let row = 0; row < fields.length; row++) {
    const bag = fields[row]!.bags[at]!;
    // Neighbouring fields often share a bag, such as that of their heading.
    if (bag === last) into[row] = into[row - 1]!;
    else into[row] = Math.min(1, Math.sqrt(Math.max(0, 1 - skewDivergence(expected, bag) / MAX_DIVERGENCE)));
    last = bag;
  }
}

/** For each field, the highest and the mean weight of the words in one of its bags. */
function weighWords(weights: NumberMap, fields: Description[], at: number) {
  const strongest = new Float64Array(fields.length);
  const average = new Float64Array(fields.length);
  for (let row = 0; row < fields.length; row++) {
    const bag = fields[row]!.bags[at]!;
    let best = 0;
    let total = 0;
    let count = 0;
    for (let index = 0; index < bag.length; index++) {
      const weight = weights.get(idOf(bag[index]!));
      if (weight > best) best = weight;
      total += weight * countOf(bag[index]!);
      count += countOf(bag[index]!);
    }
    strongest[row] = best;
    average[row] = total && total / count;
  }
  return { strongest, average };
}
