import { splitLanguage } from "../locale/language.ts";
import { LETTER, wordSet } from "../util/text.ts";

export const CURRENCY_CODES =
  wordSet(`USD EUR GBP JPY CNY CHF CAD AUD NZD SEK NOK DKK ISK PLN CZK HUF RON BGN RSD RUB UAH
  TRY BRL MXN ARS CLP COP PEN UYU INR PKR BDT LKR IDR MYR SGD HKD TWD KRW THB VND PHP AED SAR QAR KWD BHD OMR JOD TND ILS
  EGP MAD ZAR NGN KES GHS KZT`);

/** Signs and words, in lower case, by the currency that they name. */
const NAMES: Record<string, string> = {
  USD: "us$ u$s u$",
  EUR: "€ euro euros eur",
  GBP: "£ gbp",
  BRL: "r$ reais",
  CAD: "c$ ca$ can$ cdn$",
  AUD: "a$ au$",
  NZD: "nz$",
  HKD: "hk$",
  SGD: "s$",
  TWD: "nt$",
  MXN: "mx$",
  JPY: "円 yen",
  CNY: "元 rmb yuan",
  KRW: "₩ 원",
  INR: "₹",
  RUB: "₽ руб",
  UAH: "₴ грн",
  TRY: "₺",
  ILS: "₪",
  THB: "฿",
  VND: "₫",
  PHP: "₱",
  NGN: "₦",
  PLN: "zł",
  CZK: "kč",
  IDR: "rp",
  CHF: "sfr",
};

/** Signs that several currencies share, settled by the document's region or language. */
const DOLLARS = {
  CA: "CAD",
  AU: "AUD",
  NZ: "NZD",
  SG: "SGD",
  HK: "HKD",
  TW: "TWD",
  MX: "MXN",
  AR: "ARS",
  CL: "CLP",
  CO: "COP",
  UY: "UYU",
};
const CROWNS = {
  SE: "SEK",
  NO: "NOK",
  DK: "DKK",
  IS: "ISK",
  sv: "SEK",
  no: "NOK",
  nb: "NOK",
  nn: "NOK",
  da: "DKK",
  is: "ISK",
};
const YEN = { ja: "JPY", JP: "JPY", zh: "CNY", CN: "CNY" };
const SHARED: Record<string, Record<string, string>> = {
  $: DOLLARS,
  dollars: DOLLARS,
  kr: CROWNS,
  kronor: CROWNS,
  kroner: CROWNS,
  "¥": YEN,
  "￥": YEN,
  rs: { IN: "INR", PK: "PKR", LK: "LKR" },
};

const BY_NAME = new Map(Object.entries(NAMES).flatMap(([code, names]) => names.split(" ").map((name) => [name, code])));

const anyCase = (name: string) =>
  name.replace(/./g, (sign) => (sign === sign.toUpperCase() ? `[${sign}]` : `[${sign}${sign.toUpperCase()}]`));
const names = [...BY_NAME.keys(), ...Object.keys(SHARED)].sort((a, b) => b.length - a.length);
const isWord = (name: string) => /^[a-z][^$]*$/.test(name);
const words = [...CURRENCY_CODES, ...names.filter(isWord).map(anyCase)].join("|");
const dollars = names
  .filter((name) => /^[a-z].*\$/.test(name) && name !== "$")
  .map(anyCase)
  .join("|");
const signs = names
  .filter((name) => !/^[a-z]/.test(name))
  .map(anyCase)
  .join("|");

/** The source of a pattern for any currency's sign, code or name. */
export const CURRENCY = `(?<![${LETTER}])(?:(?:${words})(?![${LETTER}])|${dollars})|${signs}`;

/** The ISO 4217 code, where the sign and the document settle it. */
export function currencyOf(sign: string, tag?: string): string | undefined {
  if (CURRENCY_CODES.has(sign)) return sign;
  const name = sign.toLowerCase();
  const shared = SHARED[name];
  if (!shared) return BY_NAME.get(name);
  const { language, region = "" } = splitLanguage(tag);
  const local =
    Object.entries(shared).find(([key]) => key === region) ?? Object.entries(shared).find(([key]) => key === language);
  // In Spanish without a region, `$` is as likely a peso.
  return local?.[1] ?? (shared === DOLLARS && (language !== "es" || region) ? "USD" : undefined);
}
