// What stands around an amount: a range, a bound, a period or a minus.
import { Lexicon, sensesOf } from "../locale/lexicon.ts";
import { PERIODS } from "../locale/table.ts";
import { anyOf } from "../locale/words.ts";
import { LETTER, matchAt, WORD_START } from "../util/text.ts";
import { type Amount, amountAt } from "./amount.ts";
import { afterRangeWord, asRange, likely, type Numeral, scaled, scanNumerals } from "./numeral.ts";
import type { Context, Mention } from "./types.ts";

export interface MoneyMention extends Mention {
  text: string;
  low: Numeral;
  /** The upper end of a range. */
  high?: Numeral;
  /** Set where a single amount is only one end: `from £20` is a `min`. */
  bound?: "min" | "max";
  /** The currencies that its sign can stand for. */
  codes?: string[];
  period?: string;
  /** Negative by its brackets or a loose dash, which some templates use as mere punctuation. */
  isLooselyNegative?: boolean;
}

const isPeriod = ({ value }: { value: string }) => (PERIODS as readonly string[]).includes(value);
const RATES = new Lexicon(() => sensesOf("rate").filter(isPeriod), 1);
const SPANS = new Lexicon(() => sensesOf("units").filter((sense) => isPeriod(sense) && sense.word !== "m"), 4);
const OR = new RegExp(` ${anyOf("range", "or")} `, "iy");
const ADVERBS = new Lexicon(() => sensesOf("every"));
const BEFORE_PERIOD = new RegExp(
  `(?: ${anyOf("rate", "gross")})?\\.?(?<![\\d€$£]\\.) ?((?:/ ?)?${anyOf("rate", "per")} |/ ?)?`,
  "iy",
);

const MINUS = /(?<=(?:^|[\t(]|: )[-−–▲△])/y;
const MINUS_BEFORE_SIGN = /(?<=[^\d] [-−])/y;
const LOOSE_MINUS = /(?<=(?:^|\t|: )([-−–] |(?:[$£€] ?)?\())/y;
const MINUS_AFTER = /(?<=[.,]\d\d\D{0,4})[-−](?=\t|$)/y;
const AND_MORE = /\+|[~〜](?= |\t|$)/y;
const NOT_ALONE = new RegExp(`(?<=[${LETTER}#]|\\d[-/:])`, "y");
const NO_AMOUNT = new RegExp(` ?%|[-/:]\\d|[${LETTER}]`, "y");
const BEFORE_DIGITS = /[^\d\t]{0,8}?(?=\.?\d)/y;
const BOUND = new RegExp(`(?<=${WORD_START}((?:(${anyOf("range", "from")})|${anyOf("range", "upTo")}):? ))`, "iy");

function periodAt(text: string, position: number, { language }: Context): { period: string; end: number } | undefined {
  const [gap, per] = matchAt(BEFORE_PERIOD, text, position) ?? [""];
  const start = position + gap.length;
  const term = per
    ? (RATES.at(text, start, language) ?? SPANS.at(text, start, language))
    : ADVERBS.at(text, start, language);
  return term && !matchAt(/[\d²]/y, text, term.end) ? { period: term.value, end: term.end } : undefined;
}

function upperEnd(
  text: string,
  first: Amount,
  end: number,
  context: Context,
): { last: Amount; range: [Numeral, Numeral] } | undefined {
  const next = afterRangeWord(text, first.start, end);
  const lead = next === undefined ? null : matchAt(BEFORE_DIGITS, text, next);
  const last = lead && amountAt(text, lead.index + lead[0].length, lead.index, context);
  if (!last || last.start !== next) return undefined;
  if (!last.sign && matchAt(NO_AMOUNT, text, last.end) && !periodAt(text, last.end, context)) return undefined;
  // `Room 2 - $300` is no range: a sign in front is written on the first amount too.
  if (!first.sign && lead[0]) return undefined;
  const range = asRange(first.numeral, last.numeral);
  // `£25 a month or £300` are two ways to pay.
  if (range && likely(range[1]) >= 2 * likely(range[0]) && matchAt(OR, text, end)) return undefined;
  const spaced = text[end] === " " && Boolean(first.sign) !== Boolean(last.sign);
  return range && !(spaced && likely(range[1]) > 20 * likely(range[0])) ? { last, range } : undefined;
}

/** The span with its minus, in any of the ways that statements write one: `-$5`, `- $5`, `($5)`, `$5.00-`. */
function negation(text: string, { start, end, sign }: Amount, floor: number) {
  if (start > floor && (matchAt(MINUS, text, start) || (sign && matchAt(MINUS_BEFORE_SIGN, text, start))))
    return { start: start - 1, end };
  if (matchAt(MINUS_AFTER, text, end)) return { start, end: end + 1 };
  const mark = (sign || matchAt(/(?<=[.,]\d\d)/y, text, end)) && matchAt(LOOSE_MINUS, text, start)?.[1];
  if (!mark || start - mark.length < floor || !matchAt(mark.endsWith("(") ? /\)(?:\t|$)/y : /\t|$/y, text, end))
    return undefined;
  return { start: start - mark.length, end: end + Number(mark.endsWith("(")), isLoose: true };
}

function mentionAt(text: string, position: number, floor: number, context: Context): MoneyMention | undefined {
  const first = amountAt(text, position, floor, context);
  if (!first || (!first.sign && matchAt(NOT_ALONE, text, position))) return undefined;
  let { start, end, sign, isPartial, numeral: low } = first;
  let period = periodAt(text, end, context);
  const upper = upperEnd(text, first, period?.end ?? end, context);
  if (period) [end, isPartial] = [period.end, false];
  if (upper) {
    const lastPeriod = periodAt(text, upper.last.end, context);
    if (!period || !lastPeriod || period.period === lastPeriod.period) {
      [low] = upper.range;
      period = lastPeriod ?? period;
      end = lastPeriod?.end ?? upper.last.end;
      sign = !sign || upper.last.sign?.isCode ? upper.last.sign : sign;
      isPartial = !lastPeriod && upper.last.isPartial;
    }
  }
  const high = upper && end >= upper.last.end && likely(upper.range[1]) !== likely(low) ? upper.range[1] : undefined;
  if (!sign && !period && matchAt(NO_AMOUNT, text, end)) return undefined;

  let bound: MoneyMention["bound"];
  const word = high || !sign ? null : matchAt(BOUND, text, start);
  const negative = high || word ? undefined : negation(text, { ...first, end }, floor);
  if (word && start - word[1]!.length >= floor) {
    bound = word[2] ? "min" : "max";
    start -= word[1]!.length;
  } else if (!high && sign && matchAt(AND_MORE, text, end)) {
    bound = "min";
    end++;
  } else if (negative) [start, end, low] = [negative.start, negative.end, scaled(low, -1)];
  const written = text.slice(start, end);
  const shaped = /[.,]\d\d$|\d[.,]\d{3}|[.,:][-–]/.test(written) || low.scale > 1;
  const isOneLetter = /^[\d.]+[cp]$/.test(written);
  // East Asian pay names its period first: `時給1,200円`.
  const lead = !period && text[start - 1]! >= "\u3000" ? ADVERBS.before(text, start) : undefined;
  return {
    type: "money",
    start,
    end,
    key: high ? `${likely(low)}..${likely(high)}` : String(likely(low)),
    strength: sign && !isOneLetter ? 0.95 : sign || period ? 0.45 : shaped ? 0.4 : 0.15,
    isPartial,
    form: sign ? (sign.start < position ? "before" : "after") : undefined,
    core: high || period || bound ? undefined : position,
    text: written,
    low,
    high,
    bound,
    codes: sign?.codes,
    period: period?.period ?? lead?.value,
    isLooselyNegative: negative?.isLoose,
  };
}

export function findMoney(text: string, context: Context): MoneyMention[] {
  return scanNumerals(text, (index, floor) => mentionAt(text, index, floor, context));
}
