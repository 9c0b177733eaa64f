import { own } from "../util/collections.ts";
import { wordSet } from "../util/text.ts";
import { CLDR } from "./cldr.generated.ts";
import type { Usage } from "./table.ts";

const ALIASES: Record<string, string> = { no: "nb", nn: "nb", iw: "he", in: "id" };
const MONTH_FIRST_REGIONS = wordSet("US PH PR");
const MIXED_ORDER_REGIONS = wordSet("US PH PR CA ZA");
const DECIMAL_POINT_REGIONS = wordSet("MX US PR GT HN NI PA SV DO PE CH LI");

/** One document's tag is asked about for each of its words. */
let last: { tag: string; language: string; region?: string } = { tag: "", language: "" };

export function splitLanguage(tag = ""): { language: string; region?: string } {
  if (tag === last.tag) return last;
  const [first = "", ...rest] = tag.trim().toLowerCase().split(/[-_]/);
  last = { tag, language: own(ALIASES, first) ?? first, region: rest.find((part) => part.length === 2)?.toUpperCase() };
  return last;
}

export const usageOf = (tag?: string): Usage | undefined => own(CLDR, splitLanguage(tag).language)?.usage;

/** Whether two tags may be one locale: `en` may be `en-US`, but `en-GB` is not. */
export function isSameLocale(first: string, second: string): boolean {
  const [a, b] = [splitLanguage(first), splitLanguage(second)];
  return a.language === b.language && (!a.region || !b.region || a.region === b.region);
}

/** The order in `03/04/2026`. Undefined where the language's writers differ, as those of bare `en` do. */
export function writesDayFirst(tag?: string): boolean | undefined {
  const { language, region = "" } = splitLanguage(tag);
  if (language === "en" && MONTH_FIRST_REGIONS.has(region)) return false;
  if (MIXED_ORDER_REGIONS.has(region)) return undefined;
  return usageOf(tag)?.dayFirst || (language === "en" && region) ? true : undefined;
}

export function writesDecimalComma(tag?: string): boolean | undefined {
  return DECIMAL_POINT_REGIONS.has(splitLanguage(tag).region ?? "") ? false : usageOf(tag)?.decimalComma;
}
