// Every feature compares a field with a column, or describes one of the two, so that one forest serves any schema.

import type { Column } from "../../schema/columns.ts";
import { mean, memoize } from "../../util/collections.ts";
import { annotatorOf, strictTypeOf } from "../../values/index.ts";
import type { Profile } from "../profile.ts";
import { BAG_LIKENESSES, compareBags, type Likeness } from "./bag-likeness.ts";
import type { Description } from "./describe.ts";
import { scaled, TRAIT, TRAIT_SCALE, TRAITS, type Trait } from "./traits.ts";

/** A feature is a whole number below this. */
export const LEVELS = 32;

interface Feature {
  name: string;
  /** See DIRECTIONS. */
  direction: -1 | 0 | 1;
}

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
  "lookalikes",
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
  "lookalikeRank",
  "othersGap",
];

const CONSTANTS: [name: string, value: (column: Column, profile: Profile) => number][] = [
  ...OF_COLUMN.map((name): (typeof CONSTANTS)[number] => [
    `the column's ${name}`,
    (_, { traits }) => traits[TRAIT[name]]! / TRAIT_SCALE,
  ]),
  ["sources known", (_, { sources }) => scaled(sources, 12)],
  ["the column's presence", (_, { presence }) => presence],
  ["the column's shape", ({ shape }) => ["one", "list", "cell"].indexOf(shape) / 2],
];
const USUAL_ON_THE_WHOLE: Likeness = { name: "usual on the whole", relative: true, exclusive: false };

const speaksFor = (name: string): Feature => ({ name, direction: 1 });
const formsOf = ({ name, relative, exclusive }: Likeness) =>
  [
    name,
    ...(relative ? [`${name}, against the best field`] : []),
    ...(exclusive ? [`${name}, where few fields have it`] : []),
  ].map(speaksFor);

/** In the order in which featuresOf writes them. */
const FEATURES: Feature[] = [
  ...BAG_LIKENESSES.flatMap(formsOf),
  ...TRAITS.map((name): Feature => ({ name, direction: FOR.includes(name) ? 1 : AGAINST.includes(name) ? -1 : 0 })),
  ...COMPARED.map((name) => speaksFor(`usual ${name}`)),
  ...formsOf(USUAL_ON_THE_WHOLE),
  speaksFor("the annotator fits"),
  ...CONSTANTS.map(([name]): Feature => ({ name, direction: 0 })),
];

export const FEATURE_NAMES = FEATURES.map(({ name }) => name);
/**
 * For each feature: 1 if more of it can only speak for a field, -1 if only against, 0 if it depends. With labels from
 * a few dozen sites, a forest would otherwise learn their quirks as exceptions.
 */
export const DIRECTIONS: number[] = FEATURES.map(({ direction }) => direction);
export const WIDTH = FEATURES.length;

/** Rounds a share from 0 to 1 to a level. Math.round is several times slower. */
const levelOf = (share: number) => (share * (LEVELS - 1) + 0.5) | 0;

const TRAIT_VALUES = TRAIT_SCALE + 1;
const TRAIT_LEVELS = Uint8Array.from({ length: TRAIT_VALUES }, (_, value) => levelOf(value / TRAIT_SCALE));
const COMPARED_AT = Uint8Array.from(COMPARED, (name) => TRAIT[name]);

/** For each compared trait and each value that it can have: how usual that is for the column, and how far off. */
const usualValues = memoize(({ traits, spreads, sources }: Profile) => {
  const levels = new Uint8Array(COMPARED.length * TRAIT_VALUES);
  const distances = new Float64Array(levels.length);
  for (const [index, trait] of sources ? COMPARED_AT.entries() : []) {
    for (let value = 0, at = index * TRAIT_VALUES; value < TRAIT_VALUES; value++, at++) {
      const gap = Math.abs(value - traits[trait]!);
      levels[at] = levelOf(1 / (1 + gap / (2 * spreads[trait]! + 16 + 24 / sources)));
      distances[at] = Math.log1p((gap / (spreads[trait]! + 12 + 24 / sources)) ** 2);
    }
  }
  return { levels, distances };
});

/** One row of WIDTH features for each of a source's fields. */
export function featuresOf(column: Column, profile: Profile, fields: Description[]): Uint8Array {
  const rows = new Uint8Array(fields.length * WIDTH);
  let at = 0;
  const likenesses = compareBags(column, profile, fields);
  for (const [index, likeness] of BAG_LIKENESSES.entries())
    at = writeLikeness(rows, at, likeness, likenesses.subarray(index * fields.length, (index + 1) * fields.length));
  const usual = writeTraits(rows, at, profile, fields);
  at = writeLikeness(rows, at + TRAITS.length + COMPARED.length, USUAL_ON_THE_WHOLE, usual);

  const fit = fitTraitOf(column);
  const constants = CONSTANTS.map(([, value]) => levelOf(Math.min(1, value(column, profile))));
  for (let row = 0; row < fields.length; row++, at += WIDTH) {
    if (fit) rows[at] = levelOf(0.1 + (0.9 * fields[row]!.traits[fit]!) / TRAIT_SCALE);
    for (let index = 0; index < constants.length; index++) rows[at + 1 + index] = constants[index]!;
  }
  return rows;
}

/** Writes each form of a likeness into the rows, from feature `at` on, and returns the next feature. */
function writeLikeness(rows: Uint8Array, at: number, { relative, exclusive }: Likeness, values: Float64Array): number {
  let best = 0;
  for (let row = 0; row < values.length; row++) if (values[row]! > best) best = values[row]!;
  if (best) {
    writeScaled(rows, at, values, 1);
    if (relative) writeScaled(rows, at + 1, values, 1 / best);
    if (exclusive) {
      let rivals = 0;
      for (let row = 0; row < values.length; row++) rivals += (values[row]! * values[row]!) / best;
      writeScaled(rows, at + 2, values, Math.sqrt(best / rivals));
    }
  }
  return at + 1 + Number(relative) + Number(exclusive);
}

function writeScaled(rows: Uint8Array, at: number, values: Float64Array, scale: number): void {
  for (let row = 0; row < values.length; row++) rows[row * WIDTH + at] = levelOf(values[row]! * scale);
}

/** Writes each field's traits and how usual each is, and returns how usual they are on the whole. */
function writeTraits(rows: Uint8Array, from: number, profile: Profile, fields: Description[]): Float64Array {
  const { levels, distances } = usualValues(profile);
  const usual = new Float64Array(fields.length);
  for (let row = 0; row < fields.length; row++) {
    const { traits } = fields[row]!;
    let at = row * WIDTH + from;
    for (let trait = 0; trait < traits.length; trait++) rows[at++] = TRAIT_LEVELS[traits[trait]!]!;
    let distance = 0;
    for (let index = 0; index < COMPARED_AT.length; index++) {
      const value = index * TRAIT_VALUES + traits[COMPARED_AT[index]!]!;
      rows[at++] = levels[value]!;
      distance += distances[value]!;
    }
    if (profile.sources) usual[row] = Math.exp((-1.5 * distance) / COMPARED.length);
  }
  return usual;
}

/** The trait that says how well the column's annotator fits, if it has one. */
function fitTraitOf(column: Column): number | undefined {
  const { fitTrait } = annotatorOf(column.format);
  return strictTypeOf(column) ? TRAIT.strength : fitTrait && TRAIT[fitTrait];
}

const RELATIVE = FEATURE_NAMES.flatMap((name, at) => (name.endsWith("against the best field") ? [at] : []));

/** A rough likeness of each row to its column, from 0 to 1, for where there is no forest to ask yet. */
export function likenessOf(rows: Uint8Array): number[] {
  return Array.from(
    { length: rows.length / WIDTH },
    (_, row) => mean(RELATIVE, (at) => rows[row * WIDTH + at]!) / LEVELS,
  );
}
