// Which day a mention means, where its year or the order of its numbers is not written.
import { usageOf, writesDayFirst } from "../locale/language.ts";
import { addDays, dayNumber, exists, todayOf, toIso, weekdayOf } from "./calendar.ts";
import { type DateMention, type DateReading, fullYear } from "./date-mention.ts";
import type { Context, Conventions } from "./types.ts";

/** A date this close to the document's own counts as on either side of it, for the sake of time zones. */
export const SAME_DAY = 1;
/** Mail speaks more of what is to come: without a convention, a day back weighs as much as two days ahead. */
const PAST_WEIGHT = 2;
/** A page may be years old, so only a date this near to its fetching takes its year from that alone. */
const NEAR_FETCHING = 90;

interface Candidate {
  iso: string;
  dayFirst?: boolean;
  /** Days after the document's own date; NaN without one. */
  offset: number;
}

/** The dates that one reading can stand for: one, or without a year those around the document's. */
function candidates(
  { year, month, day, dayFirst }: DateReading,
  context: Context,
  { lastYear }: Conventions,
): Candidate[] {
  const today = todayOf(context) ?? "?";
  const years =
    year === undefined ? [-1, 0, 1].map((step) => Number(today.slice(0, 4)) + step) : [fullYear(year, lastYear)];
  return years
    .filter((each) => exists(each, month ?? 1, day ?? 1))
    .map((each) => toIso(each, month, day))
    .map((iso) => ({ iso, dayFirst, offset: dayNumber(iso) - dayNumber(today) }));
}

/** `25/04/23` starts with the year in Japan, and `25-04-23` in Sweden. */
function readingsOf(
  { readings, form }: DateMention,
  { language }: Context,
  { yearFirst, dayFirst }: Conventions,
): DateReading[] {
  const usage = usageOf(language);
  const declared = dayFirst === undefined && usage?.yearFirst && (!usage.dayFirst || form === "-");
  const wanted = (yearFirst ?? declared) && form !== undefined && readings.every(({ year = 100 }) => year < 100);
  return readings.filter((reading) => Boolean(reading.yearFirst) === Boolean(wanted));
}

export const hasYear = ({ readings }: DateMention) => readings[0]!.year !== undefined;

/** All that the mention can stand for by its own evidence. A written year outweighs a weekday that does not fit. */
export function possibleDates(mention: DateMention, context: Context, conventions: Conventions): Candidate[] {
  const all = readingsOf(mention, context, conventions).flatMap((reading) => candidates(reading, context, conventions));
  const fitting = all.filter(({ iso }) => mention.weekdays?.includes(weekdayOf(iso)) ?? true);
  return fitting.length > 0 || !hasYear(mention) ? fitting : all;
}

function liesOn(side: Conventions["side"], { offset }: Candidate): boolean {
  return side === "after" ? offset >= -SAME_DAY : side === "before" && offset <= SAME_DAY;
}

function nearest(dates: Candidate[], side: Conventions["side"]): Candidate | undefined {
  const onSide = dates.filter((date) => liesOn(side, date));
  const distance = ({ offset }: Candidate) => (offset < 0 ? -offset * PAST_WEIGHT : offset);
  return (onSide.length > 0 ? onSide : dates).toSorted((a, b) => distance(a) - distance(b))[0];
}

export function settle(mention: DateMention, context: Context, conventions: Conventions): Candidate | undefined {
  const { side } = conventions;
  let dates = possibleDates(mention, context, conventions);
  if (mention.relative === "weekday") return dates[Number(side ? side === "after" : context.sent !== undefined)];
  if (!hasYear(mention) && !context.sent && !side && !mention.weekdays)
    dates = dates.filter(({ offset }) => Math.abs(offset) <= NEAR_FETCHING);
  const inOrder = (dayFirst: boolean) =>
    nearest(
      dates.filter((date) => date.dayFirst === dayFirst),
      side,
    );
  const [dayFirst, monthFirst] = [inOrder(true), inOrder(false)];
  if (!dayFirst || !monthFirst) return nearest(dates, side);

  const usage = usageOf(context.language);
  const declared = usage?.yearFirst && !hasYear(mention) ? usage.dayFirst : writesDayFirst(context.language);
  const only = (test: (date: Candidate) => boolean) =>
    test(dayFirst) === test(monthFirst) ? undefined : test(dayFirst);
  const order =
    conventions.dayFirst ??
    // Those who put the month first hardly write `03.04.`
    (mention.form === "." ? true : declared) ??
    only(({ offset }) => offset === 0) ??
    only((date) => liesOn(side, date));
  return order === undefined ? undefined : order ? dayFirst : monthFirst;
}

/** A range as its first or its last day. */
export function atEnd(mention: DateMention, end: Conventions["rangeEnd"]): DateMention {
  const { firstDay: day, readings } = mention;
  return day && end === "first" ? { ...mention, readings: readings.map((reading) => ({ ...reading, day })) } : mention;
}

export function readDate(mention: DateMention, context: Context, conventions: Conventions): string | undefined {
  if (mention.isPartial || (mention.firstDay && !conventions.rangeEnd) || (mention.isBesideWord && conventions.hasDays))
    return undefined;
  if (mention.isInRange && conventions.hasNoRanges) return undefined;
  const iso = settle(atEnd(mention, conventions.rangeEnd), context, conventions)?.iso;
  return iso && mention.shift ? addDays(iso, mention.shift) : iso;
}
