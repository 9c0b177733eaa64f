// Every feature compares a field with a column, or describes one of the two, so that one classifier serves any schema.

import type { Column, Schema } from "../../schema/columns.ts";
import { groupBy, mean, memoize } from "../../util/collections.ts";
import { annotatorOf, isLink, mentionTypeOf, strictTypeOf } from "../../values/index.ts";
import { logit, sigmoid, softmax } from "../learning/softmax.ts";
import type { Feature } from "../learning/trees.ts";
import { LEVELS, levelOf } from "../learning/trees.ts";
import { weighBags } from "../learning/word-weights.ts";
import { ROLES } from "../meaning/concepts.ts";
import { looksLike } from "../meaning/looks.ts";
import { meaningsOf, roleOf } from "../meaning/meaning.ts";
import type { Profile } from "../profile.ts";
import { weighSketches } from "../shortlist.ts";
import { WORD_WEIGHTS } from "../tuning.ts";
import { countOf, idOf, idOfHash, MAX_COUNT } from "./bag.ts";
import { BAG_LIKENESSES, compareBags, type Likeness, NAMING } from "./bag-likeness.ts";
import type { Description } from "./describe.ts";
import { weighedBagsOf } from "./describe.ts";
import { scaled, TRAIT, TRAIT_SCALE, TRAITS, type Trait } from "./traits.ts";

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
  "toProse",
  "lines",
  "goesOn",
  "parentShare",
];
const OF_COLUMN: Trait[] = ["length", "inTitle", "heading", "labelled", "variety", "digits"];
const FOR: Trait[] = ["presence", "nodeShare", "regularCut", "strength", "embeddedEchoes", "firstOfValue", "ownEntity"];
const AGAINST: Trait[] = [
  "labelLike",
  "holdsLabel",
  "opensWithHeading",
  "hidden",
  "chrome",
  "aside",
  "card",
  "treeDistance",
  "constantOpening",
  "varietyOfRest",
  "repeatedItems",
  "unlikeItems",
  "wordsBetween",
  "constantItems",
  "constantEnding",
  "lookalikeRank",
  "title",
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
  ["the column is a link", (column) => Number(isLink(column))],
  ["the column is a quantity", (column) => Number(annotatorOf(mentionTypeOf(column)).isQuantity ?? 0)],
  ["the column is typed", (column) => (strictTypeOf(column) ? 1 : mentionTypeOf(column) ? 0.5 : 0)],
  ...ROLES.map((role): (typeof CONSTANTS)[number] => [
    `the column is ${role}`,
    (column) => Number(roleOf(column) === role),
  ]),
];
const USUAL_ON_THE_WHOLE: Likeness = { name: "usual on the whole", relative: true, exclusive: false };

const speaksFor = (name: string): Feature => ({ name, direction: 1 });
const formsOf = ({ name, relative, exclusive, isAgainst }: Likeness) =>
  [
    name,
    ...(relative ? [`${name}, against the best field`] : []),
    ...(exclusive ? [`${name}, where few fields have it`] : []),
  ].map((form): Feature => ({ name: form, direction: isAgainst ? -1 : 1 }));

/** In the order in which featuresOf writes them. */
const OF_PLACE: Feature[] = [
  ...BAG_LIKENESSES.flatMap(formsOf),
  ...TRAITS.map((name): Feature => ({ name, direction: FOR.includes(name) ? 1 : AGAINST.includes(name) ? -1 : 0 })),
  ...COMPARED.map((name) => speaksFor(`usual ${name}`)),
  ...formsOf(USUAL_ON_THE_WHOLE),
  speaksFor("the annotator fits"),
  speaksFor("a known key"),
  speaksFor("looks as its role does"),
  { name: "struck out, unlike the column", direction: -1 },
  speaksFor("the amount beside it is as the column has it"),
  ...["its words", "its words, against the other fields", "its sketch", "its sketch, against the best"].map(speaksFor),
  ...CONSTANTS.map(([name]): Feature => ({ name, direction: 0 })),
];

/** A value has the evidence of all its places: of these features, the most that any of them has. */
const POOLED = [
  ...["labelled", "heading", "title", "struck", "embedding", "ownEntity", "nodeShare", "pagerPlace", "arrow"],
  ...NAMING.map((bag) => `the column's name in ${bag}`),
  ...NAMING.map((bag) => `a rival's name in ${bag}`),
  ...NAMING.map((bag) => `an indicative word in ${bag}`),
  ...[
    "the column's property",
    "a known key",
    "looks as its role does",
    "usual on the whole, against the best field",
    "its words",
    "its sketch, against the best",
  ],
].map((name) => OF_PLACE.findIndex((feature) => feature.name === name));

export const FEATURES: Feature[] = [
  ...OF_PLACE,
  ...POOLED.map((at) => ({ ...OF_PLACE[at]!, name: `${OF_PLACE[at]!.name}, at any place of the value` })),
  ...["shown places of the value", "embedded places of the value", "stated by the page's own entity"].map(speaksFor),
  ...["the value's words, against the other values", "the value is shown near the headline"].map(speaksFor),
  { name: "another value is stated by the page's own entity", direction: -1 },
  { name: "fields to choose from", direction: 0 },
];
export const WIDTH = FEATURES.length;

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
export function featuresOf(schema: Schema, column: Column, profile: Profile, fields: Description[]): Uint8Array {
  const rows = new Uint8Array(fields.length * WIDTH);
  let at = 0;
  const meaning = meaningsOf(schema)(column);
  const likenesses = compareBags(meaning, profile, fields);
  for (const [index, likeness] of BAG_LIKENESSES.entries())
    at = writeLikeness(rows, at, likeness, likenesses.subarray(index * fields.length, (index + 1) * fields.length));
  const usual = writeTraits(rows, at, profile, fields);
  at = writeLikeness(rows, at + TRAITS.length + COMPARED.length, USUAL_ON_THE_WHOLE, usual);
  const [fit, role] = [fitTraitOf(column), roleOf(column)];
  const isFormer = role === "former price";
  const constants = CONSTANTS.map(([, value]) => levelOf(Math.min(1, value(column, profile))));
  const logits = weighBags(profile.words, profile.words.length ? fields.map((field) => weighedBagsOf(field)) : []);
  const shares = new Float64Array(fields.length);
  softmax(logits, shares);
  const sketched = weighSketches(
    meaning,
    profile,
    fields.map(({ sketch }) => sketch),
  );
  const bestSketch = Math.max(...sketched);
  for (let row = 0; row < fields.length; row++, at += WIDTH) {
    const { traits, key } = fields[row]!;
    if (fit) rows[at] = levelOf(0.1 + (0.9 * traits[fit]!) / TRAIT_SCALE);
    if (key)
      rows[at + 1] = levelOf(countOf(profile.keys.find((each) => idOf(each) === idOfHash(key)) ?? 0) / MAX_COUNT);
    rows[at + 2] = levelOf(looksLike(role, traits));
    // A former price is the one that is struck out, and the higher of two.
    rows[at + 3] = TRAIT_LEVELS[isFormer ? TRAIT_SCALE - traits[TRAIT.struck]! : traits[TRAIT.struck]!]!;
    const isHigher = traits[TRAIT.overNeighbour]!;
    rows[at + 4] = TRAIT_LEVELS[isFormer ? isHigher : role === "price" ? TRAIT_SCALE - isHigher : TRAIT_SCALE >> 1]!;
    rows[at + 5] = levelOfLogit(logits[row] ?? WORD_WEIGHTS.bias);
    rows[at + 6] = levelOfShare(shares[row]!, logits.length);
    rows[at + 7] = levelOfLogit(sketched[row]!);
    rows[at + 8] = levelOf(Math.exp((sketched[row]! - bestSketch) / 3));
    for (let index = 0; index < constants.length; index++) rows[at + 9 + index] = constants[index]!;
  }
  writePooled(rows, fields, shares, logits.length);
  return rows;
}

export const levelOfLogit = (logit: number) => levelOf(sigmoid((logit - WORD_WEIGHTS.bias) / 3));
/** Without word weights, every field stands in the middle. */
const levelOfShare = (share: number, isKnown: number) => levelOf(isKnown ? sigmoid((logit(share) + 3) / 2.5) : 0.5);

const [PROPERTY, OWN_ENTITY] = ["the column's property", "ownEntity"].map((name) =>
  OF_PLACE.findIndex((each) => each.name === name),
);

function writePooled(rows: Uint8Array, fields: Description[], shares: Float64Array, hasWords: number): void {
  const values = [...groupBy(fields.keys(), (row) => fields[row]!.value).values()];
  const statedBy = (row: number) =>
    (rows[row * WIDTH + PROPERTY!]! * rows[row * WIDTH + OWN_ENTITY!]!) / (LEVELS - 1) ** 2;
  const stated = values.map((places) => Math.max(...places.map(statedBy)));
  const [first = 0, second = 0] = stated.toSorted((a, b) => b - a);
  const pooled = new Uint8Array(WIDTH - OF_PLACE.length);
  for (const [index, places] of values.entries()) {
    pooled.fill(0);
    let [shown, share, nearness] = [0, 0, 0];
    for (const row of places) {
      for (let each = 0; each < POOLED.length; each++)
        pooled[each] = Math.max(pooled[each]!, rows[row * WIDTH + POOLED[each]!]!);
      const { traits } = fields[row]!;
      share += shares[row]!;
      if (traits[TRAIT.embedded]! || traits[TRAIT.title]! || traits[TRAIT.hidden]!) continue;
      shown++;
      nearness = Math.max(nearness, 1 - Math.abs((2 * traits[TRAIT.toHeadline]!) / TRAIT_SCALE - 1));
    }
    let at = POOLED.length;
    pooled[at++] = levelOf(scaled(shown, 12));
    pooled[at++] = levelOf(scaled(places.length - shown, 12));
    pooled[at++] = levelOf(stated[index]!);
    pooled[at++] = levelOfShare(Math.min(1, share), hasWords);
    pooled[at++] = levelOf(nearness);
    pooled[at++] = levelOf(stated[index] === first ? second : first);
    pooled[at] = levelOf(scaled(values.length, 60));
    for (const row of places) rows.set(pooled, row * WIDTH + OF_PLACE.length);
  }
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

const RELATIVE = FEATURES.flatMap(({ name }, at) => (name.endsWith("against the best field") ? [at] : []));

/** A rough likeness of each row to its column, from 0 to 1, for where there is no classifier to ask yet. */
export function likenessOf(rows: Uint8Array): number[] {
  return Array.from(
    { length: rows.length / WIDTH },
    (_, row) => mean(RELATIVE, (at) => rows[row * WIDTH + at]!) / LEVELS,
  );
}
