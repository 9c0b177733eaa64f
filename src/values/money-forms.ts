import { PERIODS } from "../locale/table.ts";
import { anyOf, keysFor } from "../locale/words.ts";
import { fold, LETTER, matchAt, scan } from "../util/text.ts";
import { CURRENCY, CURRENCY_CODES, currencyOf } from "./currency.ts";
import { afterRangeWord, asRange, likely, NUMERAL_START, type Numeral, numeralAt, scaled } from "./numeral.ts";
import type { Context, Mention } from "./types.ts";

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

const RATES = PERIODS.map((period) => ({ period, units: keysFor("rate", period), adverbs: keysFor("every", period) }));

const SIGN_BEFORE = new RegExp(`(?<=((?:([A-Z]{3}) ?(?=\\$))?(${CURRENCY})(?:(?<=[a-z])\\.)? ?(-?)))`, "y");
const SIGN_AHEAD = new RegExp(`(?:[A-Z]{3} ?(?=\\$))?(?:${CURRENCY})\\.? ?`, "y");
const SIGN_AFTER = new RegExp(`(?:\\.(?<=Mio\\.)| de| d')? ?(${CURRENCY})`, "y");
const CODE_AFTER = / ?([A-Z]{3})\b/y;
const CENTS_AFTER_SIGN = /(?<=\d€)\d\d(?![.,]?\d)/y;
const BEFORE_NEXT_NUMBER = /\d{1,3}(?= [1-9]\d\d(?![.,]\d| 000))/y;
const NO_CENTS = /[.,:][-–]{1,2}(?!\d)/y;
const MINUS = /(?<=(?:^|[\t(]|: )[-−])/y;
const NOT_ALONE = new RegExp(`(?<=[${LETTER}#]|\\d[-/:])`, "y");
const NO_AMOUNT = new RegExp(` ?%|[-/:]\\d|[${LETTER}]`, "y");
const PER = `(?:/ ?)?${anyOf("rate", "per")} |/ ?`;
const PERIOD = new RegExp(
  `(?: ${anyOf("rate", "gross")})? ?(${PER})?(p[./][a-z]\\b|[${LETTER}]{1,10})(?![${LETTER}\\d²])`,
  "iy",
);
const BOUND = new RegExp(`(?<=(?<![${LETTER}])((?:(${anyOf("range", "from")})|${anyOf("range", "upTo")}):? ))`, "iy");

function amountAt(text: string, position: number, floor: number): Amount | undefined {
  const lead = matchAt(SIGN_BEFORE, text, position);
  const before = lead && position - lead[1]!.length >= floor ? lead : undefined;
  // Those who write `$` or `£` in front do not group with spaces: `$5 100 sold` is five dollars.
  const first = before && /^[$£]$/.test(before[1]!) ? matchAt(BEFORE_NEXT_NUMBER, text, position) : null;
  let numeral = numeralAt(first ? text.slice(0, position + first[0].length) : text, position, true);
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
  if (!after || signLeadsNext(text, after, numeral)) {
    const plain = numeral.scale === 1 ? numeral : (numeralAt(text, position) ?? numeral);
    return { start: position, end: plain === numeral ? end : plain.end, numeral: plain };
  }
  end += after[0].length;
  const cents = matchAt(CENTS_AFTER_SIGN, text, end)?.[0];
  if (cents) {
    const value = Number(`${Math.trunc(likely(numeral))}.${cents}`);
    numeral = { ...numeral, point: value, comma: value };
  }
  return { start: position, end: end + (cents?.length ?? 0), numeral, sign: after[1] };
}

/** In `2 $30` and `3 EUR 45.00` the sign belongs to the amount after it; in `12 € 15 €` it does not. */
function signLeadsNext(text: string, sign: RegExpExecArray, numeral: Numeral): boolean {
  const afterSign = sign.index + sign[0].length;
  const gap = sign[0].startsWith(" ") ? matchAt(/(?:\.? )?(?=\d)/y, text, afterSign) : null;
  const next = gap && numeralAt(text, afterSign + gap[0].length, true);
  if (!next) return false;
  if (gap[0] === "" || /[$£]/.test(sign[0])) return true;
  const nextHasSeparator = /[.,]/.test(text.slice(afterSign + gap[0].length, next.end));
  return numeral.point === numeral.comma && nextHasSeparator && !matchAt(SIGN_AFTER, text, next.end);
}

function periodAt(text: string, position: number): { period: string; end: number } | undefined {
  const match = matchAt(PERIOD, text, position);
  if (!match) return undefined;
  const word = fold(match[2]!);
  const whole = fold((match[1] ?? "") + match[2]);
  const found = RATES.find(({ units, adverbs }) => (match[1] && units.has(word)) || adverbs.has(whole));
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

export function findMoney(text: string, context: Context): MoneyMention[] {
  return scan(text, NUMERAL_START, ({ index }, floor) => mentionAt(text, index, floor, context));
}
