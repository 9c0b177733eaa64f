import { writesDayFirst, writesYearFirst } from "../locale/language.ts";
import { labelParser, majority, strongest } from "../util/text.ts";
import { dayNumber, exists, toIso, weekdayOf } from "./calendar.ts";
import { type DateMention, type DateOrder, findDates, fullYear } from "./date-forms.ts";
import type { Annotator, Context, Conventions, LabelledMention } from "./types.ts";

/** A date this close to the mail's own counts as on either side of it, for the sake of time zones. */
const SAME_DAY = 1;
/** Mail speaks more of what is to come: without a convention, a day back weighs as much as two days ahead. */
const PAST_WEIGHT = 2;

interface Candidate {
  iso: string;
  dayFirst?: boolean;
  /** Days after the mail was sent; NaN for a page. */
  offset: number;
}

function sentDay({ sent }: Context): number {
  return sent ? dayNumber(sent) : NaN;
}

/** The dates that one order of day and month can stand for: one, or without a year those around the mail's. */
function candidates(mention: DateMention, { month, day, dayFirst }: DateOrder, context: Context): Candidate[] {
  const sentYear = Number(context.sent?.slice(0, 4));
  const years = mention.year === undefined ? [sentYear - 1, sentYear, sentYear + 1] : [fullYear(mention.year)];
  return years
    .filter((year) => exists(year, month ?? 1, day ?? 1))
    .map((year) => toIso(year, month, day))
    .map((iso) => ({ iso, dayFirst, offset: dayNumber(iso) - sentDay(context) }));
}

/** All that the mention can stand for by its own evidence. A written year outweighs a weekday that does not fit. */
function possibleDates(mention: DateMention, context: Context): Candidate[] {
  const all = mention.orders.flatMap((order) => candidates(mention, order, context));
  const fitting = all.filter(({ iso }) => mention.weekdays?.includes(weekdayOf(iso)) ?? true);
  return fitting.length > 0 || mention.year === undefined ? fitting : all;
}

function liesOn(side: Conventions["side"], { offset }: Candidate): boolean {
  return side === "after" ? offset >= -SAME_DAY : side === "before" && offset <= SAME_DAY;
}

function nearest(dates: Candidate[], side: Conventions["side"]): Candidate | undefined {
  const onSide = dates.filter((date) => liesOn(side, date));
  const distance = ({ offset }: Candidate) => (offset < 0 ? -offset * PAST_WEIGHT : offset);
  return (onSide.length > 0 ? onSide : dates).toSorted((a, b) => distance(a) - distance(b))[0];
}

function settle(mention: DateMention, context: Context, conventions: Conventions): Candidate | undefined {
  // `25/04/23` starts with the year in Japan.
  const numeric = mention.orders[0]!.dayFirst !== undefined;
  const yearFirst = writesYearFirst(context.language);
  if (numeric && yearFirst && (mention.year ?? 100) < 100 && conventions.dayFirst === undefined) return undefined;

  const dates = possibleDates(mention, context);
  const inOrder = (dayFirst: boolean) =>
    nearest(
      dates.filter((date) => date.dayFirst === dayFirst),
      conventions.side,
    );
  const [dayFirst, monthFirst] = [inOrder(true), inOrder(false)];
  if (!dayFirst || !monthFirst) return nearest(dates, conventions.side);

  const declared = yearFirst && mention.year === undefined ? false : writesDayFirst(context.language);
  const only = (test: (date: Candidate) => boolean) =>
    test(dayFirst) === test(monthFirst) ? undefined : test(dayFirst);
  const order =
    conventions.dayFirst ??
    (mention.dotted ? true : declared) ??
    only(({ offset }) => offset === 0) ??
    only((date) => liesOn(conventions.side, date));
  return order === undefined ? undefined : order ? dayFirst : monthFirst;
}

const parseLabel = labelParser((text) => strongest(findDates(text)));

/** The orders under which a mention can mean the label. A full date means a coarser label, but not the reverse. */
function ordersMeaning(mention: DateMention, label: unknown): DateOrder[] {
  const wanted = parseLabel(label);
  if (!wanted) return [];
  if (mention.year !== undefined && wanted.year !== undefined && fullYear(mention.year) !== fullYear(wanted.year))
    return [];
  return mention.orders.filter((order) =>
    wanted.orders.some(({ month, day }) =>
      day === undefined
        ? mention.year !== undefined && (month === undefined || month === order.month)
        : month === order.month && day === order.day,
    ),
  );
}

function onlyOrder(orders: { dayFirst?: boolean }[]): boolean | undefined {
  return orders.every(({ dayFirst }) => dayFirst === orders[0]!.dayFirst) ? orders[0]?.dayFirst : undefined;
}

/** Days from the mail to a sample's date, where its label or its own text gives the year. */
function knownOffset({ mention, context, label }: LabelledMention<DateMention>, conventions: Conventions): number {
  for (const source of [parseLabel(label), mention]) {
    if (!source?.orders[0]?.day || (source.year === undefined && !source.weekdays)) continue;
    const date = settle(source, context, conventions);
    if (date) return date.offset;
  }
  return NaN;
}

/** The first whole date in a text such as a mail's header. One that can be read in two ways is left out. */
export function readDay(text: string): string | undefined {
  const days = findDates(text).map((mention) => settle(mention, {}, {})?.iso);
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
    const value = settle(mention, context, conventions)?.iso;
    return value === undefined ? undefined : { value };
  },
  couldMean: (mention, label) => ordersMeaning(mention, label).length > 0,
  same(value, label) {
    const got = parseLabel(value);
    return got !== undefined && ordersMeaning(got, label).length > 0;
  },
  learn(samples) {
    const ownOrder = ({ mention, context }: LabelledMention<DateMention>) =>
      onlyOrder(mention.orders) ?? onlyOrder(possibleDates(mention, context));
    const dayFirst =
      majority(samples.map(({ mention, label }) => onlyOrder(ordersMeaning(mention, label)))) ??
      majority(samples.map(ownOrder));
    const conventions: Conventions = dayFirst === undefined ? {} : { dayFirst };
    const offsets = samples.map((sample) => knownOffset(sample, conventions));
    const [after, before] = [offsets.some((days) => days > SAME_DAY), offsets.some((days) => days < -SAME_DAY)];
    if (after !== before) conventions.side = after ? "after" : "before";
    return conventions;
  },
};
