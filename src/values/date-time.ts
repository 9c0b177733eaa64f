import { anyOf } from "../locale/words.ts";
import { labelParser, strongest } from "../util/text.ts";
import { date } from "./date.ts";
import type { DateMention } from "./date-mention.ts";
import { type TimeMention, time } from "./time.ts";
import type { Annotator, Context, Mention } from "./types.ts";

export interface DateTimeMention extends Mention {
  date: DateMention;
  time?: TimeMention;
}

const MAX_GAP = 14;
const CONNECTOR = new RegExp(`^[ ,.@|·•/–—-]*(?:${anyOf("date", "at")} )?$`, "i");

function find(text: string, context: Context, above?: () => string): DateTimeMention[] {
  const dates = date.find(text, context, above).filter(({ readings }) => readings[0]!.day);
  if (dates.length === 0) return [];
  const times = time.find(text, context);
  const joins = (from: number, to: number) =>
    from <= to && to - from <= MAX_GAP && CONNECTOR.test(text.slice(from, to));
  let next = 0;
  let floor = 0;
  const mentions = dates.map((day, index): DateTimeMention => {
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
    return {
      type: "date-time",
      start,
      end: floor,
      key,
      strength,
      form: day.form,
      isPartial: day.isPartial,
      date: day,
      time: clock,
    };
  });
  return mentions.flatMap((mention, index) => {
    // In `14 Apr 10:05 +1` the shift belongs to the date and time before it.
    const isShiftOf = (shift?: DateTimeMention, moment?: DateTimeMention) =>
      shift?.date.shift && !shift.time && moment?.time && shift.start - moment.end <= 1;
    const next = mentions[index + 1];
    if (isShiftOf(mention, mentions[index - 1])) return [];
    return isShiftOf(next, mention)
      ? { ...mention, end: next!.end, key: `${next!.key}T${mention.time!.key}`, date: next!.date }
      : mention;
  });
}

const parseLabel = labelParser((text) => strongest(find(text, {})));

const offsetOf = (mention?: DateTimeMention) => mention?.time?.offset?.replace("Z", "+00:00");

function couldMean(mention: DateTimeMention | undefined, label: unknown, context: Context = {}): boolean {
  const wanted = parseLabel(label);
  if (!mention || !wanted || (wanted.time && wanted.time.key !== mention.time?.key)) return false;
  if (offsetOf(wanted) && offsetOf(mention) && offsetOf(wanted) !== offsetOf(mention)) return false;
  return date.couldMean(mention.date, label, context, { type: "string" });
}

export const dateTime: Annotator<DateTimeMention> = {
  isCompound: true,
  readsLines: true,
  readsDatetime: true,
  find,
  read(mention, context, conventions, column) {
    const day = date.read(mention.date, context, conventions, column);
    if (!day || !mention.time) return day;
    const { key, seconds, offset = "", isZoneNamed } = mention.time;
    const zone = isZoneNamed && conventions.dropsZoneName ? "" : offset;
    return { value: `${day.value}T${key}${seconds ? `:${seconds}` : ""}${zone}` };
  },
  couldMean,
  same: (value, label) =>
    couldMean(parseLabel(value), label) && Boolean(offsetOf(parseLabel(value)) || !offsetOf(parseLabel(label))),
  learn(samples, column) {
    const days = samples.map((sample) => ({ ...sample, mention: sample.mention.date }));
    const dropsZoneName = samples.some(
      ({ mention, label }) => mention.time?.isZoneNamed && parseLabel(label)?.time && !offsetOf(parseLabel(label)),
    );
    return { ...date.learn!(days, column), ...(dropsZoneName && { dropsZoneName }) };
  },
};
