import { groupBy, tally } from "../util/collections.ts";
import { wordSet } from "../util/text.ts";
import { LANGUAGES } from "./languages/index.ts";
import { listOf } from "./words.ts";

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

const SAMPLED_WORDS = 1000;
const MIN_TELLING_WORDS = 5;
const MIN_LEAD = 3;
/** For each frequent word, its languages. Danish and Norwegian are too close to tell. */
const TELLING_WORDS = groupBy(
  Object.entries(LANGUAGES).flatMap(([code, { grammar }]) => listOf(grammar?.frequent).map((word) => ({ word, code }))),
  ({ word }) => word,
);
const TELLING_WORD = new RegExp(` (?:${[...TELLING_WORDS.keys()].join("|")})(?= |$)`, "g");
const SAMPLE = new RegExp(`^(?: [^ ]*){0,${SAMPLED_WORDS}}`);

/** The declared language, unless the document's words clearly show another: templates are often left at `en`. */
export function languageOf(declared: string | undefined, text: string): string | undefined {
  const words = SAMPLE.exec(` ${text}`)![0].match(TELLING_WORD) ?? [];
  const counts = tally(
    words.map((word) =>
      TELLING_WORDS.get(word.slice(1))!
        .map(({ code }) => code)
        .join(" "),
    ),
  );
  const [top, second] = [...counts].sort((a, b) => b[1] - a[1]);
  if (!top || top[1] < Math.max(MIN_TELLING_WORDS, MIN_LEAD * (second?.[1] ?? 0))) return declared;
  const languages = top[0].split(" ");
  return languages.includes(splitLanguage(declared).language.replace(/^n[on]$/, "nb")) ? declared : languages[0];
}
