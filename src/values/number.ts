import { writesDecimalComma } from "../locale/language.ts";
import { anyOf } from "../locale/words.ts";
import { LETTER, labelParser, matchAt, SPACED_LETTER, strongest, WORD_END } from "../util/text.ts";
import { inUnit, type Measure, measureAt } from "./measure.ts";
import {
  afterRangeWord,
  allows,
  asRange,
  exactly,
  isAmbiguous,
  learnDecimalComma,
  likely,
  type Numeral,
  numeralAt,
  scaled,
  scanNumerals,
} from "./numeral.ts";
import type { Annotator, Context, Conventions, LabelledMention, Mention } from "./types.ts";
import { dimensionOf, unitNamedBy } from "./units.ts";

export interface NumberMention extends Mention {
  low: Numeral;
  /** The upper end of a range. */
  high?: Numeral;
  measure?: Measure;
  /** A word follows that is no known unit. */
  isBeforeWord?: boolean;
}

const MINUS = /(?<=(?:^|[\t(:=]|[^\d] )[-−]|(?:^|\t|: )–)/y;
const IN_CODE = new RegExp(`(?<=[${LETTER}#]|\\d[-/:])`, "y");
/** `PT2H8M` holds neither 2 nor 8 million. */
const IN_ISO_DURATION = /(?<=\bP(?:\d{1,4}[YMWD]){0,3}T(?:\d{1,4}[HM]){0,2})[\d.]+[HMS]/y;
const CODE_GOES_ON = /(?!\/(?:5|10|100)(?![\d/]))[-/:]\d/y;
const UNREAD_FACTOR = new RegExp(
  `(?<=\\.\\d+)e[-+]?\\d|[²³⁴]| ?[a-z]{1,8}illion|[ -]?${anyOf("grammar", "multiples")}${WORD_END}`,
  "iy",
);
const WORD_FOLLOWS = new RegExp(` ?[${SPACED_LETTER}\\u0e00-\\u0e7f\\u3040-\\ud7ff]|:\\d`, "y");

function find(text: string, { language }: Context): NumberMention[] {
  return scanNumerals(text, (index): NumberMention | undefined => {
    let low = numeralAt(text, index, language);
    if (!low || matchAt(IN_ISO_DURATION, text, index)) return undefined;
    const negative = matchAt(MINUS, text, index) !== null;
    if (negative) low = scaled(low, -1);
    const start = negative ? index - 1 : index;
    const inCode = matchAt(IN_CODE, text, index);

    const next = inCode ? undefined : afterRangeWord(text, start, low.end);
    const high = next === undefined || matchAt(/0\d/y, text, next) ? undefined : numeralAt(text, next, language);
    const range = high && !matchAt(CODE_GOES_ON, text, high.end) && asRange(low, high);
    if (range) {
      const key = range.map(likely).join("..");
      return { type: "number", start, end: high.end, key, strength: 0.6, low: range[0], high };
    }
    const measure = measureAt(text, low, language);
    const sum = isSum({ low, measure }) ? measure : undefined;
    return {
      type: "number",
      start,
      end: (sum ?? low).end,
      key: sum ? sum.parts.map(({ numeral }) => likely(numeral)).join("+") : String(likely(low)),
      strength: inCode || matchAt(CODE_GOES_ON, text, low.end) ? 0.25 : 0.9,
      isPartial: low.isDoubtful || matchAt(UNREAD_FACTOR, text, low.end) !== null,
      low,
      measure,
      isBeforeWord: !measure && matchAt(WORD_FOLLOWS, text, low.end) !== null,
    };
  });
}

type Written = Pick<NumberMention, "low" | "high" | "measure">;

const parseText = labelParser((text) => strongest(find(text, {})));
const parseLabel = (label: unknown): Written | undefined =>
  typeof label === "number" ? { low: exactly(label) } : parseText(label);
const isSum = ({ measure }: Written) => (measure?.parts.length ?? 1) > 1;

function overlap(written?: Numeral, label?: Numeral): boolean {
  if (!written || !label) return written === label;
  return allows(written, label.point ?? NaN) || allows(written, label.comma ?? NaN);
}

/** The units in which a measure comes to a number, its own first. */
function unitsGiving(measure: Measure | undefined, wanted: Numeral, counts = (_unit: string) => true): string[] {
  const own = measure?.parts.at(-1)?.units ?? [];
  const all = [...own, ...own.flatMap((unit) => Object.keys(dimensionOf(unit)))];
  const gives = (unit: string, mark: "point" | "comma") =>
    allows(wanted, inUnit(measure!, unit, (numeral) => numeral[mark]) ?? NaN);
  return all.filter((unit) => counts(unit) && (gives(unit, "point") || gives(unit, "comma")));
}

/** The unit in which each sample comes to its label. */
function learnUnit(samples: LabelledMention<NumberMention>[]): string | undefined {
  const fitting = samples.flatMap(({ mention, label }) => {
    const wanted = parseLabel(label);
    return wanted && !mention.high ? [isSum(wanted) ? [] : unitsGiving(mention.measure, wanted.low)] : [];
  });
  return fitting[0]?.find((unit) => fitting.every((units) => units.includes(unit)));
}

/** What a numeral comes to by the column's decimal mark, or else by the language's. */
export function amountOf(
  numeral: Numeral,
  { language }: Context,
  { decimalComma }: Conventions,
  isInteger = false,
): number | undefined {
  if (!isAmbiguous(numeral)) return likely(numeral);
  const comma = decimalComma ?? (isInteger && numeral.scale === 1 ? undefined : writesDecimalComma(language));
  if (comma !== undefined) return comma ? numeral.comma : numeral.point;
  // `1,299` is thousands nearly everywhere, but `1.299` may be either.
  return isInteger || likely(numeral) === numeral.point ? likely(numeral) : undefined;
}

export const number: Annotator<NumberMention> = {
  isQuantity: true,
  find,
  read(mention, context, conventions, column) {
    const { low, high, measure, isBeforeWord } = mention;
    const isInteger = column.type === "integer";
    const unit = conventions.unit ?? (measure && unitNamedBy(column));
    if (high || (unit ? isBeforeWord : isSum(mention))) return undefined;
    const read = (numeral: Numeral) => amountOf(numeral, context, conventions, isInteger);
    const value = unit && measure ? inUnit(measure, unit, read) : read(low);
    return value === undefined || (isInteger && !Number.isInteger(value)) ? undefined : { value };
  },
  couldMean(mention, label, _context, column) {
    const wanted = parseLabel(label);
    if (!wanted) return false;
    if (isSum(wanted)) return mention.key === parseText(label)!.key;
    if (!isSum(mention) && overlap(mention.low, wanted.low) && overlap(mention.high, wanted.high)) return true;
    // Any small number is some measure in some unit, so a label is converted only where that is likely.
    const isLikely = (unit: string) => isSum(mention) || unit === "minute" || unit === unitNamedBy(column);
    return unitsGiving(mention.measure, wanted.low, isLikely).length > 0;
  },
  same(value, label) {
    const wanted = parseLabel(label);
    if (!wanted || wanted.high || typeof value !== "number") return false;
    return isSum(wanted) ? unitsGiving(wanted.measure, exactly(value)).length > 0 : allows(wanted.low, value);
  },
  learn(samples) {
    const unit = learnUnit(samples);
    const numerals = samples.map(({ mention, label }) => ({
      numeral: mention.low,
      labelled: typeof label === "number" ? label : undefined,
    }));
    return { ...learnDecimalComma(numerals), ...(unit && { unit }) };
  },
};
