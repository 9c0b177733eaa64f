/** Files know these by name, so one that comes to mean something else takes a new name. */
export const TRAITS = [
  "length",
  "words",
  "digits",
  "capitals",
  "capitalised",
  "sentence",
  "labelLike",
  "holdsLabel",
  "opensWithHeading",
  "lineShare",
  "nodeShare",
  "leaves",
  "lines",
  "position",
  "toHeadline",
  "treeDistance",
  "inTitle",
  "opensTitle",
  "titleShare",
  "titleWords",
  "echoes",
  "embeddedEchoes",
  "wordEchoes",
  "heading",
  "link",
  "bold",
  "hidden",
  "struck",
  "embedded",
  "title",
  "chrome",
  "aside",
  "card",
  "linkShare",
  "lookalikes",
  "lookalikeRank",
  "labelled",
  "placeFit",
  "nameFit",
  "dateFit",
  "moneyFit",
  "titlePart",
  "nodeInTitle",
  "inHeadline",
  "brackets",
  "commas",
  "opensWithDigit",
  "afterNumber",
  "firstOfValue",
  "strength",
  "magnitude",
  "typeRank",
  "typeParity",
  "sameMentions",
  "nearestOfType",
  "nearestOther",
  "othersGap",
  "documents",
  "presence",
  "variety",
  "varietyBefore",
  "varietyAfter",
  "constantWords",
  "constantOpening",
  "regularCut",
  "varietyOfRest",
  "lengthSpread",
  "items",
  "repeatedItems",
  "isElement",
  "cut",
] as const;

export const TRAIT_SCALE = 255;

export type Trait = (typeof TRAITS)[number];

/** Where each trait stands among a description's. */
export const TRAIT = Object.fromEntries(TRAITS.map((name, at) => [name, at])) as Record<Trait, number>;

/** Most counts are small, and a logarithm is dear. */
const LOGS = Float64Array.from({ length: 4096 }, (_, count) => Math.log1p(count));
const log1p = (count: number) => (Number.isInteger(count) && count < LOGS.length ? LOGS[count]! : Math.log1p(count));

/** Maps a count from 0 to `top` onto 0 to 1, with the small counts kept apart. */
export function scaled(count: number, top: number): number {
  return count > 0 ? Math.min(1, log1p(count) / log1p(top)) : 0;
}
