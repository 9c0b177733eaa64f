import { isUnlikely } from "../locale/lexicon.ts";
import { anyOf } from "../locale/words.ts";
import { DIGIT, matchAt, SPACED_LETTER, scan, WORD_START } from "../util/text.ts";
import { MONTHS, todayOf, WEEKDAYS } from "./calendar.ts";
import { formsAt, INSIDE_TOKEN, type Line, ORDINAL, TO } from "./date-forms.ts";
import { type DateMention, mentionOf } from "./date-mention.ts";
import { findRelativeDates } from "./relative-date.ts";
import type { Context } from "./types.ts";

const WEEKDAY_GAP = new RegExp(`(?<=((?: - |\\.?,? ?)(?:${anyOf("date", "the")} )?))`, "y");
const EVERYDAY_WORD = /^(?:\p{Ll}{1,2}|man|son|ter|qui|vie)$/u;
const BRACKET = / ?\(/y;
const FIRST_DAY = new RegExp(`(\\d\\d?)${ORDINAL}\\.?(${TO}| & )(?=(\\d\\d?)(?!\\d))`, "y");
const TO_BEFORE = new RegExp(`(?<=( [-–—~〜] |${TO}))`, "y");
const DAY_BEFORE = new RegExp(`(?<=(,? \\d\\d?${ORDINAL}\\.?))`, "y");
/** `Gate 5 - 12 May` is no range. */
const AFTER_NOUN = new RegExp(
  `(?<=[${SPACED_LETTER}] )(?<!${WORD_START}(?:${anyOf("range", "from")}|${anyOf("date", "at")}) )`,
  "iy",
);
/** `10:05 +1`, `10:05 AM (+1 day)`, `10:05 next day` */
const AFTER_TIME = "(?<=\\d[:.h]\\d\\d(?: ?[ap]\\.?m\\.?)? ?)";
const DAY_SHIFT = new RegExp(
  `${AFTER_TIME}(\\(?)(?:\\+ ?([1-3])(?![\\d:]|[., ]\\d)|${anyOf("date", "nextDay")})`,
  "gi",
);
const MAY_HOLD_SHIFT = new RegExp(`\\+|\\d[:h]\\d\\d.{1,8}${anyOf("date", "nextDay")}`, "i");
const DAY_WORD = new RegExp(`(?: ?[${SPACED_LETTER}日天]{1,6})?\\)`, "y");
/** A date this near to a time is that time's own. */
const NEAR = 20;

function addWeekday({ text, floor, language }: Line, mention: DateMention): void {
  const gap = matchAt(WEEKDAY_GAP, text, mention.start)![1]!;
  const before = WEEKDAYS.before(text, mention.start - gap.length, language);
  // "do 3 de maio", "so 3 March" and "Pet 3 May" hold no weekday.
  const isWord =
    before && !/[.,]/.test(gap) && (isUnlikely(before) || EVERYDAY_WORD.test(text.slice(before.start, before.end)));
  let senses =
    before && !isWord && before.start >= floor && before.end - before.start > Number(before.isForeign)
      ? before.senses
      : [];
  const bracket = senses.length ? null : matchAt(BRACKET, text, mention.end);
  const after = bracket && WEEKDAYS.at(text, mention.end + bracket[0].length, language);
  const closing = after && matchAt(/\.?\)/y, text, after.end);
  if (closing) [senses, mention.end] = [after.senses, after.end + closing[0].length];
  else if (senses.length) mention.start = before!.start;
  else return;
  mention.weekdays = senses.map(({ value }) => Number(value));
  mention.strength = Math.max(mention.strength, 0.9);
}

function dateAt(line: Line, start: number, digits: number): DateMention | undefined {
  for (const form of formsAt(line, start, digits)) {
    if (!form) continue;
    const mention = mentionOf(form);
    // `31 February 2026` is no date, and no part of it is one.
    if (mention.readings.length || form.strength > 0.9) return mention;
  }
  return undefined;
}

/** `10–12 May 2026`, `10.–12.05.2026` */
function rangeAt(line: Line, start: number): DateMention | undefined {
  const match = matchAt(FIRST_DAY, line.text, start);
  if (!match || Number(match[1]) >= Number(match[3]) || matchAt(INSIDE_TOKEN, line.text, start)) return undefined;
  if (/^ [-–—] $/.test(match[2]!) && matchAt(AFTER_NOUN, line.text, start)) return undefined;
  const next = start + match[0].length;
  const last = dateAt({ ...line, floor: next }, next, match[3]!.length);
  const readings = last?.readings.filter(({ day, yearFirst }) => day === Number(match[3]) && !yearFirst);
  return readings?.length && Number(match[1])
    ? mentionOf({ ...last!, readings, start, firstDay: Number(match[1]) })
    : undefined;
}

/** Notes the dates that open or close a range, and those whose other end is a mere day or month. */
function markRanges(text: string, mentions: DateMention[], language?: string): DateMention[] {
  for (const [at, mention] of mentions.entries()) {
    const word = mention.hasMonth ? matchAt(TO_BEFORE, text, mention.start)?.[1] : undefined;
    if (!word) continue;
    const [previous, end] = [mentions[at - 1], mention.start - word.length];
    if (previous?.end === end && previous.hasMonth) previous.isInRange = mention.isInRange = true;
    else if (!mention.readings[0]!.day) mention.isPartial ||= MONTHS.before(text, end, language) !== undefined;
    else if (mention.weekdays) {
      const day = matchAt(DAY_BEFORE, text, end)?.[1];
      mention.isPartial ||= day !== undefined && WEEKDAYS.before(text, end - day.length, language) !== undefined;
    }
  }
  return mentions;
}

function findWritten(text: string, { language }: Context): DateMention[] {
  const mentions = scan(text, /\d+/g, ({ index, 0: digits }, floor) => {
    const line = { text, floor, language };
    const mention = dateAt(line, index, digits.length) ?? (digits.length <= 2 ? rangeAt(line, index) : undefined);
    if (mention?.readings[0]?.day && !mention.firstDay) addWeekday(line, mention);
    return mention;
  }).filter(({ readings }) => readings.length > 0);
  return markRanges(text, mentions, language);
}

/** A `+1` after a time, as the day after the last date before it. */
function findShifts(text: string, context: Context, written: DateMention[], above?: () => string): DateMention[] {
  const isDay = ({ readings, strength }: DateMention) => readings[0]!.day && strength >= 0.4;
  let earlier: DateMention[] | undefined;
  let next = 0;
  return scan(text, DAY_SHIFT, ({ index: start, 0: mark, 1: bracket, 2: days = 1 }) => {
    earlier ??= (above?.() ?? "").split("\n").flatMap((line) => findWritten(line, context).filter(isDay));
    for (; next < written.length && written[next]!.end <= start; next++)
      if (isDay(written[next]!)) earlier.push(written[next]!);
    const [previous, last] = [earlier.at(-2), earlier.at(-1)];
    // In `15 Apr 10:05 +1` after a departure on the 14th, the day has been added already.
    const isAdded = previous && last === written[next - 1] && start - last!.end < NEAR && previous.key !== last!.key;
    if (!last || isAdded) return undefined;
    const end = start + mark.length;
    return mentionOf({
      ...last,
      start,
      end: end + ((bracket && matchAt(DAY_WORD, text, end)?.[0].length) || 0),
      strength: 0.6,
      shift: Number(days),
    });
  });
}

export function findDates(text: string, context: Context, above?: () => string): DateMention[] {
  if (!todayOf(context) && !DIGIT.test(text)) return [];
  const written = findWritten(text, context);
  const shifts = MAY_HOLD_SHIFT.test(text) ? findShifts(text, context, written, above) : [];
  const relative = todayOf(context) ? findRelativeDates(text, context) : [];
  if (!shifts.length && !relative.length) return written;
  const all = [...written, ...shifts, ...relative].sort((a, b) => a.start - b.start);
  // In "Today, 14 March" and "14 March, Friday" the word adds nothing.
  const touches = (left?: DateMention, right?: DateMention) =>
    left && right && (left.end > right.start || /^[ ,.(–-]{0,3}$/.test(text.slice(left.end, right.start)));
  const mentions = all.filter(
    (each, at) => !each.relative || !(touches(all[at - 1], each) || touches(each, all[at + 1])),
  );
  return mentions.filter((each, at) => each.start >= (mentions[at - 1]?.end ?? 0));
}
