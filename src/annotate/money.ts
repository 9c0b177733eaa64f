import type { MoneyRange } from "../types.ts";
import { CURRENCY, CURRENCY_CODES, currencyOf } from "./currency.ts";
import { writesDecimalComma } from "./language.ts";
import {
  afterRangeWord,
  allows,
  asRange,
  isAmbiguous,
  learnDecimalComma,
  likely,
  NUMERAL_START,
  type Numeral,
  numeralAt,
  scaled,
} from "./numeral.ts";
import { fold, LETTER, labelParser, matchAt, scan, strongest, wordSet } from "./text.ts";
import type { Annotator, Context, Habits, Mention } from "./types.ts";

export interface MoneyMention extends Mention {
  text: string;
  low: Numeral;
  /** The upper end of a range. */
  high?: Numeral;
  /** Set where a single amount is only one end: `from £20` is a `min`. */
  bound?: "min" | "max";
  currency?: string;
  period?: string;
}

interface Amount {
  start: number;
  end: number;
  numeral: Numeral;
  sign?: string;
}

/** For each period: words that follow "per" or a slash, then words that stand alone. */
const PERIODS = Object.entries({
  hour: ["h hr hour hora heure ora stunde std timme tim time uur", "hourly ph p/h"],
  day: ["d day dia jour giorno tag dag", "daily pd p/d"],
  night: ["night noite noche nuit notte nacht natt nat", "nightly"],
  week: ["w wk week semana semaine settimana woche vecka uge uke", "weekly pw p/w p.w pppw semanal"],
  month: [
    "mo mth month mes mois mese monat manad man maned md mnd maand",
    "monthly pcm pm p/m p.m mensal mensais mensual mensuales mensili monatlich mtl",
  ],
  year: [
    "y yr year annum ano an anno jahr ar jaar",
    "yearly annual annually pa p/a p.a anual anuais anuales annuel annui jahrlich",
  ],
}).map(([period, [units, adverbs]]) => ({ period, units: wordSet(units!), adverbs: wordSet(adverbs!) }));
const THREE_DECIMALS = wordSet("KWD BHD OMR JOD TND");

const SIGN_BEFORE = new RegExp(`(?<=((?:([A-Z]{3}) ?(?=\\$))?(${CURRENCY})(?:(?<=[a-z])\\.)? ?(-?)))`, "y");
const SIGN_AHEAD = new RegExp(`(?:[A-Z]{3} ?(?=\\$))?(?:${CURRENCY})\\.? ?`, "y");
const SIGN_AFTER = new RegExp(`(?:\\.(?<=Mio\\.)| de| d')? ?(${CURRENCY})`, "y");
const CODE_AFTER = / ?([A-Z]{3})\b/y;
const CENTS_AFTER_SIGN = /(?<=\d€)\d\d(?![.,]?\d)/y;
const NO_CENTS = /[.,:][-–]{1,2}(?!\d)/y;
const MINUS = /(?<=(?:^|[\t(]|: )[-−])/y;
const NOT_ALONE = new RegExp(`(?<=[${LETTER}#]|\\d[-/:])`, "y");
const NO_AMOUNT = new RegExp(` ?%|[-/:]\\d|[${LETTER}]`, "y");
const PER = "(?:per(?: calendar)?|an?|por|ao|al|par|pro|im|i|om|each|/ ?pr\\.?|pr\\.?) |/ ?";
const PERIOD = new RegExp(
  `(?: (?:gross|net|brut|brutto|netto|brutos?))? ?(${PER})?(p[./][a-z]\\b|[${LETTER}]{1,10})(?![${LETTER}\\d²])`,
  "iy",
);
const FROM =
  "from|starting at|starting from|starts at|a partir de|à partir de|a partire da|desde|ab|dès|från|fra|vanaf";
const UP_TO = "up to|upto|até|hasta|bis zu|bis|jusqu['’]à|fino a|upp till|op til|opptil|tot";
const BOUND = new RegExp(`(?<=(?<![${LETTER}])((?:(${FROM})|${UP_TO}):? ))`, "iy");

function amountAt(text: string, position: number, floor: number): Amount | undefined {
  const lead = matchAt(SIGN_BEFORE, text, position);
  const before = lead && position - lead[1]!.length >= floor ? lead : undefined;
  let numeral = numeralAt(text, position, true);
  if (!numeral) return undefined;
  let end = numeral.end + (matchAt(NO_CENTS, text, numeral.end)?.[0].length ?? 0);
  if (before) {
    const code = CURRENCY_CODES.has(before[2] ?? "") ? before[2] : undefined;
    const start = code || !before[2] ? position - before[1]!.length : text.lastIndexOf("$", position);
    const after = matchAt(CODE_AFTER, text, end);
    const named = after && !CURRENCY_CODES.has(before[3]!) && CURRENCY_CODES.has(after[1]!) ? after : undefined;
    if (before[4]) numeral = scaled(numeral, -1);
    return { start, end: end + (named?.[0].length ?? 0), numeral, sign: named?.[1] ?? code ?? before[3] };
  }
  const after = matchAt(SIGN_AFTER, text, end);
  // In `2 $30` the sign belongs to the next amount.
  if (!after || belongsToNext(text, end + after[0].length, after[0], text.slice(position, end))) {
    const plain = numeral.scale === 1 ? numeral : (numeralAt(text, position) ?? numeral);
    return { start: position, end: plain === numeral ? end : plain.end, numeral: plain };
  }
  end += after[0].length;
  const cents = matchAt(CENTS_AFTER_SIGN, text, end)?.[0];
  if (cents) numeral = { point: Number(`${likely(numeral)}.${cents}`), scale: 1, end };
  if (cents) numeral.comma = numeral.point;
  return { start: position, end: end + (cents?.length ?? 0), numeral, sign: after[1] };
}

function belongsToNext(text: string, afterSign: number, sign: string, written: string): boolean {
  if (!sign.startsWith(" ")) return false;
  if (matchAt(/\d/y, text, afterSign)) return true;
  const next = matchAt(/\.? (?=\d)/y, text, afterSign);
  const numeral = next && numeralAt(text, afterSign + next[0].length, true);
  if (!numeral || matchAt(SIGN_AFTER, text, numeral.end)?.[1] === undefined) {
    return (
      Boolean(numeral) &&
      (/[$£]/.test(sign) || (/^\d+$/.test(written) && /[.,]/.test(text.slice(afterSign + 1, numeral!.end))))
    );
  }
  return /[$£]/.test(sign) && /^\d+$/.test(written);
}

function periodAt(text: string, position: number): { period: string; end: number } | undefined {
  const match = matchAt(PERIOD, text, position);
  if (!match) return undefined;
  const word = fold(match[2]!);
  const whole = fold((match[1] ?? "") + match[2]);
  const found = PERIODS.find(({ units, adverbs }) => (match[1] && units.has(word)) || adverbs.has(whole));
  return found && { period: found.period, end: position + match[0].length };
}

function upperEnd(text: string, first: Amount, end: number): { last: Amount; range: [Numeral, Numeral] } | undefined {
  const next = afterRangeWord(text, first.start, end);
  if (next === undefined) return undefined;
  const last = amountAt(text, next + (matchAt(SIGN_AHEAD, text, next)?.[0].length ?? 0), next);
  if (!last || (!last.sign && matchAt(NO_AMOUNT, text, last.end) && !periodAt(text, last.end))) return undefined;
  // `Room 2 - $300` is no range: a sign in front is written on the first amount too.
  if (!first.sign && last.sign && !matchAt(/\d/y, text, last.start)) return undefined;
  const range = asRange(first.numeral, last.numeral);
  const spaced = text[end] === " " && Boolean(first.sign) !== Boolean(last.sign);
  return range && !(spaced && likely(range[1]) > 20 * likely(range[0])) ? { last, range } : undefined;
}

function mentionAt(text: string, position: number, floor: number, context: Context): MoneyMention | undefined {
  const first = amountAt(text, position, floor);
  if (!first || (first.start === position && !first.sign && matchAt(NOT_ALONE, text, position))) return undefined;
  let { start, end, sign, numeral: low } = first;
  let period = periodAt(text, end);
  const upper = upperEnd(text, first, period?.end ?? end);
  end = period?.end ?? end;
  if (upper) {
    const lastPeriod = periodAt(text, upper.last.end);
    if (!period || !lastPeriod || period.period === lastPeriod.period) {
      [low] = upper.range;
      period = lastPeriod ?? period;
      end = lastPeriod?.end ?? upper.last.end;
      sign = !sign || CURRENCY_CODES.has(upper.last.sign ?? "") ? upper.last.sign : sign;
    }
  }
  const high = upper && end >= upper.last.end && likely(upper.range[1]) !== likely(low) ? upper.range[1] : undefined;
  if (!sign && !period && matchAt(NO_AMOUNT, text, end)) return undefined;

  let bound: MoneyMention["bound"];
  const word = high || !sign ? null : matchAt(BOUND, text, start);
  if (word && start - word[1]!.length >= floor) {
    bound = word[2] ? "min" : "max";
    start -= word[1]!.length;
  } else if (!high && sign && text[end] === "+") {
    bound = "min";
    end++;
  } else if (!high && start > floor && matchAt(MINUS, text, start)) {
    low = scaled(low, -1);
    start--;
  }
  const written = text.slice(start, end);
  const shaped = /[.,]\d\d$|\d[.,]\d{3}|[.,:][-–]/.test(written) || low.scale > 1;
  const strength = sign ? 0.95 : period ? 0.45 : shaped ? 0.4 : 0.15;
  const key = high ? `${likely(low)}..${likely(high)}` : String(likely(low));
  const currency = sign && currencyOf(sign, context.language);
  return {
    type: "money",
    start,
    end,
    key,
    strength,
    text: written,
    low,
    high,
    bound,
    currency,
    period: period?.period,
  };
}

function find(text: string, context: Context): MoneyMention[] {
  return scan(text, NUMERAL_START, ({ index }, floor) => mentionAt(text, index, floor, context));
}

/** Prices rarely have three decimals, so `1.299` is thousands unless the point is known to mark decimals. */
function amountOf(
  numeral: Numeral,
  currency: string | undefined,
  context: Context,
  habits: Habits,
): number | undefined {
  if (!isAmbiguous(numeral)) return likely(numeral);
  if (habits.decimalComma !== undefined) return habits.decimalComma ? numeral.comma : numeral.point;
  const declared = writesDecimalComma(context.language);
  if (numeral.scale > 1 || THREE_DECIMALS.has(currency ?? "")) return declared ? numeral.comma : numeral.point;
  const pointIsDecimal = currency === "GBP" || (currency === "USD" && declared === false);
  return pointIsDecimal && likely(numeral) === numeral.comma ? undefined : likely(numeral);
}

function rangeOf(mention: MoneyMention, context: Context, habits: Habits): MoneyRange | undefined {
  const [min, max] = [mention.low, mention.high ?? mention.low].map((end) =>
    amountOf(end, mention.currency, context, habits),
  );
  if (min === undefined || max === undefined) return undefined;
  return {
    min: mention.bound === "max" ? null : min,
    max: mention.bound === "min" ? null : max,
    currency: mention.currency ?? null,
    period: mention.period ?? null,
  };
}

const parseText = labelParser((text) => {
  const mention = strongest(find(text, {}));
  // A bare `$` in a label says nothing of which dollar is meant.
  return mention && { ...rangeOf({ ...mention, currency: undefined }, {}, {}) };
});

function parseLabel(label: unknown): Partial<MoneyRange> | undefined {
  if (typeof label === "number") return { min: label, max: label };
  return typeof label === "object" && label !== null ? label : parseText(label);
}

function ends({ min, max }: Partial<MoneyRange>): [number, number] {
  return [Number(min ?? max), Number(max ?? min)];
}

export const money: Annotator<MoneyMention> = {
  find,
  read(mention, context, habits, column) {
    const currency = mention.currency && { currency: mention.currency };
    if (column.type === "string") return { value: mention.text, ...currency };
    const range = rangeOf(mention, context, habits);
    if (!range) return undefined;
    if (column.type === "money-range") return { value: range, ...currency };
    const [value] = ends(range);
    return mention.high || (column.type === "integer" && !Number.isInteger(value)) ? undefined : { value, ...currency };
  },
  couldMean({ low, high = low }, label) {
    const [min, max] = ends(parseLabel(label) ?? {});
    return allows(low, min) && allows(high, max);
  },
  same(value, label) {
    const [got, wanted] = [parseLabel(value), parseLabel(label)];
    if (!got || !wanted) return false;
    const [[min, max], [wantedMin, wantedMax]] = [ends(got), ends(wanted)];
    if (min !== wantedMin || max !== wantedMax) return false;
    if (typeof value !== "object" || typeof label === "number") return true;
    const stated = (part: keyof MoneyRange) => (typeof label === "object" ? part in wanted : wanted[part] != null);
    return (["min", "max", "currency", "period"] as const).every((part) => !stated(part) || got[part] === wanted[part]);
  },
  learn: (samples) =>
    learnDecimalComma(
      samples.map(({ mention, label }) => ({ numeral: mention.low, labelled: ends(parseLabel(label) ?? {})[0] })),
    ),
};
