import { wordSet } from "./text.ts";

const CONTINENTAL = "de fr es pt it sv da no nb nn nl fi pl cs sk sl hr sr bg ro el tr ru uk et lv is ca id vi";
const DAY_FIRST = wordSet(`${CONTINENTAL} he ar hi th ms`);
const YEAR_FIRST = wordSet("zh ja ko hu lt");
const DECIMAL_COMMA = wordSet(`${CONTINENTAL} hu lt`);
const DECIMAL_POINT = wordSet("en zh ja ko he hi th ms");
const MONTH_FIRST_REGIONS = wordSet("US PH PR");
const MIXED_ORDER_REGIONS = wordSet("US PH PR CA ZA");
const DECIMAL_POINT_REGIONS = wordSet("MX US PR GT HN NI PA SV DO PE CH LI");

export function splitLanguage(tag = ""): { language: string; region?: string } {
  const [language = "", ...rest] = tag.trim().split(/[-_]/);
  return { language: language.toLowerCase(), region: rest.find((part) => part.length === 2)?.toUpperCase() };
}

export function writesYearFirst(tag?: string): boolean {
  return YEAR_FIRST.has(splitLanguage(tag).language);
}

/** Undefined where the language's writers differ, as those of bare `en` do. */
export function writesDayFirst(tag?: string): boolean | undefined {
  const { language, region = "" } = splitLanguage(tag);
  if (language === "en" && MONTH_FIRST_REGIONS.has(region)) return false;
  if (MIXED_ORDER_REGIONS.has(region)) return undefined;
  return DAY_FIRST.has(language) || (language === "en" && region) ? true : undefined;
}

export function writesDecimalComma(tag?: string): boolean | undefined {
  const { language, region = "" } = splitLanguage(tag);
  if (DECIMAL_POINT.has(language) || DECIMAL_POINT_REGIONS.has(region)) return false;
  return DECIMAL_COMMA.has(language) ? true : undefined;
}
