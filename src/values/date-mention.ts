import { exists, toIso } from "./calendar.ts";
import type { Mention } from "./types.ts";

/** One way to take what is written. `dayFirst` is set where day and month are numbers in an order of convention. */
export interface DateReading {
  /** As written, so perhaps of two digits. */
  year?: number;
  month?: number;
  day?: number;
  dayFirst?: boolean;
  /** `25/04/23` taken as 2025. */
  yearFirst?: boolean;
}

/** Its `form` is the separator of a numeric date. */
export interface DateMention extends Mention {
  readings: DateReading[];
  weekdays?: number[];
  /** The first day of `10–12 May`. */
  firstDay?: number;
  /** One of the two dates in `30 April – 2 May`. */
  isInRange?: boolean;
  /** Days to add: `+1` after a time stands for the day after the date before it. */
  shift?: number;
  /** Counted from the document's own date. A weekday has a reading on each side of that. */
  relative?: "count" | "weekday";
  /** A bare year beside a word, which may be a month that no table holds. */
  isBesideWord?: boolean;
}

export type DateForm = Omit<DateMention, "type" | "key">;

export const LAST_YEAR = 2049;
const LEAP_YEAR = 2000;

/** Two digits stand for one of the hundred years up to `lastYear`, whatever today is. */
export function fullYear(year: number, lastYear = LAST_YEAR): number {
  return year >= 100 ? year : lastYear - ((lastYear - year) % 100);
}

/** The form with those of its readings that are days of the calendar. */
export function mentionOf(form: DateForm): DateMention {
  const readings = form.readings.filter(({ year = LEAP_YEAR, month = 1, day = 1 }) =>
    exists(fullYear(year), month, day),
  );
  const usual = readings.length > 1 ? readings.filter(({ yearFirst }) => !yearFirst) : readings;
  const days = usual.map(({ year, month, day }) => toIso(year === undefined ? "XXXX" : fullYear(year), month, day));
  const key = (form.firstDay ? `${form.firstDay}..` : "") + days.join("|") + (form.shift ? `+${form.shift}` : "");
  // Several times faster than a spread, as forms have many shapes.
  const [hasMonth, hasDay] = [readings[0]?.month !== undefined, readings[0]?.day !== undefined];
  return Object.assign({}, form, { type: "date", readings, key, hasMonth, hasDay });
}
