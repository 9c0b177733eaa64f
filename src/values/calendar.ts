import { isUnlikely, Lexicon, sensesOf } from "../locale/lexicon.ts";
import type { Context } from "./types.ts";

const DAY_MS = 86_400_000;

export const MONTHS = new Lexicon(() => sensesOf("months"));
export const WEEKDAYS = new Lexicon(() => sensesOf("weekdays", "shortWeekdays"), 1);

/** Whether a word is a month or a weekday in a widely used language, as `OKT` is. */
export function isCalendarWord(word: string, names = [MONTHS, WEEKDAYS]): boolean {
  return names.some((lexicon) => {
    const term = lexicon.at(word, 0);
    return term?.end === word.length && !isUnlikely(term);
  });
}

/** The day on which the document speaks: that of a mail's `Date`, or of a page's fetching. */
export function todayOf({ sent, fetchedAt }: Context): string | undefined {
  const day = sent ?? fetchedAt?.slice(0, 10);
  return day && Date.parse(day) ? day : undefined;
}

export function addDays(iso: string, days: number): string {
  return new Date(Date.parse(iso) + days * DAY_MS).toISOString().slice(0, 10);
}

export function exists(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month, 1);
}

export function toIso(year: number | string, month?: number, day?: number): string {
  const pad = (part: number | string) => String(part).padStart(2, "0");
  return pad(year) + (month === undefined ? "" : `-${pad(month)}`) + (day === undefined ? "" : `-${pad(day)}`);
}

/** Days since 1970. A date-only ISO string is parsed as UTC, so the machine's zone plays no part. */
export function dayNumber(iso: string): number {
  return Date.parse(iso) / DAY_MS;
}

export function weekdayOf(iso: string): number {
  return new Date(iso).getUTCDay();
}
