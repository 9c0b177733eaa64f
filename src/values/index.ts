/** The light annotators of the mail paper, and the typed values that their mentions stand for. */
import { isSameLocale } from "../locale/language.ts";
import { groupBy } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";
import { plainDigits } from "../util/text.ts";
import { airport } from "./airport.ts";
import { carrier } from "./carrier.ts";
import { company } from "./company.ts";
import { confirmationCode } from "./confirmation-code.ts";
import { currency } from "./currency.ts";
import { date } from "./date.ts";
import { dateTime } from "./date-time.ts";
import { duration } from "./duration.ts";
import { email } from "./email.ts";
import { flightNumber } from "./flight-number.ts";
import { learnMarks, strayMarksOf } from "./marks.ts";
import { money } from "./money.ts";
import { number } from "./number.ts";
import { personName } from "./person-name.ts";
import { phone } from "./phone.ts";
import { place } from "./place.ts";
import { time } from "./time.ts";
import { trackingNumber } from "./tracking-number.ts";
import type {
  Annotator,
  Context,
  Conventions,
  LabelledMention,
  Mention,
  MentionType,
  Scalar,
  TypedValue,
  ValueType,
} from "./types.ts";

/** Where two annotators cover a gap of a basic rule equally, the earlier one names it. */
const ANNOTATORS = {
  email,
  date,
  time,
  "date-time": dateTime,
  money,
  "flight-number": flightNumber,
  place,
  airport,
  "person-name": personName,
  "confirmation-code": confirmationCode,
  phone,
  duration,
  "tracking-number": trackingNumber,
  currency,
  carrier,
  company,
  number,
};

/** Numbers need no format, and links no annotator. */
export type Format = Exclude<keyof typeof ANNOTATORS, "number"> | "uri";
export const MENTION_TYPES: MentionType[] = Object.keys(ANNOTATORS);
export const FORMATS = [...MENTION_TYPES.filter((type) => type !== "number"), "uri"].sort() as Format[];

/** A type's annotator. Without one, no behaviour is declared. */
export function annotatorOf(type: MentionType | undefined): Partial<Annotator> {
  return (type && annotator(type)) || {};
}

const annotator = (type: MentionType) => ANNOTATORS[type as keyof typeof ANNOTATORS] as Annotator;

export const typesWhere = (test: (annotator: Annotator) => unknown) =>
  MENTION_TYPES.filter((type) => test(annotator(type)));
export const jsonTypesOf = (format: string) => annotatorOf(format).jsonTypes ?? { string: format.replace("-", " ") };
export const isLink = ({ format }: { format?: string }) => format === "uri";

/** The annotator that finds a column's values, if it has one. */
export function mentionTypeOf(column: ValueType): MentionType | undefined {
  if (column.type === "money-range") return "money";
  if (column.type === "number" || column.type === "integer") return column.format ?? "number";
  return column.type === "string" && !isLink(column) ? column.format : undefined;
}

/** The annotator without which a column has no value. */
export function strictTypeOf(column: ValueType): MentionType | undefined {
  const type = mentionTypeOf(column);
  return annotatorOf(type).hint ? undefined : type;
}

/**
 * The mentions in one line, in order and without overlap. None crosses a tab, which parts cells.
 *
 *     findMentions("date", "Departs Wed, 23 Apr 25", {}) // [{ start: 8, end: 22, key: "2025-04-23", … }]
 */
export function findMentions(type: MentionType, text: string, context: Context, above?: () => string): Mention[] {
  return annotator(type).find(plainDigits(text), context, above);
}

/** A mention's value, typed as its column says. Undefined where it would be a guess. */
export function readValue(
  column: ValueType,
  mention: Mention,
  context: Context,
  conventions: Conventions = {},
): TypedValue | undefined {
  if (mention.isPartial) return undefined;
  return annotator(mention.type).read(mention, context, holdingFor({ mention, context }, conventions), column);
}

const BY_LOCALE = ["dayFirst", "yearFirst", "decimalComma", "currency"] as const;
/** Templates that declare no language are mostly English. */
const localeOf = ({ context }: LabelledMention) => context.language || "en";
const formOf = ({ mention }: LabelledMention) => mention.form ?? "";

/** What the values of one column in one template show about how to read each of them. */
export function learnConventions(all: LabelledMention[], column: ValueType = { type: "string" }): Conventions {
  const type = all[0]?.mention.type;
  const samples = all.filter(({ mention }) => mention.type === type && !mention.isPartial);
  const learn = (some: LabelledMention[]) => (some.length && annotatorOf(type).learn?.(some, column)) || {};
  const conventions = learn(samples);
  if (BY_LOCALE.every((name) => conventions[name] === undefined)) return conventions;
  const agrees = (own: Conventions) =>
    BY_LOCALE.every((name) => (own[name] ?? conventions[name]) === conventions[name]);
  const agreeing = (keyOf: (sample: LabelledMention) => string) =>
    [...groupBy(samples, keyOf)].flatMap(([key, group]) => (agrees(learn(group)) ? key : [])).sort();
  return { ...conventions, locales: agreeing(localeOf), forms: agreeing(formOf) };
}

/** What a column's labelled values show: the conventions of their type, or for a text its marks. */
export function learnColumn(
  column: ValueType,
  samples: (Partial<LabelledMention> & { text: string; context: Context })[],
): Conventions {
  if (!strictTypeOf(column)) return learnMarks(samples);
  return learnConventions(
    samples.flatMap(({ mention, ...rest }) => (mention ? { ...rest, mention } : [])),
    column,
  );
}

/** A value's own form and its document's language outrank what was learnt from others. */
function holdingFor(value: LabelledMention, conventions: Conventions): Conventions {
  const { locales, forms, dayFirst, yearFirst, decimalComma, currency, ...anywhere } = conventions;
  const { language } = value.context;
  const isAlike = !locales || !language || locales.some((locale) => isSameLocale(locale, language));
  return isAlike && (forms?.includes(formOf(value)) ?? true) ? conventions : anywhere;
}

/** Whether some reading of the mention equals the label, which may be typed or spelt as on the page. */
export function couldMean(column: ValueType, mention: Mention, context: Context, label: unknown): boolean {
  return annotator(mention.type).couldMean(mention, label, context, column);
}

/** Whether an extracted value is the one that a label states. */
export function sameValue(column: ValueType, value: Scalar, label: unknown): boolean {
  if (label === null || label === undefined) return false;
  const isText = !strictTypeOf(column);
  if (isText && typeof value === "string" && strayMarksOf(value, String(label)).length) return false;
  const type = mentionTypeOf(column);
  if (type && annotator(type).same(value, label)) return true;
  if (typeof value === "object" || typeof label === "object") return false;
  // Punctuation is part of the meaning of a number, a date or an address.
  const [got, wanted] = [String(value), String(label)];
  return (
    got === wanted || (isText && typeof value !== "number" && squeeze(got) !== "" && squeeze(got) === squeeze(wanted))
  );
}
