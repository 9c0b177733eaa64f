import { writesDecimalComma } from "../locale/language.ts";
import { labelParser, strongest } from "../util/text.ts";
import { currencyOf, hasDecimals, learnCurrency } from "./currency-signs.ts";
import { findMoney, type MoneyMention } from "./money-forms.ts";
import { allows, isAmbiguous, learnDecimalComma, likely, type Numeral, scaled } from "./numeral.ts";
import type { Annotator, Context, Conventions, MoneyRange } from "./types.ts";

/** Prices rarely have three decimals, so `1.299` is thousands unless the point is known to mark decimals. */
function amountOf(
  numeral: Numeral,
  currency: string | undefined,
  context: Context,
  conventions: Conventions,
): number | undefined {
  if (!isAmbiguous(numeral) || (numeral.scale === 1 && hasDecimals(currency, 0))) return likely(numeral);
  if (conventions.decimalComma !== undefined) return conventions.decimalComma ? numeral.comma : numeral.point;
  const declared = writesDecimalComma(context.language);
  if (numeral.scale > 1 || hasDecimals(currency, 3)) return declared ? numeral.comma : numeral.point;
  const pointIsDecimal = currency === "GBP" || (currency === "USD" && declared === false);
  return pointIsDecimal && likely(numeral) === numeral.comma ? undefined : likely(numeral);
}

function rangeOf(mention: MoneyMention, context: Context, conventions: Conventions): MoneyRange | undefined {
  const currency = currencyOf(mention.codes, context, conventions);
  const low = mention.isLooselyNegative && conventions.isUnsigned ? scaled(mention.low, -1) : mention.low;
  const [min, max] = [low, mention.high ?? low].map((end) => amountOf(end, currency, context, conventions));
  if (min === undefined || max === undefined) return undefined;
  return {
    min: mention.bound === "max" ? null : min,
    max: mention.bound === "min" ? null : max,
    currency: currency ?? null,
    period: mention.period ?? null,
  };
}

const parseText = labelParser((text) => {
  const mention = strongest(findMoney(text, {}));
  // A bare `$` in a label says nothing of which dollar is meant.
  const range = mention && rangeOf(mention, {}, {});
  return range && mention.codes?.length !== 1 && range.currency === "USD" ? { ...range, currency: null } : range;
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
    const code = currencyOf(mention.codes, context, conventions);
    const currency = code && { currency: code };
    if (column.type === "string") return { value: mention.text, ...currency };
    const range = rangeOf(mention, context, conventions);
    if (!range) return undefined;
    if (column.type === "money-range") return { value: range, ...currency };
    const [value] = ends(range);
    return mention.high || (column.type === "integer" && !Number.isInteger(value)) ? undefined : { value, ...currency };
  },
  couldMean({ low, high = low, isLooselyNegative }, label) {
    const [min, max] = ends(parseLabel(label) ?? {});
    return (allows(low, min) && allows(high, max)) || (isLooselyNegative === true && min === max && allows(low, -min));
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
  learn(samples) {
    const labelled = samples.map(({ mention, context, label }) => ({
      ...mention,
      context,
      wanted: parseLabel(label) ?? {},
    }));
    const isUnsigned = labelled.some(({ isLooselyNegative, wanted }) => isLooselyNegative && ends(wanted)[0] > 0);
    return {
      ...learnDecimalComma(labelled.map(({ low, wanted }) => ({ numeral: low, labelled: ends(wanted)[0] }))),
      ...learnCurrency(labelled.map(({ codes, context, wanted }) => ({ codes, context, labelled: wanted.currency }))),
      ...(isUnsigned && { isUnsigned }),
    };
  },
};
