// Dates that count from the document's own: "yesterday", "3 days ago", "Friday".
import { Lexicon, sensesOf, type Term } from "../locale/lexicon.ts";
import { fold, lazy, matchAt, SPACED_LETTER, scan, WORD_END } from "../util/text.ts";
import { addDays, todayOf, weekdayOf } from "./calendar.ts";
import { type DateMention, type DateReading, mentionOf } from "./date-mention.ts";
import type { Context } from "./types.ts";
import { ratioOf, unitAt } from "./units.ts";

const ofKind = (kind: RegExp) => () =>
  sensesOf("relative").filter(({ word, value }) => kind.test(word.includes("#") ? "#" : value));
const WORDS = new Lexicon(ofKind(/\d (?!one|side)/));
const ONE = new Lexicon(ofKind(/ one$/));
const SIDES = new Lexicon(ofKind(/ side$/));
const WEEKDAYS = new Lexicon(() => sensesOf("weekdays"));
/** By what follows the number. Each value has what comes before the number too. */
const counted = lazy(ofKind(/#/));
const COUNTED = new Lexicon(
  () =>
    counted().map(({ word, value, language }) => ({
      word: word.split("#")[1]!.trim(),
      value: `${value}#${word.split("#")[0]!.trim()}`,
      language,
    })),
  1,
);

const START = new RegExp(`\\d+|[${SPACED_LETTER}]+|[\\u0e00-\\u0e7f\\u3040-\\ud7ff]`, "g");
const OPENS_CELL = /(?<=^|\t|[:·•|] ?)/y;
const CLOSES_CELL = new RegExp(`[.!]?(?:\\t|$)|,? (?:[${SPACED_LETTER}.]{1,6} )?\\d\\d?[:.]\\d\\d`, "y");
const IN_NUMBER = /(?<=\d[-–.,:]|\d ?[-–] ?)/y;
const AFTER_MEASURE = new RegExp(`(?<=\\d( ?[${SPACED_LETTER}]{1,10},? (?:and )?))`, "y");
const WORD_GOES_ON = new RegExp(`['’-](?!${WORD_END})`, "y");

function readingOf(iso: string): DateReading {
  const [year, month, day] = iso.split("-").map(Number);
  return { year, month, day };
}

/** The date so many units from the document's, as exact as it is written: "2 months ago" has no day. */
function counting(count: number, unit: string, context: Context): DateReading | undefined {
  const today = todayOf(context)!;
  const { year, month } = readingOf(today);
  if (unit === "year") return { year: year! + count };
  if (unit === "month") return readingOf(new Date(Date.UTC(year!, month! - 1 + count)).toISOString().slice(0, 7));
  const days = count * ratioOf(unit, "day")!;
  if (unit === "day" || unit === "week") return readingOf(addDays(today, days));
  const clock = context.sent ? undefined : /T(\d\d):(\d\d)/.exec(context.fetchedAt!);
  return clock ? readingOf(addDays(today, (Number(clock[1]) * 60 + Number(clock[2])) / 1440 + days)) : undefined;
}

function mentionAt(
  text: string,
  start: number,
  end: number,
  strength: number,
  readings: (DateReading | undefined)[],
  context: Context,
): DateMention {
  const fillsCell = matchAt(OPENS_CELL, text, start) && matchAt(CLOSES_CELL, text, end);
  return mentionOf({
    start,
    end,
    strength: fillsCell ? 0.8 : readings.includes(undefined) ? 0.3 : strength,
    readings: readings.map((reading) => reading ?? readingOf(todayOf(context)!)),
    relative: readings.length > 1 ? "weekday" : "count",
    isPartial: readings.includes(undefined),
  });
}

/** "3 days ago", "vor einer Stunde" */
function countedAt(
  text: string,
  start: number,
  end: number,
  count: number,
  floor: number,
  context: Context,
): DateMention | undefined {
  const term = COUNTED.at(text, end + Number(text[end] === " "), context.language);
  if (!term || count > 999 || matchAt(IN_NUMBER, text, start)) return undefined;
  const leadEnd = start - Number(text[start - 1] === " ");
  for (const { value } of [...term.senses, ...term.all].sort(
    (a, b) => b.value.split("#")[1]!.length - a.value.split("#")[1]!.length,
  )) {
    const [sign, unit = "", lead = ""] = value.split(/#| (?=[a-z]+#)/);
    const from = lead ? leadEnd - lead.length : start;
    if (
      from < floor ||
      (lead && (fold(text.slice(from, leadEnd)) !== fold(lead) || /[\p{Lu}\p{Ll}]/u.test(text[from - 1] ?? "")))
    )
      continue;
    // Of "1 day 3 hours ago" and "in 1 day 3 hours" this is a part.
    const larger = matchAt(AFTER_MEASURE, text, start)?.[1];
    const smaller = matchAt(/,? \d+/y, text, term.end)?.[0];
    const isPart =
      (larger && unitAt(text, start - larger.length)) ||
      (smaller && unitAt(text, term.end + smaller.length, context.language));
    return mentionAt(
      text,
      from,
      term.end,
      0.7,
      [isPart ? undefined : counting(count * Number(sign), unit, context)],
      context,
    );
  }
  return undefined;
}

/** The day of that name on each side of the document's, or on the one side that "last" gives. "Next Friday" may be either of two. */
function weekdayAt(text: string, weekday: Term, floor: number, context: Context): DateMention {
  const today = todayOf(context)!;
  const ahead = (Number(weekday.value) - weekdayOf(today) + 7) % 7;
  const [past, coming] = [ahead - 7, ahead].map((days) => readingOf(addDays(today, days)));
  const before = text[weekday.start - 1] === " " ? SIDES.before(text, weekday.start - 1, context.language) : undefined;
  const side =
    (before && before.start >= floor ? before : undefined) ??
    (text[weekday.end] === " " ? SIDES.at(text, weekday.end + 1, context.language) : undefined);
  const readings = side ? [side.value.startsWith("-") ? past : undefined] : ahead ? [past, coming] : [undefined];
  return mentionAt(
    text,
    Math.min(weekday.start, side?.start ?? Infinity),
    Math.max(weekday.end, side?.end ?? 0),
    0.4,
    readings,
    context,
  );
}

export function findRelativeDates(text: string, context: Context): DateMention[] {
  const { language } = context;
  return scan(text, START, ({ index, 0: word }, floor) => {
    if (word[0]! <= "9") return countedAt(text, index, index + word.length, Number(word), floor, context);
    const one = word.length <= 5 ? ONE.at(text, index, language) : undefined;
    const single = one && text[one.end] === " " && countedAt(text, index, one.end, 1, floor, context);
    if (single) return single;
    const fixed = WORDS.at(text, index, language);
    const term = fixed ?? WEEKDAYS.at(text, index, language);
    if (!term || matchAt(WORD_GOES_ON, text, term.end)) return undefined;
    // Hindi has one word for yesterday and tomorrow.
    const isClear = term.senses.every(({ value }) => value === term.value);
    const [count, unit = ""] = term.value.split(" ");
    const mention = fixed
      ? mentionAt(text, index, term.end, 0.45, [isClear ? counting(Number(count), unit, context) : undefined], context)
      : weekdayAt(text, term, floor, context);
    // In a German sentence, "hier" is not yesterday.
    return term.isForeign && mention.strength < 0.5 ? undefined : mention;
  });
}
