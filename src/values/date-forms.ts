// The ways in which a date is written out. Each is tried where a run of digits starts.
import { splitLanguage } from "../locale/language.ts";
import { isUnlikely, Lexicon, sensesOf, type Term } from "../locale/lexicon.ts";
import { anyOf } from "../locale/words.ts";
import { LETTER, matchAt, SPACED_LETTER, WORD_END } from "../util/text.ts";
import { MONTHS } from "./calendar.ts";
import type { DateForm, DateReading } from "./date-mention.ts";

/** A line, and how far back a date may reach in it. */
export interface Line {
  text: string;
  floor: number;
  language?: string;
}

const BUDDHIST_ERA = 543;
const TAIWANESE_ERA = 1911;
const ERAS = new Lexicon(() => sensesOf("eras"));

const sticky = (source: string) => new RegExp(source, "y");
const YEAR = "(1[5-9]\\d\\d|2[05]\\d\\d)(?!\\d|[.,:]\\d\\d(?![\\d:]))";
const SHORT_YEAR =
  "(\\d\\d)(?![\\dA-Za-z%]|[.,:]\\d| ?[AaPp]\\.?[Mm]\\b| (?:h|Uhr)\\b| (?!from|until|till|alle)[a-z]{4})";
export const ORDINAL = `(?:(?:${anyOf("date", "ordinals")}|ST|ND|RD|TH)${WORD_END}|\\.?[º°])?`;
const OF = `(?:${anyOf("date", "of")}|De|DE)`;
export const TO = `(?: ?[-–—~〜] ?| ${anyOf("range", "to")} )`;

const YEAR_FIRST =
  /(\d{4})([-/•·]|\. ?| [-/] )(\d\d?)\2(\d\d?)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?(?!\d|\2(?<! )\d)/y;
const EAST_ASIAN =
  /(?:(\d{1,4}) ?[年년] ?)?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일号號]?(?<!\d)(?: ?[-–~〜至] ?(\d\d?) ?[日일])?)?/y;
const NUMERIC =
  /(\d\d?)(\. ?| ?\/ ?|-)(\d\d?)\2(1[5-9]\d\d|2[05]\d\d|\d\d|(?<=\d\d\. \d\d?\. )\d(?=\.))(?!\d|\2\d|[:,]\d\d\b(?!:))/y;
const YEAR_LEAD = sticky(`${YEAR}(\\.? ${OF} |[-/ ]|\\. )(?:(\\d\\d?)\\. )?`);
const DAY_AFTER_MONTH = /\.?[-/ ](\d\d?)(?![\d:]|,? \d{4})/y;
const DAY_LEAD = sticky(`(\\d\\d?)${ORDINAL}(?: ${OF} |[-/]|\\.? ?)`);
const IS_NO_DAY = sticky(` of \\d\\d?\\b|\\.? \\d\\d?${ORDINAL}, \\d{4}`);
const MONTH_GAP = sticky(`(?<=( ${OF} (?=\\d{4})| the |[-/]|\\.?,? ?))`);
const DAY = sticky(`(\\d\\d?)${ORDINAL}(?![\\d${LETTER}%]|[.:]\\d)`);
const LAST_DAY = sticky(
  `(?:${TO}(?=\\d\\d?${ORDINAL}(?:,? \\d{4}|\\t|$))|[-–—])(\\d\\d?)${ORDINAL}(?![\\d${LETTER}%]|[.:]\\d| [ap]m)`,
);
const YEAR_AFTER = sticky(`(?:\\.? ?,? ?|[-/]|\\.?,? ${OF} ?)${YEAR}`);
const SHORT_YEAR_AFTER_MONTH = sticky(`(?:\\.? ?['’]?|[-/])${SHORT_YEAR}`);
const SHORT_YEAR_AFTER_DAY = sticky(`(?:,? ['’]|, |(?<=[-/]\\d\\d?)[-/])${SHORT_YEAR}`);
const GLUED_YEAR = /(20\d\d|\d\d)(?!\d|:\d)/y;
const FULL_YEAR = sticky(YEAR);
const YEAR_MONTH = /(19\d\d|20\d\d)[-/](0[1-9]|1[0-2])(?![-/]?\d)/y;
const MONTH_YEAR = /(0?[1-9]|1[0-2])[/.-](19\d\d|20\d\d)(?![-/.]?\d)/y;
const WITHOUT_YEAR = /(?!24\/7)(\d\d?)(?:\/(\d\d?)(?![/.,]?\d)|\.(\d\d?)\.(?!\d))/y;
const COMPACT = /(19\d\d|20\d\d)(\d\d)(\d\d)(?![\dA-SU-Za-z])/y;
export const INSIDE_TOKEN = sticky(`(?<=[${LETTER}$£€#]|\\d[.,:/])`);
const NUMBER_GOES_ON = sticky(`[${LETTER}%]|[-/.,]\\d`);
const ANY_WORD = `[${SPACED_LETTER}\\u0e00-\\u10ff\\u1200-\\u137f]{3,15}`;
const AFTER_UNKNOWN_MONTH = sticky(
  `(?<=(?<![\\d:.,])(?:[0-2]?\\d|3[01])${ORDINAL}\\.?[ -](?:${OF} )?(?!(?:${anyOf("grammar", "by")}|${anyOf("range", "from")}|${anyOf("range", "and")}) )(?:${ANY_WORD}|[IVX]{1,4})\\.?,?[ -](?:${OF} )?|\\d{4}[-–])`,
);
const BESIDE_WORD = sticky(`(?<=${ANY_WORD}\\.?,? (?:\\d\\d?, )?)|\\d{4}\\.? ?(?:${ANY_WORD}|[年년])`);
/** Month names that are everyday words too. */
const EVERYDAY_WORD = /^(?:may|mar|march|[Oo]ut|[Ss]et|[Aa]go|[Gg]en|[Mm]ag|des|[Mm]arco)$/;

const optional = (digits?: string) => (digits === undefined ? undefined : Number(digits));

/** A written year in the common era. Thai counts from the Buddha; anywhere else 2569 is no year, which is NaN. */
function yearOf(digits: string | undefined, isThai: boolean): number | undefined {
  const year = optional(digits);
  if (year === undefined || (year >= 100 && year < 2500)) return year;
  if (year >= 2500) return isThai ? year - BUDDHIST_ERA : NaN;
  return isThai && year >= 45 ? year + 2500 - BUDDHIST_ERA : year;
}

const isThai = ({ language }: Line) => splitLanguage(language).language === "th";

function eitherOrder(first: number, second: number, year?: number): DateReading[] {
  if (first === second) return [{ year, day: first, month: first }];
  return [
    { year, day: first, month: second, dayFirst: true },
    { year, day: second, month: first, dayFirst: false },
  ];
}

function formOf(match: RegExpExecArray, strength: number, readings: DateReading[], form?: string): DateForm {
  return { start: match.index, end: match.index + match[0].length, strength, readings, form };
}

/** A date with a month's name. `listopad` is November in Polish and October in Croatian, so it may have two readings. */
function named(
  line: Line,
  start: number,
  end: number,
  month: Term,
  day: number | undefined,
  digits?: string,
): DateForm {
  const year = yearOf(digits, isThai(line) || month.senses[0]!.language === "th");
  const isWord = isUnlikely(month) || EVERYDAY_WORD.test(line.text.slice(month.start, month.end));
  let strength = isWord ? 0.4 : digits ? 0.9 : 0.8;
  if (digits?.length === 4) strength = day ? (isUnlikely(month) ? 0.6 : 0.98) : isWord ? 0.5 : 0.8;
  const months = new Set(month.senses.map(({ value }) => Number(value)));
  return {
    start,
    end,
    strength,
    readings: [...months].map((month) => ({ year, month, day })),
    isPartial: months.size > 1,
  };
}

function monthBefore({ text, floor, language }: Line, position: number): Term | undefined {
  const month = MONTHS.before(text, position - matchAt(MONTH_GAP, text, position)![1]!.length, language);
  return month && month.start >= floor && !isUnlikely(month) ? month : undefined;
}

/** `14 April 2026`, `09JAN16` */
function dayAndMonth(line: Line, start: number): DateForm | undefined {
  const { text, language } = line;
  const lead = matchAt(DAY_LEAD, text, start)!;
  const month = MONTHS.at(text, start + lead[0].length, language);
  if (!month || matchAt(IS_NO_DAY, text, month.end) || matchAt(/(?<=\d[:.,]|[$£€])/y, text, start)) return undefined;
  // In `09JAN 2015` of a booking system the four digits are a time.
  const year = /^\d+[A-Z]{3}$/.test(text.slice(start, month.end))
    ? matchAt(GLUED_YEAR, text, month.end)
    : (matchAt(YEAR_AFTER, text, month.end) ?? matchAt(SHORT_YEAR_AFTER_MONTH, text, month.end));
  if (isUnlikely(month) && language && year?.[1]?.length !== 4) return undefined;
  return named(line, start, month.end + (year?.[0].length ?? 0), month, Number(lead[1]), year?.[1]);
}

/** `10/12 May 2026` is two days, and neither a day of October nor of December. */
function twoDays(line: Line, start: number): DateForm | undefined {
  const first = matchAt(/\d\d?\/(?=\d\d?(?!\d))/y, line.text, start);
  const second = first && dayAndMonth(line, start + first[0].length);
  return second && second.strength >= 0.8 ? { ...second, start, isPartial: true } : undefined;
}

/** `April 14, 2026`, `May 10–12` */
function monthAndDay(line: Line, start: number): DateForm | undefined {
  const { text } = line;
  const month = monthBefore(line, start);
  const day = month && matchAt(DAY, text, start);
  if (!day) return undefined;
  const next = text[start - 1] === "-" ? null : matchAt(LAST_DAY, text, start + day[0].length);
  const last = next && Number(next[1]) > Number(day[1]) && Number(next[1]) <= 31 ? next : undefined;
  const end = start + day[0].length + (last?.[0].length ?? 0);
  const year = matchAt(YEAR_AFTER, text, end) ?? matchAt(SHORT_YEAR_AFTER_DAY, text, end);
  const form = named(line, month.start, end + (year?.[0].length ?? 0), month, Number((last ?? day)[1]), year?.[1]);
  return last ? { ...form, firstDay: Number(day[1]) } : form;
}

/** `2026 Apr 14`, `2026. április 14.`, `2026. gada 14. aprīlis` */
function yearAndMonth(line: Line, start: number): DateForm | undefined {
  const { text, language } = line;
  const lead = matchAt(YEAR_LEAD, text, start);
  const month = lead && MONTHS.at(text, start + lead[0].length, language);
  if (!month || isUnlikely(month)) return undefined;
  // After a full stop, a capital opens the next sentence.
  const isJoined = lead[2]!.length > 1;
  if (isJoined && !/\p{Ll}/u.test(text[month.start]!)) return undefined;
  const day = lead[3] ? null : matchAt(DAY_AFTER_MONTH, text, month.end);
  if (!day && !isJoined) return undefined;
  const form = named(line, start, month.end + (day?.[0].length ?? 0), month, optional(lead[3] ?? day?.[1]), lead[1]);
  return { ...form, strength: Math.min(form.strength, 0.9) };
}

/** `2026年3月29日`, `令和6年5月6日` */
function eastAsian({ text, floor }: Line, start: number): DateForm | undefined {
  const match = matchAt(EAST_ASIAN, text, start);
  if (!match || !(match[1] || match[3])) return undefined;
  const [, digits, month, day, lastDay] = match;
  const era = digits ? ERAS.before(text, start - Number(text[start - 1] === " ")) : undefined;
  const year =
    digits === undefined
      ? undefined
      : Number(digits) + (era ? Number(era.value) : digits.length === 3 ? TAIWANESE_ERA : 0);
  return {
    ...formOf(match, 0.95, [{ year, month: Number(month), day: optional(lastDay ?? day) }]),
    start: era && era.start >= floor ? era.start : start,
    firstDay: lastDay ? Number(day) : undefined,
    isPartial: digits ? !era && digits.length === 1 : /[年년]/.test(text[start - 1] ?? ""),
  };
}

function numeric(line: Line, start: number): DateForm | undefined {
  const match = matchAt(NUMERIC, line.text, start);
  if (!match || matchAt(/(?<=\d[./]|\b[vV])/y, line.text, start)) return undefined;
  const [written, first = "", separator = "", second, last = ""] = match;
  const strength = last.length === 4 ? 0.95 : separator === "/" || written.length >= 8 ? 0.75 : 0.45;
  const readings = last.length > 1 ? eitherOrder(Number(first), Number(second), yearOf(last, isThai(line))) : [];
  if (last.length <= 2 && first.length === 2)
    readings.push({ year: Number(first), month: Number(second), day: Number(last), yearFirst: true });
  return formOf(match, strength, readings, separator.trim());
}

function formsAtDay(line: Line, start: number): (DateForm | undefined | null)[] {
  const at = (pattern: RegExp) => matchAt(pattern, line.text, start);
  const forms = [eastAsian(line, start), numeric(line, start), dayAndMonth(line, start), monthAndDay(line, start)];
  if (at(INSIDE_TOKEN)) return forms;
  const [month, day] = [at(MONTH_YEAR), at(WITHOUT_YEAR)];
  return [
    ...forms,
    twoDays(line, start),
    month && formOf(month, 0.55, [{ year: Number(month[2]), month: Number(month[1]) }]),
    day &&
      formOf(
        day,
        day[0].length >= 5 ? 0.45 : 0.25,
        eitherOrder(Number(day[1]), Number(day[2] ?? day[3])),
        day[3] ? "." : "/",
      ),
  ];
}

function formsAtYear(line: Line, start: number): (DateForm | undefined | null)[] {
  const at = (pattern: RegExp, position = start) => matchAt(pattern, line.text, position);
  if (!at(/1[5-9]|2[05]/y)) return [eastAsian(line, start)];
  const [iso, year] = [at(YEAR_FIRST), at(FULL_YEAR)];
  const month = year && monthBefore(line, start);
  const written = yearOf(line.text.slice(start, start + 4), isThai(line));
  const forms = [
    eastAsian(line, start),
    iso && formOf(iso, 0.98, [{ year: written, month: Number(iso[3]), day: Number(iso[4]) }]),
    month && named(line, month.start, start + 4, month, undefined, year[1]),
  ];
  if (at(INSIDE_TOKEN)) return forms;
  const yearMonth = at(YEAR_MONTH);
  forms.push(
    yearAndMonth(line, start),
    yearMonth && formOf(yearMonth, 0.5, [{ year: written, month: Number(yearMonth[2]) }]),
  );
  if (!year || at(NUMBER_GOES_ON, start + 4)) return forms;
  const bare = formOf(year, written! >= 1900 ? 0.3 : 0.15, [{ year: written }]);
  return [...forms, { ...bare, isPartial: at(AFTER_UNKNOWN_MONTH) !== null, isBesideWord: at(BESIDE_WORD) !== null }];
}

/** The forms that start at a run of so many digits, the fullest first. Those that do not fit leave a gap. */
export function formsAt(line: Line, start: number, digits: number): (DateForm | undefined | null)[] {
  if (digits <= 2) return formsAtDay(line, start);
  if (digits <= 4) return digits === 4 ? formsAtYear(line, start) : [eastAsian(line, start)];
  const match = digits === 8 && !matchAt(INSIDE_TOKEN, line.text, start) && matchAt(COMPACT, line.text, start);
  return match
    ? [formOf(match, 0.35, [{ year: Number(match[1]), month: Number(match[2]), day: Number(match[3]) }])]
    : [];
}
