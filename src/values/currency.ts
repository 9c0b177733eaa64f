import { labelParser, matchAt, SPACED_LETTER, scan } from "../util/text.ts";
import { currencyOf, learnCurrency, signAt } from "./currency-signs.ts";
import type { Annotator, Context, Mention } from "./types.ts";

export interface CurrencyMention extends Mention {
  codes: string[];
}

const START = new RegExp(`[${SPACED_LETTER}]+|[^\\d\\s]`, "g");
const AMOUNT_AHEAD = /\.? ?-?\d/y;
const AMOUNT_BEHIND = /(?<=[\d-] ?)/y;

function find(text: string, context: Context): CurrencyMention[] {
  const all = scan(text, START, ({ index }) => {
    const sign = signAt(text, index, context);
    if (!sign) return undefined;
    const { start, end, codes } = sign;
    const isBesideAmount = matchAt(AMOUNT_AHEAD, text, end) ?? matchAt(AMOUNT_BEHIND, text, start);
    const strength = isBesideAmount ? 0.95 : sign.isCode ? 0.8 : 0.4;
    return { type: "currency", start, end, key: codes.join(), strength, codes };
  });
  // In `$20 CAD` and `CAD $20` the code says what the sign means.
  for (const [at, mention] of all.entries()) {
    const isJoined = (other: CurrencyMention) =>
      /^ ?[\d.,]* ?$/.test(text.slice(Math.min(mention.end, other.end), Math.max(mention.start, other.start)));
    const code = [all[at + 1], all[at - 1]].find(
      (other) => other && mention.codes.includes(other.key) && isJoined(other),
    );
    if (code) Object.assign(mention, { key: code.key, codes: code.codes });
  }
  return all;
}

const parseLabel = labelParser((text) =>
  /^[A-Z]{3}$/i.test(text) ? [text.toUpperCase()] : (find(text, {})[0]?.codes ?? []),
);

export const currency: Annotator<CurrencyMention> = {
  readsLines: true,
  isCompound: true,
  find,
  read({ codes }, context, conventions) {
    const value = currencyOf(codes, context, conventions);
    return value === undefined ? undefined : { value };
  },
  couldMean: ({ codes }, label) => parseLabel(label).some((code) => codes.includes(code)),
  same: (value, label) => parseLabel(label).includes(String(value)),
  learn: (samples) =>
    learnCurrency(
      samples.map(({ mention: { codes }, context, label }) => ({ codes, context, labelled: parseLabel(label).join() })),
    ),
};
