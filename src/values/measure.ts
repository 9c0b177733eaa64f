// A number with its unit, or several that add up: `45 min`, `1 hour 10 minutes`, `1h30`, `5 ft 10 in`.
import { anyOf } from "../locale/words.ts";
import { matchAt, SPACED_LETTER } from "../util/text.ts";
import { likely, type Numeral, numeralAt } from "./numeral.ts";
import { ratioOf, unitAt } from "./units.ts";

export interface Measure {
  /** From the largest to the smallest, each with the units that its word can name. */
  parts: { numeral: Numeral; units: string[] }[];
  end: number;
}

const MAX_PARTS = 5;
const SIGNIFICANT_DIGITS = 10;
const JOIN = new RegExp(`\\.?,? ?(?:${anyOf("range", "and")} )?(?=\\d)`, "iy");
const BARE_MINUTES = new RegExp(` ?[0-5]\\d(?![\\d${SPACED_LETTER}]|[.,:]\\d)`, "y");

/** The measure that a numeral opens, if a unit follows it. */
export function measureAt(text: string, first: Numeral, language?: string): Measure | undefined {
  const unit = unitAt(text, first.end, language);
  if (!unit) return undefined;
  const measure = { parts: [{ numeral: first, units: unit.units }], end: unit.end };
  for (let last = measure.parts[0]!; measure.parts.length < MAX_PARTS; last = measure.parts.at(-1)!) {
    const join = matchAt(JOIN, text, measure.end);
    const numeral = join && numeralAt(text, measure.end + join[0].length, language);
    if (!numeral) break;
    const isMinutes =
      last.units.includes("hour") && measure.end - last.numeral.end <= 2 && matchAt(BARE_MINUTES, text, measure.end);
    const next =
      unitAt(text, numeral.end, language) ?? (isMinutes ? { units: ["minute"], end: numeral.end } : undefined);
    // `1 hour 10 minutes` adds up, but `1 hour 60 minutes` and `180 cm, 5 mm` say two things.
    const fits = (larger: string, smaller: string) => {
      const ratio = ratioOf(larger, smaller) ?? 0;
      return (
        ratio > 1 &&
        likely(numeral) < ratio - 1e-9 &&
        Math.abs(ratio - Math.round(ratio)) < 1e-9 &&
        (!join[0].includes(",") || isTime(larger))
      );
    };
    const isStep = (larger: string, smaller: string) =>
      fits(larger, smaller) || (larger === "month" && /^(?:week|day)$/.test(smaller));
    const units = next?.units.filter((smaller) => last.units.some((larger) => isStep(larger, smaller)));
    if (!units?.length) break;
    last.units = last.units.filter((larger) => units.some((smaller) => isStep(larger, smaller)));
    measure.parts.push({ numeral, units });
    measure.end = next!.end;
  }
  return measure;
}

export const isTime = (unit: string) => Boolean(ratioOf(unit, "second") ?? ratioOf(unit, "month"));

/** How many of a unit the measure is. */
export function inUnit(
  { parts }: Measure,
  unit: string,
  read: (numeral: Numeral) => number | undefined = likely,
): number | undefined {
  let total = 0;
  for (const { numeral, units } of parts)
    total += (read(numeral) ?? NaN) * (units.map((each) => ratioOf(each, unit)).find(Boolean) ?? NaN);
  return Number.isNaN(total) ? undefined : Number(total.toPrecision(SIGNIFICANT_DIGITS));
}
