import { anyOf } from "../locale/words.ts";
import { sum } from "../util/collections.ts";
import { LETTER, labelParser, matchAt, scan, strongest } from "../util/text.ts";
import { inUnit, isTime, type Measure, measureAt } from "./measure.ts";
import { afterRangeWord, exactly, likely, NUMERAL_START, numeralAt } from "./numeral.ts";
import type { Annotator, Context, Conventions, Mention } from "./types.ts";
import { ratioOf, unitNamedBy } from "./units.ts";

/** The key is the value in ISO 8601. */
export interface DurationMention extends Mention {
  /** `1:10` has two: in hours and minutes, and in minutes and seconds. */
  readings: Measure[];
}

const ISO_UNITS = ["year", "month", "week", "day", "hour", "minute", "second"];
const part = (letter: string) => `(?:(\\d{1,9}(?:\\.\\d{1,9})?)${letter})?`;
const ISO = new RegExp(
  `P${[..."YMWD"].map(part).join("")}(?:T${[..."HMS"].map(part).join("")})?(?<=\\d[A-Z])(?!\\w)`,
  "y",
);
const CLOCK = /(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d:]| ?[ap]\.?m\b)/iy;
const START = new RegExp(`\\bP(?=T?\\d)|${NUMERAL_START.source}`, "g");
const IN_CODE = new RegExp(`(?<=[${LETTER}#$£€]|\\d[/:])`, "y");
const NUMBER_FOLLOWS = new RegExp(` ?\\d+ ?[${LETTER}]|\\d| ?${anyOf("time", "andHalf")}`, "y");

function measureOf(amounts: (string | undefined)[], units: string[], end: number): Measure {
  return {
    parts: amounts.flatMap((amount, at) => (amount ? [{ numeral: exactly(Number(amount)), units: [units[at]!] }] : [])),
    end,
  };
}

/** `PT1H30M` for 90 minutes, however they are written. Hours are not made days, which may have 23 or 25. */
function toIso({ parts }: Measure): string {
  const total = (unit: string, of: string[]) =>
    sum(parts, ({ numeral, units: [own] }) => (of.includes(own!) ? likely(numeral) * ratioOf(own!, unit)! : 0));
  const [months, days] = [total("month", ["year", "month"]), total("day", ["week", "day"])];
  const seconds = total("second", ["hour", "minute", "second"]) + (days % 1) * 86_400;
  const write = (letters: string, ...amounts: number[]) =>
    amounts.map((amount, at) => (Number(amount.toFixed(3)) ? Number(amount.toFixed(3)) + letters[at]! : "")).join("");
  const calendar = write("YMD", Math.floor(months / 12), months % 12, Math.floor(days));
  const clock = write("HMS", Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60);
  return calendar && !clock ? `P${calendar}` : `P${calendar}T${clock || "0S"}`;
}

function mentionOf(start: number, strength: number, readings: Measure[], isPartial = false): DurationMention {
  return { type: "duration", start, end: readings[0]!.end, key: toIso(readings[0]!), strength, readings, isPartial };
}

function timeAt(text: string, start: number, language?: string): Measure | undefined {
  const numeral = numeralAt(text, start, language);
  const measure = numeral && measureAt(text, numeral, language);
  for (const part of measure?.parts ?? []) part.units = part.units.filter(isTime);
  return measure?.parts.every(({ units }) => units.length) ? measure : undefined;
}

function mentionAt(text: string, start: number, { language }: Context): DurationMention | undefined {
  const iso = matchAt(ISO, text, start);
  if (iso) return mentionOf(start, 0.98, [measureOf(iso.slice(1), ISO_UNITS, ISO.lastIndex)]);
  if (matchAt(IN_CODE, text, start)) return undefined;
  const clock = matchAt(CLOCK, text, start);
  if (clock) {
    const [inHours, inMinutes] = [-3, -2].map((from) =>
      measureOf(clock.slice(1), ISO_UNITS.slice(from), CLOCK.lastIndex),
    );
    return mentionOf(start, 0.35, clock[3] ? [inHours!] : [inHours!, inMinutes!]);
  }
  const measure = timeAt(text, start, language);
  const next = afterRangeWord(text, start, (measure ?? numeralAt(text, start, language))?.end ?? start);
  const upper = next === undefined ? undefined : timeAt(text, next, language);
  if (upper) return mentionOf(start, 0.6, [upper], true);
  if (!measure) return undefined;
  const isOneLetter = measure.parts.length === 1 && /[\d ][a-z]$/i.test(text.slice(start, measure.end));
  // In `1 hour 10 mns` the rest is not understood.
  const goesOn =
    /^(?:hour|day|year)$/.test(measure.parts.at(-1)!.units[0]!) && matchAt(NUMBER_FOLLOWS, text, measure.end);
  return mentionOf(start, isOneLetter ? 0.45 : 0.9, [measure], Boolean(goesOn));
}

function find(text: string, context: Context): DurationMention[] {
  return scan(text, START, ({ index }) => mentionAt(text, index, context));
}

const parseLabel = labelParser((text) => strongest(find(text, {})));
const leadingUnit = ({ parts }: Measure) => parts[0]!.units[0]!;

/** The readings that mean a label, each with the unit that a number was given in. */
function meanings({ readings, isPartial }: DurationMention, label: unknown): { reading: Measure; unit?: string }[] {
  const wanted = parseLabel(label)?.readings.map(toIso);
  return (isPartial ? [] : readings).flatMap((reading) => {
    if (wanted) return wanted.includes(toIso(reading)) ? [{ reading }] : [];
    return ISO_UNITS.filter((unit) => inUnit(reading, unit) === Number(label)).map((unit) => ({ reading, unit }));
  });
}

export const duration: Annotator<DurationMention> = {
  jsonTypes: { string: "duration", number: "duration as a number", integer: "duration as a whole number" },
  readsLines: true,
  readsDatetime: true,
  isCompound: true,
  find,
  read({ readings }, _context, { unit, clockUnit }, column) {
    const reading = readings.length > 1 ? readings.find((each) => leadingUnit(each) === clockUnit) : readings[0];
    if (!reading || column.type === "string") return reading && { value: toIso(reading) };
    const value = inUnit(reading, unit ?? unitNamedBy(column) ?? "second");
    return value === undefined || (column.type === "integer" && !Number.isInteger(value)) ? undefined : { value };
  },
  couldMean: (mention, label) => meanings(mention, label).length > 0,
  same(value, label) {
    const [got, wanted] = [parseLabel(value), parseLabel(label)];
    return got
      ? meanings(got, label).length > 0
      : wanted
        ? meanings(wanted, value).length > 0
        : value === Number(label);
  },
  learn(samples, column) {
    const named = unitNamedBy(column);
    const all = samples.map(({ mention, label }) =>
      meanings(mention, label).filter(({ unit }) => !unit || !named || unit === named),
    );
    const units = ISO_UNITS.filter((unit) => all.every((each) => each.some((meaning) => meaning.unit === unit)));
    const clocks = all.flatMap((each, at) => (samples[at]!.mention.readings.length > 1 ? each : []));
    const [clockUnit, other] = new Set(clocks.map(({ reading }) => leadingUnit(reading)));
    const conventions: Conventions = clockUnit && !other ? { clockUnit } : {};
    return units.length === 1 ? { ...conventions, unit: units[0] } : conventions;
  },
};
