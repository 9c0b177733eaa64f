import { Lexicon, sensesOf } from "../locale/lexicon.ts";
import { anyOf } from "../locale/words.ts";
import { LETTER, labelParser, matchAt, scan, strongest, WORD_END, WORD_START } from "../util/text.ts";
import { zoneAt } from "./time-zone.ts";
import type { Annotator, Context, Mention } from "./types.ts";

/** The key is the value, `HH:MM`. */
export interface TimeMention extends Mention {
  seconds?: string;
  /** `Z` or `+01:00`, where it is written. */
  offset?: string;
  isZoneNamed?: boolean;
  /** No `am` or `pm` went with it. */
  isBare?: boolean;
}

const END = `(?![${LETTER}\\d])`;
const HALF = `(?: ?([ap])(?:\\. ?m\\b\\.?|m${END})|([ap])${END})`;
const CLOCK = new RegExp(
  `(\\d\\d?)(?:([:.h]| h )([0-5]\\d)(?::([0-5]\\d)(?:\\.\\d{1,9})?)?)?(?!\\d|[.:/]\\d|,\\d\\d(?![\\d:]))` +
    `(?:${HALF}|( ?(?:(${anyOf("time", "oClock")})|${anyOf("time", "hours")}))${END})?`,
  "iy",
);
const EAST_ASIAN = /(\d\d?) ?[時时点點시](?![間间간])(?: ?([0-5]?\d) ?[分분]|(半))?/y;
const DAY_PERIODS = new Lexicon(() => sensesOf("dayPeriods"), 6);
const GAP_BEFORE = /(?<=(\.? |))/y;
const MILITARY = new RegExp(
  `([01]\\d|2[0-3])([0-5]\\d)(?:( ?(?:hrs|h|LT))${END}|${END}(?![.,:/]\\d|-\\d\\d?\\b))`,
  "y",
);
const TWELVE_HOUR_COMPACT = new RegExp(`(1[0-2]|0?[1-9])([0-5]\\d) ?(?:([AP])M?|([ap])m)${END}`, "y");
const INSIDE_TOKEN = new RegExp(`(?<=(?<!\\d(?=T))[${LETTER}$£€]|\\d[.:/]|(?:GMT|UTC) ?[+-])`, "y");
const CLOCK_WORD = new RegExp(`(?<=${WORD_START}${anyOf("time", "at")} )`, "iy");
const DURATION_WORD = new RegExp(`(?<=${anyOf("time", "duration")}:? )`, "iy");
const MINUTES_FOLLOW = new RegExp(` ?(?:\\d\\d? ?)?${anyOf("time", "minutes")}${WORD_END}`, "iy");
const NO_CLOCK = new RegExp(`[${LETTER}]| ?[%€$£]`, "y");
const RANGE_END = /(?: ?[-–] ?| to )(\d\d?)(?::\d\d)? ?([ap])\.?m\b/iy;

function timeMention(
  start: number,
  end: number,
  hour: number,
  minute: number,
  half: string | undefined,
  strength: number,
) {
  const afternoon = half?.toLowerCase() === "p";
  if (half && hour <= 12) hour = (hour % 12) + (afternoon ? 12 : 0);
  else if (half && !afternoon) return undefined;
  if (minute > 59 || hour * 60 + minute > 24 * 60) return undefined;
  const key = [hour % 24, minute].map((part) => String(part).padStart(2, "0")).join(":");
  return { type: "time", start, end, key, strength, isBare: !half } as TimeMention;
}

/** In `5:30 - 7:00 PM` the first time shares the second's half of the day, unless noon lies between them. */
function sharedHalf(text: string, end: number, hour: number): string | undefined {
  const range = hour <= 12 ? matchAt(RANGE_END, text, end) : null;
  if (!range) return undefined;
  const afternoon = range[2]!.toLowerCase() === "p";
  return afternoon === hour % 12 <= Number(range[1]) % 12 ? "p" : "a";
}

function clockAt(text: string, start: number): TimeMention | undefined {
  const match = matchAt(CLOCK, text, start);
  if (!match) return undefined;
  const [written, hour = "", separator, minute, seconds, longHalf, shortHalf, unit, oClock] = match;
  const end = start + written.length;
  if (matchAt(MINUTES_FOLLOW, text, end) || (matchAt(NO_CLOCK, text, end) && !zoneAt(text, end, true)))
    return undefined;
  const half = longHalf ?? (minute && shortHalf) ?? (unit ? undefined : sharedHalf(text, end, Number(hour)));
  const announced = matchAt(CLOCK_WORD, text, start) !== null;

  let strength: number;
  if (half || oClock) strength = 0.95;
  else if (separator === ":") strength = hour.length === 2 || announced ? 0.9 : 0.75;
  else if (separator === ".") strength = announced || unit ? 0.8 : 0.25;
  else if (separator) strength = hour.length === 2 || announced ? 0.8 : 0.45;
  else if (unit && announced) strength = 0.7;
  else if (unit?.toLowerCase() === "h") strength = 0.25;
  else return undefined;
  if (matchAt(DURATION_WORD, text, start)) return undefined;

  const mention = timeMention(start, end, Number(hour), Number(minute ?? 0), half, strength);
  return mention && { ...mention, seconds };
}

function timeAt(
  text: string,
  start: number,
  digits: number,
  floor: number,
  language?: string,
): TimeMention | undefined {
  if (digits > 4 || matchAt(INSIDE_TOKEN, text, start)) return undefined;
  if (digits > 2) {
    const twelve = matchAt(TWELVE_HOUR_COMPACT, text, start);
    const match = twelve ?? matchAt(MILITARY, text, start);
    if (!match) return undefined;
    const strength = match[3] || match[4] ? 0.55 : match[0][0] === "0" ? 0.35 : 0.25;
    return timeMention(
      start,
      start + match[0].length,
      Number(match[1]),
      Number(match[2]),
      twelve?.[3] ?? twelve?.[4],
      strength,
    );
  }
  const asian = matchAt(EAST_ASIAN, text, start);
  const mention = asian
    ? timeMention(
        start,
        start + asian[0].length,
        Number(asian[1]),
        asian[3] ? 30 : Number(asian[2] ?? 0),
        undefined,
        0.9,
      )
    : clockAt(text, start);
  return mention && withZone(text, withDayPeriod(text, mention, floor, language));
}

/** Takes in a word for the part of the day, on either side: `午後3:30`, `8:15 вечера`, `7:00 in the evening`. */
function withDayPeriod(text: string, mention: TimeMention, floor: number, language?: string): TimeMention {
  const { start, end, key } = mention;
  const hour = Number(key.slice(0, 2));
  if (!mention.isBare || hour > 12) return mention;
  const lead = DAY_PERIODS.before(text, start - matchAt(GAP_BEFORE, text, start)![1]!.length, language);
  // In `7 pm 8:00` and in German `am 12:30`, the English word is not this time's.
  const before =
    lead && lead.start >= floor && !/^(?:[ap]m|in .*|at .*)$/.test(text.slice(lead.start, lead.end)) ? lead : undefined;
  const period = before ?? DAY_PERIODS.at(text, end + Number(text[end] === " "), language);
  if (!period) return mention;
  const [from = 0, to = 0] = period.value.split("-").map(Number);
  const distance = (each: number) =>
    (each - from + 24) % 24 <= (to - from + 24) % 24 ? 0 : Math.min((from - each + 24) % 24, (each - to + 24) % 24);
  const meant = distance(hour % 12) <= distance((hour % 12) + 12) ? hour % 12 : (hour % 12) + 12;
  return {
    ...mention,
    start: Math.min(start, period.start),
    end: Math.max(end, period.end),
    key: String(meant).padStart(2, "0") + key.slice(2),
    strength: 0.95,
  };
}

function withZone(text: string, mention: TimeMention): TimeMention {
  const zone = zoneAt(text, mention.end, mention.seconds !== undefined || text[mention.start - 1] === "T");
  return zone ? { ...mention, end: zone.end, offset: zone.offset, isZoneNamed: zone.isNamed } : mention;
}

function find(text: string, { language }: Context): TimeMention[] {
  return scan(text, /\d+/g, (digits, floor) => timeAt(text, digits.index, digits[0].length, floor, language));
}

const parseLabel = labelParser((text) => strongest(find(text, {}))?.key);

export const time: Annotator<TimeMention> = {
  readsLines: true,
  readsDatetime: true,
  find,
  read: ({ key }) => ({ value: key }),
  couldMean: ({ key }, label) => key === parseLabel(label),
  same: (value, label) => value === parseLabel(label),
};
