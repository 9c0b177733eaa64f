import { anyOf } from "../locale/words.ts";
import { labelParser, strongest } from "../util/text.ts";
import { date } from "./date.ts";
import type { DateMention } from "./date-forms.ts";
import { type TimeMention, time } from "./time.ts";
import type { Annotator, Mention } from "./types.ts";

export interface DateTimeMention extends Mention {
  date: DateMention;
  time?: TimeMention;
}

const MAX_GAP = 12;
const CONNECTOR = new RegExp(`^[ ,.@|·•/–—-]*(?:${anyOf("date", "at")} )?$`, "i");

function find(text: string): DateTimeMention[] {
  const dates = date.find(text, {}).filter(({ orders }) => orders[0]!.day);
  if (dates.length === 0) return [];
  const times = time.find(text, {});
  const joins = (from: number, to: number) =>
    from <= to && to - from <= MAX_GAP && CONNECTOR.test(text.slice(from, to));
  let next = 0;
  let floor = 0;
  return dates.map((day, index) => {
    while (next < times.length && times[next]!.start < day.start) next++;
    const before = times[next - 1];
    // A timestamp's time lies inside its date's span; any other time there is a misread year.
    while (next < times.length && times[next]!.start < day.end && text[times[next]!.start - 1] !== "T") next++;
    const after = times[next];
    const limit = dates[index + 1]?.start ?? text.length;
    let clock: TimeMention | undefined;
    if (after && after.end <= limit && (after.start < day.end || joins(day.end, after.start))) clock = after;
    else if (before && before.start >= floor && joins(before.end, day.start)) clock = before;
    const start = Math.min(day.start, clock?.start ?? day.start);
    floor = Math.max(day.end, clock?.end ?? 0);
    const strength = clock ? (day.strength + clock.strength) / 2 : day.strength * 0.4;
    const key = clock ? `${day.key}T${clock.key}` : day.key;
    return { type: "date-time", start, end: floor, key, strength, date: day, time: clock };
  });
}

const parseLabel = labelParser((text) => strongest(find(text)));

function couldMean(mention: DateTimeMention | undefined, label: unknown): boolean {
  const wanted = parseLabel(label);
  if (!mention || !wanted || (wanted.time && wanted.time.key !== mention.time?.key)) return false;
  return date.couldMean(mention.date, label, {});
}

export const dateTime: Annotator<DateTimeMention> = {
  isCompound: true,
  readsLines: true,
  readsDatetime: true,
  find,
  read(mention, context, conventions, column) {
    const day = date.read(mention.date, context, conventions, column);
    if (!day || !mention.time) return day;
    const { key, seconds, offset = "" } = mention.time;
    return { value: `${day.value}T${key}${seconds ? `:${seconds}` : ""}${offset}` };
  },
  couldMean,
  same: (value, label) => couldMean(parseLabel(value), label),
  learn: (samples) => date.learn!(samples.map((sample) => ({ ...sample, mention: sample.mention.date }))),
};
