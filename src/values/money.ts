import { writesDecimalComma } from "../locale/language.ts";
import { labelParser, strongest, wordSet } from "../util/text.ts";
import { findMoney, type MoneyMention } from "./money-forms.ts";
import { allows, isAmbiguous, learnDecimalComma, likely, type Numeral } from "./numeral.ts";
import type { Annotator, Context, Conventions, MoneyRange } from "./types.ts";

const THREE_DECIMALS = wordSet("KWD BHD OMR JOD TND");

/** Prices rarely have three decimals, so `1.299` is thousands unless the point is known to mark decimals. */
function amountOf(
  numeral: Numeral,
  currency: string | undefined,
  context: Context,
  conventions: Conventions,
): number | undefined {
  if (!isAmbiguous(numeral)) return likely(numeral);
  if (conventions.decimalComma !== undefined) return conventions.decimalComma ? numeral.comma : numeral.point;
  const declared = writesDecimalComma(context.language);
  if (numeral.scale > 1 || THREE_DECIMALS.has(currency ?? "")) return declared ? numeral.comma : numeral.point;
  const pointIsDecimal = currency === "GBP" || (currency === "USD" && declared === false);
  return pointIsDecimal && likely(numeral) === numeral.comma ? undefined : likely(numeral);
}

function rangeOf(mention: MoneyMention, context: Context, conventions: Conventions): MoneyRange | undefined {
  const [min, max] = [mention.low, mention.high ?? mention.low].map((end) =>
    amountOf(end, mention.currency, context, conventions),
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
  const mention = strongest(findMoney(text, {}));
  // A bare `$` in a label says nothing of which dollar is meant.
  return (
    mention && rangeOf({ ...mention, currency: mention.currency === "USD" ? undefined : mention.currency }, {}, {})
  );
});

function parseLabel(label: unknown): Partial<MoneyRange> | undefined {
  if (typeof label === "number") return { min: label, max: label };
  return typeof label === "object" && label !== null ? label : parseText(label);
}

function ends({ min, max }: Partial<MoneyRange>): [number, number] {
  return [Number(min ?? max), Number(max ?? min)];
}

export const money: Annotator<MoneyMention> = {
  jsonTypes: { number: "price", integer: "whole amount", object: "salary or rent", string: "amount as text" },
  noun: "amount",
  fitTrait: "moneyFit",
  readsLines: true,
  isQuantity: true,
  needsUnit: true,
  find: findMoney,
  read(mention, context, conventions, column) {
    const currency = mention.currency && { currency: mention.currency };
    if (column.type === "string") return { value: mention.text, ...currency };
    const range = rangeOf(mention, context, conventions);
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
