import { Lexicon, sensesOf } from "../locale/lexicon.ts";
import { own } from "../util/collections.ts";
import { LETTER, matchAt } from "../util/text.ts";
import type { ValueType } from "./types.ts";

/** Units that convert to each other, with their sizes. A month has no fixed number of days, nor a gigabyte of megabytes. */
const DIMENSIONS: Record<string, number>[] = [
  { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 },
  { month: 1, year: 12 },
  { gram: 1, kilogram: 1000, ounce: 28.349523125, pound: 453.59237 },
  { millimeter: 1, centimeter: 10, meter: 1000, kilometer: 1e6, inch: 25.4, foot: 304.8, mile: 1_609_344 },
  { "square-meter": 1, "square-foot": 0.09290304, acre: 4046.8564224, hectare: 10_000 },
  { milliliter: 1, liter: 1000 },
];
const UNITS = new Lexicon(() => sensesOf("units"));
const PREPOSITION = new RegExp(`in [${LETTER}]{2}`, "iy");

export const dimensionOf = (unit: string) => DIMENSIONS.find((sizes) => own(sizes, unit)) ?? { [unit]: 1 };

/** How many of the second unit make one of the first; undefined if they measure different things. */
export function ratioOf(from: string, to: string): number | undefined {
  const sizes = dimensionOf(to);
  return own(sizes, from) && sizes[from]! / sizes[to]!;
}

/** The units that the word after a number can name: `m` is a minute, a month or a metre. */
export function unitAt(
  text: string,
  position: number,
  language?: string,
): { units: string[]; end: number; isForeign: boolean } | undefined {
  const start = text[position] === " " ? position + 1 : position;
  const term = UNITS.at(text, start, language);
  if (!term || matchAt(PREPOSITION, text, start)) return undefined;
  return { units: term.senses.map(({ value }) => value), end: term.end, isForeign: term.isForeign };
}

/** The unit in which a column's name ends: `total_minutes`, `weightKg`. */
export function unitNamedBy({ name = "" }: ValueType): string | undefined {
  const word = /(?:^|[A-Z_ (-])[a-z]+(?=\)?$)/.exec(name)?.[0].replace(/^[_ (-]/, "") ?? "";
  // `price_min` is no time.
  const unit = word.length > 1 && !/^(?:min|in)$/i.test(word) ? unitAt(word, 0) : undefined;
  return unit?.end === word.length && !/per.?$/i.test(name.slice(0, -word.length)) ? unit.units[0] : undefined;
}
