import { anyOf } from "../locale/words.ts";
import { LETTER, matchAt, scan } from "../util/text.ts";
import { exists, monthOf, toIso, weekdaysOf } from "./calendar.ts";
import type { Mention } from "./types.ts";

/** One way to take the written day and month. `dayFirst` is set where both are numbers in an order of convention. */
export interface DateOrder {
  month?: number;
  day?: number;
  dayFirst?: boolean;
}

export interface DateMention extends Mention {
  /** As written, so perhaps of two digits. */
  year?: number;
  orders: DateOrder[];
  weekdays?: number[];
  /** Written as `03.04.`, which those who put the month first hardly do. */
  dotted?: boolean;
}

type Form = Pick<DateMention, "start" | "end" | "strength" | "year" | "orders" | "dotted">;

const LEAP_YEAR = 2000;
const sticky = (source: string) => new RegExp(source, "y");
const WORD = `([${LETTER}]{3,10})(?![${LETTER}])`;
const YEAR = "(1[5-9]\\d\\d|20\\d\\d)(?!\\d|[.,:]\\d\\d(?![\\d:]))";
const SHORT_YEAR =
  "(\\d\\d)(?![\\dA-Za-z%]|[.,:]\\d| ?[AaPp]\\.?[Mm]\\b| (?:h|Uhr)\\b| (?!from|until|till|alle)[a-z]{4})";
const ORDINAL = `(?:${anyOf("date", "ordinals")}|ST|ND|RD|TH|\\.?[º°])?`;
const OF = `(?:${anyOf("date", "of")}|De|DE)`;

const YEAR_FIRST =
  /(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?(?!\d|\2\d)/y;
const EAST_ASIAN = /(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?/y;
const NUMERIC = /(\d\d?)(\. ?| ?\/ ?|-)(\d\d?)\2(1[5-9]\d\d|20\d\d|\d\d)(?!\d|\2\d|[:,]\d\d\b(?!:))/y;
const YEAR_MONTH_DAY = sticky(`${YEAR}[-/ ]${WORD}\\.?[-/ ](\\d\\d?)(?![\\d:]|,? \\d{4})`);
const DAY_MONTH = sticky(
  `(\\d\\d?)${ORDINAL}(\\.? ?|[-/]| ${OF} )${WORD}(?! of \\d\\d?\\b|\\.? \\d\\d?${ORDINAL}, \\d{4})`,
);
const MONTH_BEFORE = sticky(`(?<=(?<![${LETTER}])(([${LETTER}]{3,10})(?:\\.?,? ?|[-/]| ${OF} (?=\\d{4})| the )))`);
const DAY = sticky(`(\\d\\d?)${ORDINAL}(?![\\d${LETTER}%]|[.:]\\d)`);
const YEAR_AFTER = sticky(`(?:\\.? ?,? ?|[-/]|\\.? ${OF} )${YEAR}`);
const SHORT_YEAR_AFTER_MONTH = sticky(`(?:\\.? ?['’]?|[-/])${SHORT_YEAR}`);
const SHORT_YEAR_AFTER_DAY = sticky(`(?:,? ['’]|, |(?<=[-/]\\d\\d?)[-/])${SHORT_YEAR}`);
const GLUED_YEAR = /(20\d\d|\d\d)(?!\d|:\d)/y;
const FULL_YEAR = sticky(YEAR);
const YEAR_MONTH = /(19\d\d|20\d\d)[-/](0[1-9]|1[0-2])(?![-/]?\d)/y;
const MONTH_YEAR = /(0?[1-9]|1[0-2])[/.-](19\d\d|20\d\d)(?![-/.]?\d)/y;
const WITHOUT_YEAR = /(\d\d?)(?:\/(\d\d?)(?![/.,]?\d)|\.(\d\d?)\.(?!\d))/y;
const COMPACT = /(19\d\d|20\d\d)(\d\d)(\d\d)(?![\dA-SU-Za-z])/y;
const INSIDE_TOKEN = sticky(`(?<=[${LETTER}$£€#]|\\d[.,:/])`);
const NUMBER_GOES_ON = sticky(`[${LETTER}%]|[-/]\\d`);
const WEEKDAY_BEFORE = sticky(
  `(?<=(?<![${LETTER}])(([${LETTER}]{2,10})(?:-[Ff]eira)?(\\.?,? ?| - )(?:${anyOf("date", "the")} )?))`,
);
const WEEKDAY_AFTER = sticky(` ?\\(([${LETTER}]{2,10})\\.?\\)`);
/** Short month names that are everyday words too. */
const EVERYDAY_WORD = /^(?:may|mar|march|[Oo]ut|[Ss]et|[Aa]go|[Gg]en|[Mm]ag|des|[Mm]arco)$/;

function eitherOrder(first: number, second: number): DateOrder[] {
  if (first === second) return [{ day: first, month: first }];
  return [
    { day: first, month: second, dayFirst: true },
    { day: second, month: first, dayFirst: false },
  ];
}

const optional = (digits?: string) => (digits === undefined ? undefined : Number(digits));

function named(start: number, end: number, word: string, day: number, year: RegExpExecArray | null): Form {
  const strength = year?.[1]?.length === 4 ? 0.98 : EVERYDAY_WORD.test(word) ? 0.4 : year ? 0.9 : 0.8;
  const orders = [{ month: monthOf(word), day }];
  return { start, end: end + (year?.[0].length ?? 0), strength, year: optional(year?.[1]), orders };
}

function formOf(match: RegExpExecArray, strength: number, year: string | undefined, orders: DateOrder[]): Form {
  return { start: match.index, end: match.index + match[0].length, strength, year: optional(year), orders };
}

/** The forms that start at a run of so many digits, the fullest first. */
function formsAt(text: string, start: number, digits: number, floor: number): Form[] {
  if (digits <= 2) return formsAtDay(text, start, floor);
  if (digits === 4) return formsAtYear(text, start, floor);
  const match = digits === 8 && !matchAt(INSIDE_TOKEN, text, start) && matchAt(COMPACT, text, start);
  return match ? [formOf(match, 0.35, match[1], [{ month: Number(match[2]), day: Number(match[3]) }])] : [];
}

function formsAtDay(text: string, start: number, floor: number): Form[] {
  const at = (pattern: RegExp, position = start) => matchAt(pattern, text, position);
  const forms = eastAsianForms(text, start);
  let match = at(NUMERIC);
  if (match && !at(/(?<=\d[./]|\b[vV])/y)) {
    const dotted = match[2]![0] === ".";
    const strength = match[4]!.length === 4 ? 0.95 : match[2] === "/" || match[0].length >= 8 ? 0.75 : 0.45;
    forms.push({ ...formOf(match, strength, match[4], eitherOrder(Number(match[1]), Number(match[3]))), dotted });
  }
  match = at(DAY_MONTH);
  if (match && monthOf(match[3]) && !at(/(?<=\d[:.,]|[$£€])/y)) {
    const end = start + match[0].length;
    // In `09JAN 2015` of a booking system the four digits are a time.
    const year = /^\d+[A-Z]{3}$/.test(match[0])
      ? at(GLUED_YEAR, end)
      : (at(YEAR_AFTER, end) ?? at(SHORT_YEAR_AFTER_MONTH, end));
    forms.push(named(start, end, match[3]!, Number(match[1]), year));
  }
  const month = monthBefore(text, start, floor);
  match = month ? at(DAY) : null;
  if (month && match) {
    const end = start + match[0].length;
    const year = at(YEAR_AFTER, end) ?? at(SHORT_YEAR_AFTER_DAY, end);
    forms.push(named(month.start, end, month.word, Number(match[1]), year));
  }
  if (at(INSIDE_TOKEN)) return forms;

  match = at(MONTH_YEAR);
  if (match) forms.push(formOf(match, 0.55, match[2], [{ month: Number(match[1]) }]));
  match = at(WITHOUT_YEAR);
  if (match) {
    const orders = eitherOrder(Number(match[1]), Number(match[2] ?? match[3]));
    forms.push({ ...formOf(match, match[0].length >= 5 ? 0.45 : 0.25, undefined, orders), dotted: Boolean(match[3]) });
  }
  return forms;
}

function formsAtYear(text: string, start: number, floor: number): Form[] {
  const at = (pattern: RegExp, position = start) => matchAt(pattern, text, position);
  const forms = eastAsianForms(text, start);
  if (!at(/1[5-9]|20/y)) return forms;
  let match = at(YEAR_FIRST);
  if (match) forms.push(formOf(match, 0.98, match[1], [{ month: Number(match[3]), day: Number(match[4]) }]));
  const year = at(FULL_YEAR);
  const month = year && monthBefore(text, start, floor);
  if (month) {
    const strength = EVERYDAY_WORD.test(month.word) ? 0.5 : 0.8;
    forms.push({ ...formOf(year, strength, year[1], [{ month: monthOf(month.word) }]), start: month.start });
  }
  if (at(INSIDE_TOKEN)) return forms;

  match = at(YEAR_MONTH_DAY);
  if (match && monthOf(match[2]))
    forms.push(formOf(match, 0.9, match[1], [{ month: monthOf(match[2]), day: Number(match[3]) }]));
  match = at(YEAR_MONTH);
  if (match) forms.push(formOf(match, 0.5, match[1], [{ month: Number(match[2]) }]));
  if (year && !at(NUMBER_GOES_ON, start + 4) && !at(/[.,]\d/y, start + 4))
    forms.push(formOf(year, year[1]! >= "1900" ? 0.3 : 0.15, year[1], [{}]));
  return forms;
}

function eastAsianForms(text: string, start: number): Form[] {
  const match = matchAt(EAST_ASIAN, text, start);
  if (!match || !(match[1] || match[3])) return [];
  return [formOf(match, 0.95, match[1], [{ month: Number(match[2]), day: optional(match[3]) }])];
}

function monthBefore(text: string, position: number, floor: number): { start: number; word: string } | undefined {
  const match = matchAt(MONTH_BEFORE, text, position);
  if (!match || position - match[1]!.length < floor || !monthOf(match[2])) return undefined;
  return { start: position - match[1]!.length, word: match[2]! };
}

function addWeekday(text: string, mention: DateMention, floor: number): void {
  const before = matchAt(WEEKDAY_BEFORE, text, mention.start);
  // "do 3 de maio" and "so 3 March" hold no weekday.
  const isWord = before && /^(?:[a-z]{2}|man|son|ter|qui|vie)$/.test(before[2]!) && !/[.,]/.test(before[3]!);
  if (before && !isWord && mention.start - before[1]!.length >= floor && weekdaysOf(before[2])) {
    mention.weekdays = weekdaysOf(before[2]);
    mention.start -= before[1]!.length;
  } else {
    const after = matchAt(WEEKDAY_AFTER, text, mention.end);
    mention.weekdays = weekdaysOf(after?.[1]);
    if (mention.weekdays) mention.end += after![0].length;
  }
  if (mention.weekdays) mention.strength = Math.max(mention.strength, 0.9);
}

/** Two digits stand for 1950 to 2049, whatever today is. */
export function fullYear(year: number): number {
  return year >= 100 ? year : year + (year < 50 ? 2000 : 1900);
}

export function findDates(text: string): DateMention[] {
  return scan(text, /\d+/g, ({ index, 0: digits }, floor) => {
    for (const form of formsAt(text, index, digits.length, floor)) {
      const year = form.year === undefined ? undefined : fullYear(form.year);
      const orders = form.orders.filter(({ month = 1, day = 1 }) => exists(year ?? LEAP_YEAR, month, day));
      if (orders.length === 0) {
        // `31 February 2026` is no date, and no part of it is one.
        if (form.strength > 0.9) return { ...form, orders, type: "date" as const, key: "" };
        continue;
      }
      const key = orders.map(({ month, day }) => toIso(year ?? "XXXX", month, day)).join("|");
      const mention: DateMention = { ...form, orders, type: "date", key, hasMonth: orders[0]!.month !== undefined };
      if (orders[0]!.day) addWeekday(text, mention, floor);
      return mention;
    }
    return undefined;
  }).filter(({ orders }) => orders.length > 0);
}
