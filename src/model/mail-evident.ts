// What a mail bears out or rules out by itself, whatever words stand around a value.
import type { Document } from "../document/tree.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { DIGIT } from "../util/text.ts";
import { couldMean, readValue } from "../values/index.ts";
import type { Ranked } from "./contest.ts";
import { conceptOf, roleOf } from "./meaning/meaning.ts";

/** The strength of a listed carrier, and of a name after a title such as "Ms". */
const CERTAIN = 0.9;
/** The score that each needs all the same. The director in a mail's footer has a title too. */
const LEAST = { ownDay: 0.01, passenger: 0.25 };
/** The shop's zone may be a day ahead of its mail server's. */
const DAY_MS = 86_400_000;

const mentionOf = ({ field }: Ranked) => field.spans[0]![0]?.mention;

/** The day of sending, a well-known carrier, or a passenger whose name is beyond doubt. */
export function isEvident(column: Column, { kind, context }: Document, ranked: Ranked): boolean {
  const mention = mentionOf(ranked);
  if (kind !== "mail" || !mention) return false;
  // A parcel may be said to come "today", though the day in figures is more often that of its dispatch.
  const isToday = conceptOf(column) === "delivery" && !DIGIT.test(ranked.field.spans[0]![0]!.text);
  if ((roleOf(column) === "date" || isToday) && mention.type === "date")
    return ranked.score >= LEAST.ownDay && !!context.sent && couldMean(column, mention, context, context.sent);
  const isPassenger = conceptOf(column) === "passenger" && ranked.score >= LEAST.passenger;
  return mention.strength >= CERTAIN && (mention.type === "carrier" || isPassenger);
}

/** A receipt's `date` is not after its sending: such a day is that of a delivery or a renewal. */
export function isPostdated({ columns }: Schema, column: Column, { kind, context }: Document, ranked: Ranked): boolean {
  const mention = mentionOf(ranked);
  if (kind !== "mail" || mention?.type !== "date" || column.shape !== "one" || !isDateOfIssue(column)) return false;
  const day = String(readValue(column, mention, context)?.value);
  return columns.some((each) => conceptOf(each) === "total") && Date.parse(day) > Date.parse(context.sent!) + DAY_MS;
}

/** `date` and `order_date`, but not `event_date`, whose other word may mean anything. */
const isDateOfIssue = (column: Column) =>
  roleOf(column) === "date" && /^(?:(?:order|purchase|receipt|invoice|payment|issue)[_ ]?)?date$/i.test(column.name);
