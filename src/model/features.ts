// Every feature compares a field with a column, or describes one of the two, so that one forest serves any schema.
import { mean, memoize } from "../collections.ts";
import type { Column } from "../columns.ts";
import { strictTypeOf } from "../rules/locate.ts";
import { type Bag, countOf, distributionOf, idOf, idOfHash, MAX_COUNT, totalOf } from "./bag.ts";
import { BAGS, type BagName, type Description } from "./describe.ts";
import { INDICATIVE, type Profile } from "./profile.ts";
import { MAX_DIVERGENCE, skewDivergence } from "./skew.ts";
import { scaled, TRAIT_SCALE, TRAITS } from "./traits.ts";
import { stemsOf } from "./words.ts";

/** A feature is a whole number below this. */
export const LEVELS = 32;

interface Subject {
  column: Column;
  profile: Profile;
}

interface Feature {
  name: string;
  /** From 0 to 1. `prepare` runs once for a column, and its result once for each field. */
  prepare: (subject: Subject) => (field: Description) => number;
  /** Whether the feature comes a second time, relative to the source's best field. */
  relative?: boolean;
  /** Whether it comes once more, divided among the fields that do as well. */
  exclusive?: boolean;
  /** See DIRECTIONS. A likeness, which most features are, leaves it out. */
  direction?: -1 | 0 | 1;
}

type Trait = (typeof TRAITS)[number];

const COMPARED: Trait[] = [
  "length",
  "words",
  "digits",
  "capitals",
  "capitalised",
  "sentence",
  "lineShare",
  "position",
  "toHeadline",
  "treeDistance",
  "inTitle",
  "titleShare",
  "titleWords",
  "echoes",
  "wordEchoes",
  "heading",
  "link",
  "kin",
  "labelled",
  "magnitude",
  "strength",
  "items",
  "othersGap",
  "nearestOfType",
  "placeFit",
  "nameFit",
  "dateFit",
  "moneyFit",
  "titlePart",
  "inHeadline",
  "commas",
  "opensWithDigit",
  "variety",
];
const OF_COLUMN: Trait[] = ["length", "inTitle", "heading", "labelled", "variety", "digits"];
const FOR: Trait[] = ["presence", "nodeShare", "regularCut", "strength", "embeddedEchoes", "firstOfValue"];
const AGAINST: Trait[] = [
  "labelLike",
  "holdsLabel",
  "opensWithHeading",
  "hidden",
  "struck",
  "chrome",
  "aside",
  "card",
  "treeDistance",
  "constantOpening",
  "varietyOfRest",
  "title",
  "repeatedItems",
  "kinRank",
  "othersGap",
];
const WORD_BAGS: BagName[] = ["labelWords", "classWords", "headingWords", "nearWords"];

const distributions = memoize((profile: Profile) => profile.bags.map(distributionOf));
const indicativeWords = memoize((profile: Profile) =>
  profile.indicative.map((bag) => new Map(bag.map((entry) => [idOf(entry), Math.sqrt(countOf(entry) / MAX_COUNT)]))),
);
const hintsOf = memoize((column: Column) => {
  const [name = "", ...others] = column.hints.split("\n");
  const weighted = (text: string, weight: number) =>
    stemsOf(text).map((stem): [number, number] => [idOfHash(stem), weight]);
  return new Map([...weighted(others.join(" "), 0.6), ...weighted(name, 1)]);
});

function strongest(words: Map<number, number>, bag: Bag): number {
  let best = 0;
  for (const entry of bag) best = Math.max(best, words.get(idOf(entry)) ?? 0);
  return best;
}

function average(words: Map<number, number>, bag: Bag): number {
  let total = 0;
  for (const entry of bag) total += (words.get(idOf(entry)) ?? 0) * countOf(entry);
  return total && total / totalOf(bag);
}

function wordFeature(
  name: string,
  bag: BagName,
  wordsOf: (subject: Subject) => Map<number, number>,
  pool: typeof average,
  relative = false,
): Feature {
  const at = BAGS.indexOf(bag);
  return {
    name,
    relative,
    exclusive: relative && (bag === "labelWords" || bag === "classWords"),
    prepare: (subject) => {
      const words = wordsOf(subject);
      return ({ bags }) => pool(words, bags[at]!);
    },
  };
}

const indicativeIn = (bag: (typeof INDICATIVE)[number]) => (subject: Subject) =>
  indicativeWords(subject.profile)[INDICATIVE.indexOf(bag)]!;
const ofColumn = (name: string, value: (subject: Subject) => number): Feature => ({
  name,
  direction: 0,
  prepare: (subject) => {
    const constant = value(subject);
    return () => constant;
  },
});

const TABLE: Feature[] = [
  ...BAGS.map(
    (name, at): Feature => ({
      name: `${name} like the column's`,
      relative: true,
      prepare: ({ profile }) => {
        const expected = distributions(profile)[at]!;
        return ({ bags }) => Math.sqrt(Math.max(0, 1 - skewDivergence(expected, bags[at]!) / MAX_DIVERGENCE));
      },
    }),
  ),
  ...INDICATIVE.map((bag) => wordFeature(`an indicative word in ${bag}`, bag, indicativeIn(bag), strongest, true)),
  ...INDICATIVE.map((bag) => wordFeature(`indicative ${bag}`, bag, indicativeIn(bag), average, true)),
  wordFeature("a known label in the class", "classWords", indicativeIn("labelWords"), strongest),
  wordFeature("a known class in the label", "labelWords", indicativeIn("classWords"), strongest),
  wordFeature("a known label in the heading", "headingWords", indicativeIn("labelWords"), strongest),
  ...WORD_BAGS.map((bag) =>
    wordFeature(
      `the column's name in ${bag}`,
      bag,
      ({ column }) => hintsOf(column),
      strongest,
      bag === "labelWords" || bag === "classWords",
    ),
  ),
  ...WORD_BAGS.slice(0, 2).map((bag) =>
    wordFeature(`the column's name as ${bag}`, bag, ({ column }) => hintsOf(column), average, true),
  ),
  ...TRAITS.map(
    (name, at): Feature => ({
      name,
      direction: FOR.includes(name) ? 1 : AGAINST.includes(name) ? -1 : 0,
      prepare:
        () =>
        ({ traits }) =>
          traits[at]! / TRAIT_SCALE,
    }),
  ),
  ...COMPARED.map((name): Feature => {
    const at = TRAITS.indexOf(name);
    return {
      name: `usual ${name}`,
      prepare: ({ profile }) => {
        const tolerance = 2 * profile.spreads[at]! + 16 + 24 / profile.sources;
        return ({ traits }) =>
          profile.sources ? 1 / (1 + Math.abs(traits[at]! - profile.traits[at]!) / tolerance) : 0;
      },
    };
  }),
  {
    name: "usual on the whole",
    relative: true,
    prepare: ({ profile }) => {
      const compared = COMPARED.map((name) => TRAITS.indexOf(name));
      return ({ traits }) => {
        let distance = 0;
        for (const at of compared)
          distance += Math.log1p(
            (Math.abs(traits[at]! - profile.traits[at]!) / (profile.spreads[at]! + 12 + 24 / profile.sources)) ** 2,
          );
        return profile.sources ? Math.exp((-1.5 * distance) / compared.length) : 0;
      };
    },
  },
  {
    name: "the annotator fits",
    prepare: ({ column }) => {
      const trait =
        column.format === "place"
          ? "placeFit"
          : column.format === "person-name"
            ? "nameFit"
            : strictTypeOf(column) && "strength";
      return ({ traits }) => (trait ? 0.1 + (0.9 * traits[TRAITS.indexOf(trait)]!) / TRAIT_SCALE : 0);
    },
  },
  ...OF_COLUMN.map((name) =>
    ofColumn(`the column's ${name}`, ({ profile }) => profile.traits[TRAITS.indexOf(name)]! / TRAIT_SCALE),
  ),
  ofColumn("sources known", ({ profile }) => scaled(profile.sources, 12)),
  ofColumn("the column's presence", ({ profile }) => profile.presence),
  ofColumn("the column's shape", ({ column }) => ["one", "list", "cell"].indexOf(column.shape) / 2),
];

export const FEATURE_NAMES = TABLE.flatMap(({ name, relative, exclusive }) => [
  name,
  ...(relative ? [`${name}, against the best field`] : []),
  ...(exclusive ? [`${name}, where few fields have it`] : []),
]);
/**
 * For each feature: 1 if more of it can only speak for a field, -1 if only against, 0 if it depends. With labels from
 * a few dozen sites, a forest would otherwise learn their quirks as exceptions.
 */
export const DIRECTIONS = TABLE.flatMap(({ direction = 1, relative, exclusive }) =>
  new Array<number>(1 + Number(!!relative) + Number(!!exclusive)).fill(direction),
);
export const WIDTH = FEATURE_NAMES.length;

/** One row of WIDTH features for each of a source's fields. */
export function featuresOf(column: Column, profile: Profile, fields: Description[]): Uint8Array {
  const rows = new Uint8Array(fields.length * WIDTH);
  const values = new Float64Array(fields.length);
  let at = 0;
  const write = (scale: number) => {
    for (let row = 0; row < fields.length; row++)
      rows[row * WIDTH + at] = Math.round(values[row]! * scale * (LEVELS - 1));
    at++;
  };
  for (const { prepare, relative, exclusive } of TABLE) {
    const measure = prepare({ column, profile });
    let best = 0;
    for (let row = 0; row < fields.length; row++) {
      values[row] = Math.min(1, measure(fields[row]!));
      if (values[row]! > best) best = values[row]!;
    }
    write(1);
    if (relative) write(best && 1 / best);
    if (exclusive)
      write(Math.sqrt(best / (values.reduce((total, value) => total + (value * value) / (best || 1), 0) || 1)));
  }
  return rows;
}

const RELATIVE = FEATURE_NAMES.flatMap((name, at) => (name.endsWith("against the best field") ? [at] : []));

/** A rough likeness of each row to its column, from 0 to 1, for where there is no forest to ask yet. */
export function likenessOf(rows: Uint8Array): number[] {
  return Array.from(
    { length: rows.length / WIDTH },
    (_, row) => mean(RELATIVE, (at) => rows[row * WIDTH + at]!) / LEVELS,
  );
}
