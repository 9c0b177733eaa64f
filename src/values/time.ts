import { anyOf } from "../locale/words.ts";
import { LETTER, labelParser, matchAt, scan, strongest } from "../util/text.ts";
import type { Annotator, Mention } from "./types.ts";

/** The key is the value, `HH:MM`. */
export interface TimeMention extends Mention {
  seconds?: string;
  /** `Z` or `+01:00`, where it is written. */
  offset?: string;
}

const END = `(?![${LETTER}\\d])`;
const HALF = `(?: ?([ap])(?:\\. ?m\\b\\.?|m${END})|([ap])${END})`;
const CLOCK = new RegExp(
  `(\\d\\d?)(?:([:.h]| h )([0-5]\\d)(?::([0-5]\\d)(?:\\.\\d{1,9})?)?)?(?!\\d|[.:/]\\d|,\\d\\d(?![\\d:]))` +
    `(?:${HALF}|( ?(?:(${anyOf("time", "oClock")})|${anyOf("time", "hours")}))${END})?`,
  "iy",
);
const EAST_ASIAN = /(\d\d?) ?[時时点시](?![間间간])(?: ?([0-5]?\d) ?[分분]|(半))?/y;
const EAST_ASIAN_HALF = /(?<=((?:(午後|下午|晚上|오후)|午前|上午|오전) ?))/y;
const MILITARY = new RegExp(
  `([01]\\d|2[0-3])([0-5]\\d)(?:( ?(?:hrs|h|LT))${END}|${END}(?![.,:/]\\d|-\\d\\d?\\b))`,
  "y",
);
const TWELVE_HOUR_COMPACT = new RegExp(`(1[0-2]|0?[1-9])([0-5]\\d) ?(?:([AP])M?|([ap])m)${END}`, "y");
const OFFSET = /Z\b|[+-](?:0\d|1[0-4]):?[0-5]\d(?![\d:])/y;
const INSIDE_TOKEN = new RegExp(`(?<=(?<!\\d(?=T))[${LETTER}$£€]|\\d[.:/]|(?:GMT|UTC) ?[+-])`, "y");
const CLOCK_WORD = new RegExp(`(?<=(?<![${LETTER}])${anyOf("time", "at")} )`, "iy");
const DURATION_WORD = new RegExp(`(?<=${anyOf("time", "duration")}:? )`, "iy");
const MINUTES_FOLLOW = new RegExp(` ?(?:\\d\\d? ?)?${anyOf("time", "minutes")}\\b`, "iy");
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
  return { type: "time", start, end, key, strength } as TimeMention;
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
  if (matchAt(MINUTES_FOLLOW, text, end) || (matchAt(NO_CLOCK, text, end) && !matchAt(OFFSET, text, end)))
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
  // Outside a timestamp, `10:00-12:00` is a range and no offset.
  const offset = seconds || text[start - 1] === "T" ? matchAt(OFFSET, text, end)?.[0] : undefined;
  return (
    mention && {
      ...mention,
      end: end + (offset?.length ?? 0),
      seconds,
      offset: offset?.replace(/(\d\d)(\d\d)/, "$1:$2"),
    }
  );
}

function timeAt(text: string, start: number, digits: number, floor: number): TimeMention | undefined {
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
  const half = mention && matchAt(EAST_ASIAN_HALF, text, start);
  if (!half || start - half[1]!.length < floor) return mention;
  const [hour, minute] = mention.key.split(":").map(Number);
  return timeMention(start - half[1]!.length, mention.end, hour!, minute!, half[2] ? "p" : "a", 0.95);
}

function find(text: string): TimeMention[] {
  return scan(text, /\d+/g, (digits, floor) => timeAt(text, digits.index, digits[0].length, floor));
}

const parseLabel = labelParser((text) => strongest(find(text))?.key);

export const time: Annotator<TimeMention> = {
  readsLines: true,
  readsDatetime: true,
  find,
  read: ({ key }) => ({ value: key }),
  couldMean: ({ key }, label) => key === parseLabel(label),
  same: (value, label) => value === parseLabel(label),
};
