/** The light annotators of the mail paper, and the typed values that their mentions stand for. */
import type { Column } from "../schema/columns.ts";
import type { Scalar } from "../schema/result.ts";
import { squeeze } from "../util/squeeze.ts";
import { airport } from "./airport.ts";
import { confirmationCode } from "./confirmation-code.ts";
import { date } from "./date.ts";
import { dateTime } from "./date-time.ts";
import { email } from "./email.ts";
import { flightNumber } from "./flight-number.ts";
import { money } from "./money.ts";
import { number } from "./number.ts";
import { personName } from "./person-name.ts";
import { phone } from "./phone.ts";
import { place } from "./place.ts";
import { time } from "./time.ts";
import type { Annotator, Context, Conventions, LabelledMention, Mention, MentionType, TypedValue } from "./types.ts";

export type { Context, Conventions, LabelledMention, Mention, MentionType, TypedValue } from "./types.ts";

const ANNOTATORS: Record<MentionType, Annotator> = {
  number,
  money,
  date,
  time,
  "date-time": dateTime,
  phone,
  email,
  airport,
  place,
  "person-name": personName,
  "flight-number": flightNumber,
  "confirmation-code": confirmationCode,
};

/** The annotator that finds a column's values, if it has one. */
export function mentionTypeOf({ type, format }: Column): MentionType | undefined {
  if (type === "money-range" || format === "money") return "money";
  if (type === "number" || type === "integer") return "number";
  return type === "string" && format !== "uri" ? format : undefined;
}

/**
 * The mentions in one line, in order and without overlap. None crosses a tab, which parts cells.
 *
 *     findMentions("date", "Departs Wed, 23 Apr 25", {}) // [{ start: 8, end: 22, key: "2025-04-23", … }]
 */
export function findMentions(type: MentionType, text: string, context: Context): Mention[] {
  return ANNOTATORS[type].find(text, context);
}

/** A mention's value, typed as its column says. Undefined where it would be a guess. */
export function readValue(
  column: Column,
  mention: Mention,
  context: Context,
  conventions: Conventions = {},
): TypedValue | undefined {
  return ANNOTATORS[mention.type].read(mention, context, conventions, column);
}

/** What the values of one column in one template show about how to read each of them. */
export function learnConventions(samples: LabelledMention[]): Conventions {
  const type = samples[0]?.mention.type;
  return (type && ANNOTATORS[type].learn?.(samples.filter(({ mention }) => mention.type === type))) ?? {};
}

/** Whether some reading of the mention equals the label, which may be typed or spelt as on the page. */
export function couldMean(_column: Column, mention: Mention, context: Context, label: unknown): boolean {
  return ANNOTATORS[mention.type].couldMean(mention, label, context);
}

/** Whether an extracted value is the one that a label states. */
export function sameValue(column: Column, value: Scalar, label: unknown): boolean {
  if (label === null || label === undefined) return false;
  const type = mentionTypeOf(column);
  if (type && ANNOTATORS[type].same(value, label)) return true;
  if (typeof value === "object" || typeof label === "object") return false;
  // Punctuation is part of the meaning of a number, a date or an address.
  const isText = !type || type === "place" || type === "person-name";
  const [got, wanted] = [String(value), String(label)];
  return (
    got === wanted || (isText && typeof value !== "number" && squeeze(got) !== "" && squeeze(got) === squeeze(wanted))
  );
}
