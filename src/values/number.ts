import { writesDecimalComma } from "../locale/language.ts";
import { LETTER, labelParser, matchAt, scan, strongest } from "../util/text.ts";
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
import type { Annotator, Mention } from "./types.ts";

export interface NumberMention extends Mention {
  low: Numeral;
  /** The upper end of a range. */
  high?: Numeral;
}

const MINUS = /(?<=(?:^|[\t(:=]|[^\d] )[-−])/y;
const IN_CODE = new RegExp(`(?<=[${LETTER}#]|\\d[-/:])`, "y");
const CODE_GOES_ON = /(?!\/(?:5|10|100)(?![\d/]))[-/:]\d/y;

function find(text: string): NumberMention[] {
  return scan(text, NUMERAL_START, ({ index }) => {
    let low = numeralAt(text, index);
    if (!low) return undefined;
    const negative = matchAt(MINUS, text, index) !== null;
    if (negative) low = scaled(low, -1);
    const start = negative ? index - 1 : index;
    const inCode = matchAt(IN_CODE, text, index);

    const next = inCode ? undefined : afterRangeWord(text, start, low.end);
    const high = next === undefined || matchAt(/0\d/y, text, next) ? undefined : numeralAt(text, next);
    const range = high && !matchAt(CODE_GOES_ON, text, high.end) && asRange(low, high);
    if (range) {
      const key = range.map(likely).join("..");
      return { type: "number", start, end: high.end, key, strength: 0.6, low: range[0], high };
    }
    const strength = inCode || matchAt(CODE_GOES_ON, text, low.end) ? 0.25 : 0.9;
    return { type: "number", start, end: low.end, key: String(likely(low)), strength, low };
  });
}

const parseText = labelParser((text) => strongest(find(text)));

function parseLabel(label: unknown): Pick<NumberMention, "low" | "high"> | undefined {
  return typeof label === "number" ? { low: { point: label, scale: 1, end: 0 } } : parseText(label);
}

function overlap(written?: Numeral, label?: Numeral): boolean {
  if (!written || !label) return written === label;
  return allows(written, label.point ?? NaN) || allows(written, label.comma ?? NaN);
}

export const number: Annotator<NumberMention> = {
  isQuantity: true,
  find,
  read({ low, high }, context, conventions, column) {
    if (high) return undefined;
    let value: number | undefined = likely(low);
    if (isAmbiguous(low)) {
      const comma =
        conventions.decimalComma ?? (column.type === "integer" ? undefined : writesDecimalComma(context.language));
      if (comma !== undefined) value = comma ? low.comma : low.point;
      // `1,299` is thousands nearly everywhere, but `1.299` may be either.
      else if (value !== low.point && column.type !== "integer") value = undefined;
    }
    return value === undefined || (column.type === "integer" && !Number.isInteger(value)) ? undefined : { value };
  },
  couldMean(mention, label) {
    const wanted = parseLabel(label);
    return wanted !== undefined && overlap(mention.low, wanted.low) && overlap(mention.high, wanted.high);
  },
  same(value, label) {
    const wanted = parseLabel(label);
    return wanted !== undefined && !wanted.high && typeof value === "number" && allows(wanted.low, value);
  },
  learn: (samples) =>
    learnDecimalComma(
      samples.map(({ mention, label }) => ({
        numeral: mention.low,
        labelled: typeof label === "number" ? label : undefined,
      })),
    ),
};
