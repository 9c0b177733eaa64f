import { labelParser, majority, plainDigits, strongest } from "../util/text.ts";
import { type DateMention, type DateReading, fullYear, LAST_YEAR } from "./date-mention.ts";
import { findDates } from "./find-dates.ts";
import { atEnd, hasYear, possibleDates, readDate, SAME_DAY, settle } from "./settle-date.ts";
import type { Annotator, Context, Conventions, LabelledMention } from "./types.ts";

/** How far beyond a column's latest known year a year of two digits may lie, in the past and in the present. */
const REACH = { past: 50, present: 20 };

const parseLabel = labelParser((text) => strongest(findDates(text, {})));

function isSameYear(first?: number, second?: number): boolean {
  if (first === undefined || second === undefined) return true;
  return Math.min(first, second) < 100 ? first % 100 === second % 100 : first === second;
}

function shifted({ year, month, day }: DateReading, days: number): DateReading {
  const date = new Date(Date.UTC(fullYear(year ?? 2001), month! - 1, day! + days));
  return { year: year && date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** The readings under which a mention can mean the label. A full date means a coarser label, but not the reverse. */
function readingsMeaning(mention: DateMention, label: unknown, context: Context = {}): DateReading[] {
  const wanted =
    parseLabel(label) ?? (mention.relative && typeof label === "string" ? findDates(label, context)[0] : undefined);
  const means = ({ year, month, day }: DateReading, other: DateReading) =>
    !other.yearFirst &&
    isSameYear(year, other.year) &&
    (other.day === undefined
      ? year !== undefined && (other.month ?? month) === month
      : other.month === month && other.day === day);
  return mention.readings.filter((reading) =>
    wanted?.readings.some((other) => means(mention.shift ? shifted(reading, mention.shift) : reading, other)),
  );
}

/** What all of the readings say, if they agree. */
function agreed<Part extends "dayFirst" | "yearFirst">(
  readings: Pick<DateReading, Part>[],
  part: Part,
): boolean | undefined {
  return readings.every((reading) => reading[part] === readings[0]![part]) ? readings[0]?.[part] : undefined;
}

type Sample = LabelledMention<DateMention>;

/** Labels decide the order of a numeric date; else the dates that have only one. */
function learnOrder(samples: Sample[]): Conventions {
  const meant = samples.map(({ mention, label }) => readingsMeaning(mention, label));
  const isYearFirst = (readings: DateReading[]) =>
    readings.every(({ yearFirst }) => !yearFirst)
      ? readings.length
        ? false
        : undefined
      : agreed(readings, "yearFirst");
  if (majority(meant.map(isYearFirst)) ?? majority(samples.map(({ mention }) => isYearFirst(mention.readings))))
    return { yearFirst: true };
  const usual = (readings: DateReading[]) =>
    agreed(
      readings.filter(({ yearFirst }) => !yearFirst),
      "dayFirst",
    );
  const own = ({ mention, context }: Sample) =>
    usual(mention.readings) ?? usual(possibleDates(mention, context, { yearFirst: false }));
  const dayFirst = majority(meant.map(usual)) ?? majority(samples.map(own));
  return dayFirst === undefined ? {} : { dayFirst };
}

/** Days from the document to a sample's date, where its label or its own text gives the year. */
function knownOffset({ mention, context, label }: Sample, conventions: Conventions): number {
  for (const source of [parseLabel(label), mention]) {
    if (!source?.readings[0]?.day || source.relative === "weekday" || (!hasYear(source) && !source.weekdays)) continue;
    const date = settle(source, context, conventions);
    if (date) return date.offset;
  }
  return NaN;
}

function learn(samples: Sample[]): Conventions {
  const conventions = learnOrder(samples);
  const offsets = samples.map((sample) => knownOffset(sample, conventions));
  const [after, before] = [offsets.some((days) => days > SAME_DAY), offsets.some((days) => days < -SAME_DAY)];
  if (after !== before) conventions.side = after ? "after" : "before";

  const years = samples.flatMap(({ mention, label }) =>
    [parseLabel(label), mention].map((each) => each?.readings[0]?.year ?? 0),
  );
  const decade = Math.ceil(years.reduce((a, b) => Math.max(a, b)) / 10) * 10 - 1;
  const lastYear = Math.min(decade + REACH.past, Math.max(LAST_YEAR, decade + REACH.present));
  if (decade > 100 && lastYear !== LAST_YEAR) conventions.lastYear = lastYear;

  if (samples.every(({ mention }) => mention.readings[0]!.day)) conventions.hasDays = true;
  if (!samples.some(({ mention }) => mention.isInRange || mention.firstDay)) conventions.hasNoRanges = true;
  const ranges = samples.filter(
    ({ mention, label }) => mention.firstDay && parseLabel(label) && !parseLabel(label)!.firstDay,
  );
  const isLast = majority(ranges.map(({ mention, label }) => readingsMeaning(mention, label).length > 0));
  if (isLast !== undefined) conventions.rangeEnd = isLast ? "last" : "first";
  return conventions;
}

/** The first whole date in a text such as a mail's header. One that can be read in two ways is left out. */
export function readDay(text: string): string | undefined {
  const days = findDates(plainDigits(text), {}).map((mention) => readDate(mention, {}, {}));
  return days.find((day) => day?.length === "YYYY-MM-DD".length);
}

export const date: Annotator<DateMention> = {
  fitTrait: "dateFit",
  readsLines: true,
  readsDatetime: true,
  mailData: "whole",
  headsRows: true,
  find: findDates,
  read(mention, context, conventions) {
    const value = readDate(mention, context, conventions);
    return value === undefined ? undefined : { value };
  },
  couldMean: (mention, label, context) =>
    readingsMeaning(mention, label, context).length > 0 ||
    (mention.firstDay !== undefined && readingsMeaning(atEnd(mention, "first"), label).length > 0),
  same(value, label) {
    const got = parseLabel(value);
    return got !== undefined && readingsMeaning(got, label).length > 0;
  },
  learn,
};
