import { CURRENCY_DECIMALS, CURRENCY_SIGNS, REGION_CURRENCIES } from "../locale/cldr.generated.ts";
import { splitLanguage, usageOf } from "../locale/language.ts";
import { Lexicon, sensesOf, type Term } from "../locale/lexicon.ts";
import { own } from "../util/collections.ts";
import { LETTER, matchAt, wordSet } from "../util/text.ts";
import type { Context, Conventions } from "./types.ts";

/** A currency's sign, code or name in a text. */
export interface Sign {
  start: number;
  end: number;
  /** The ISO 4217 codes that it can stand for. */
  codes: string[];
  isCode?: boolean;
}

/** These are currencies wherever they stand. The other codes may be words, as `ALL`, `TOP` and `AMD` are. */
export const COMMON_CODES = wordSet(`USD EUR GBP JPY CNY CHF CAD AUD NZD SEK NOK DKK ISK PLN CZK HUF RON BGN RSD RUB UAH
  TRY BRL MXN ARS CLP COP PEN UYU INR PKR BDT LKR IDR MYR SGD HKD TWD KRW THB VND PHP AED SAR QAR KWD BHD OMR JOD TND ILS
  EGP MAD ZAR NGN KES GHS KZT`);
const ALL_CODES = new Set(Object.values(REGION_CURRENCIES));
/** What a shared sign means where nothing says otherwise. */
const DEFAULTS = ["USD", "GBP", "KRW"];
/** Countries' endings that are sold to all the world. */
const GENERIC_ENDING = /(?<!\.com)\.(?:ai|bz|cc|co|ec|fm|gg|io|ly|me|nu|to|tv|vc|ws)$/;

const NAMES = new Lexicon(() => sensesOf("currencies"), 4);
const SIGNS = new Lexicon(() => Object.keys(CURRENCY_SIGNS).map((word) => ({ word, value: word, language: "en" })));
const CODE_AHEAD = new RegExp(`[A-Z]{3}(?![${LETTER}])`, "y");
const CODE_BEHIND = new RegExp(`(?<=(?<![${LETTER}])([A-Z]{3}))`, "y");
const ONLY_LETTERS = new RegExp(`^[${LETTER}]+$`);
/** Two decimals or a group of thousands. */
const PRICE_AHEAD = / ?\d[\d.,]*[.,]\d\d/y;
const PRICE_BEHIND = /(?<=\d[.,]\d{2,3} ?)/y;

export const codesOf = (key: string) => (own(CURRENCY_SIGNS, key) ?? key).split(" ");
export const hasDecimals = (currency: string | undefined, count: number) =>
  CURRENCY_DECIMALS[count]!.includes(currency ?? "?");

/** The currencies of the document's regions. Templates are often left at `en-US`, so the host outranks that. */
function localCurrencies({ language, site }: Context): (string | undefined)[] {
  const host = site?.().host ?? "";
  const ending = GENERIC_ENDING.test(host)
    ? undefined
    : /\.([a-z]{2})$/.exec(host)?.[1]?.toUpperCase().replace("UK", "GB");
  const { region } = splitLanguage(language);
  const spoken = splitLanguage(language).language === "en" ? undefined : usageOf(language)?.region;
  return [...(region === "US" ? [ending, region] : [region, ending]), spoken].map((each) =>
    own(REGION_CURRENCIES, each ?? ""),
  );
}

/** The longest of a code, a name and a sign. Letters such as `R` or `Ft` are a sign only in their own country. */
function longest(
  text: string,
  context: Context,
  code: Sign | undefined,
  name: Term | undefined,
  sign: Term | undefined,
): Sign | undefined {
  if (!code && !name && !sign) return undefined;
  const isLocal = (codes: string[]) => localCurrencies(context).some((local) => codes.includes(local!));
  const isBesidePrice = ({ start, end }: Sign | Term) =>
    matchAt(PRICE_AHEAD, text, end) ?? matchAt(PRICE_BEHIND, text, start);
  const found: Sign[] = [];
  const written = code?.codes[0] ?? "";
  if (
    code &&
    (COMMON_CODES.has(written) ||
      (ALL_CODES.has(written) && (isBesidePrice(code) || isLocal(code.codes) || text.length === 3)))
  )
    found.push(code);
  // The initials of a dinar or a rial may be anything else, as in `3 BD`.
  const isInitials = name && name.end - name.start === 2 && hasDecimals(name.value, 3);
  if (name && (!isInitials || isBesidePrice(name) || isLocal([name.value])))
    found.push({
      start: name.start,
      end: name.end,
      codes: [...new Set(name.senses.flatMap(({ value }) => codesOf(value)))],
    });
  if (
    sign &&
    (!ONLY_LETTERS.test(sign.value) || (text.startsWith(sign.value, sign.start) && isLocal(codesOf(sign.value))))
  )
    found.push({ start: sign.start, end: sign.end, codes: codesOf(sign.value) });
  return found.sort((a, b) => b.end - b.start - (a.end - a.start))[0];
}

const codeSign = (start: number, code?: string) =>
  code ? { start, end: start + 3, codes: [code], isCode: true } : undefined;

export function signAt(text: string, start: number, context: Context): Sign | undefined {
  const code = codeSign(start, matchAt(CODE_AHEAD, text, start)?.[0]);
  return longest(text, context, code, NAMES.at(text, start, context.language), SIGNS.at(text, start));
}

export function signBefore(text: string, end: number, context: Context): Sign | undefined {
  const code = codeSign(end - 3, matchAt(CODE_BEHIND, text, end)?.[1]);
  return longest(text, context, code, NAMES.before(text, end, context.language), SIGNS.before(text, end));
}

/** Which of a sign's currencies is meant: by the markup, the labels, the region or the host, and only then by default. */
export function currencyOf(
  codes: string[] | undefined,
  context: Context,
  conventions: Conventions,
): string | undefined {
  if (!codes || codes.length === 1) return codes?.[0];
  // In Spanish without a region, `$` is as likely a peso.
  const { language, region } = splitLanguage(context.language);
  const defaults = language === "es" && !region ? DEFAULTS.slice(1) : DEFAULTS;
  return [context.site?.().currency, conventions.currency, ...localCurrencies(context), ...defaults].find((code) =>
    codes.includes(code!),
  );
}

/** The currency that labels give to a shared sign, where the documents would have given another. */
export function learnCurrency(
  samples: { codes?: string[]; context: Context; labelled?: string | null }[],
): Conventions {
  const shared = samples.filter(({ codes = [], labelled }) => codes.length > 1 && codes.includes(labelled!));
  const [currency, other] = new Set(shared.map(({ labelled }) => labelled));
  const isNews = shared.some(({ codes, context }) => currencyOf(codes, context, {}) !== currency);
  return currency && !other && isNews ? { currency } : {};
}
