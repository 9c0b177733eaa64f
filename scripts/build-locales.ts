/**
 * Reduces CLDR, as Node's `Intl` holds it, to the words of the languages in src/locale/languages. A Worker's ICU data
 * may be smaller than Node's, and hundreds of `Intl` objects would slow its start. Run with
 * `npx node scripts/build-locales.ts`.
 */
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { LANGUAGES } from "../src/locale/languages/index.ts";

type Entry = [value: string | number, word: string];
type Part = { type: string; value: string };

const TIME_UNITS = ["second", "minute", "hour", "day", "week", "month", "year"] as const;
const OTHER_UNITS = `gram kilogram ounce pound millimeter centimeter meter kilometer inch foot mile milliliter liter
  fluid-ounce acre hectare megabyte gigabyte terabyte`.split(/\s+/);
/** Between them, these take every plural form. */
const COUNTS = [1, 2, 3, 5, 11, 21, 100, 1.5];
const STYLES = ["long", "short", "narrow"] as const;
const PLAIN = { calendar: "gregory", numberingSystem: "latn", timeZone: "UTC" } as const;
const NUMBER_PARTS = ["integer", "decimal", "fraction", "group"];

const range = (length: number) => Array.from({ length }, (_, index) => index);
const tidy = (word: string) =>
  word
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/\.$/, "");
const partOf = (parts: Part[], type: string) => parts.find((part) => part.type === type)?.value ?? "";
const dateParts = (locale: string, options: Intl.DateTimeFormatOptions, time: number) =>
  new Intl.DateTimeFormat(locale, { ...PLAIN, ...options }).formatToParts(time);
const numberParts = (locale: string, options: Intl.NumberFormatOptions, amount: number) =>
  new Intl.NumberFormat(locale, { numberingSystem: "latn", ...options }).formatToParts(amount);

function months(locale: string): Entry[] {
  return range(12).flatMap((index) =>
    (["long", "short"] as const).flatMap((month) => {
      const time = Date.UTC(2026, index, 14);
      const parts = dateParts(locale, { day: "numeric", month, year: "numeric" }, time);
      const at = parts.findIndex(({ type }) => type === "month");
      // Hebrew joins a preposition to the month.
      const prefix = /\p{L}*$/u.exec(parts[at - 1]?.value ?? "")![0];
      const words = [
        prefix + parts[at]!.value.replace(/^de /, ""),
        partOf(dateParts(locale, { month }, time), "month"),
      ];
      return words
        .filter((word) => !/\d\p{L}|^\d/u.test(word))
        .flatMap((word) => [word, word.replace(/ (\d)$/, " 0$1")])
        .map((word): Entry => [index + 1, word]);
    }),
  );
}

function weekdays(locale: string, weekday: "long" | "short"): Entry[] {
  return range(7).flatMap((day) =>
    [{ weekday }, { weekday, day: "numeric", month: "long" } as const].map(
      (options): Entry => [day, partOf(dateParts(locale, options, Date.UTC(2026, 1, 1 + day)), "weekday")],
    ),
  );
}

function dayPeriods(locale: string): Entry[] {
  return ([undefined, "long", "short"] as const).flatMap((dayPeriod) => {
    const options = { hour: "numeric", minute: "numeric", hour12: true, dayPeriod } as const;
    const words = range(24).map((hour) =>
      partOf(dateParts(locale, options, Date.UTC(2026, 0, 1, hour, 30)), "dayPeriod"),
    );
    return [...new Set(words)].map((word): Entry => {
      const edge = (step: number) =>
        words.findIndex((each, hour) => each === word && words[(hour + step) % 24] !== word);
      return [`${edge(23)}-${edge(1)}`, word];
    });
  });
}

function relative(locale: string): Entry[] {
  const named = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  const days = [-2, -1, 0, 1, 2].map((count): Entry => [`${count} day`, named.format(count, "day")]);
  const counted = STYLES.flatMap((style) => {
    const format = new Intl.RelativeTimeFormat(`${locale}-u-nu-latn`, { style });
    return TIME_UNITS.flatMap((unit) =>
      COUNTS.slice(0, -1)
        .flatMap((count) => [count, -count])
        .map((count): Entry => {
          const text = format.format(count, unit);
          return [`${/\d/.test(text) ? Math.sign(count) : count} ${unit}`, text.replace(/\d+/, "#")];
        }),
    );
  });
  // "-3 d" says too little.
  return [...days, ...counted].filter(([, text]) => !/\p{Nd}|[-+−]\p{Cf}? ?#|#$/u.test(text));
}

function scales(locale: string): Entry[] {
  return (["long", "short"] as const).flatMap((compactDisplay) =>
    range(10).flatMap((power) =>
      COUNTS.slice(0, 4)
        .concat(1.5)
        .flatMap((count): Entry[] => {
          const amount = count * 10 ** (power + 3);
          const parts = numberParts(locale, { notation: "compact", compactDisplay, maximumFractionDigits: 5 }, amount);
          const shown = parts.flatMap(({ type, value }) =>
            type === "decimal" ? "." : /integer|fraction/.test(type) ? value : [],
          );
          const word = parts.flatMap(({ type, value }) => (type === "compact" ? value : [])).join(" ");
          return shown.length
            ? [
                [
                  Math.round(amount / Number(shown.join("")))
                    .toExponential()
                    .replace("+", ""),
                  word,
                ],
              ]
            : [];
        }),
    ),
  );
}

/** What follows the number. */
function wordsAfter(locale: string, options: Intl.NumberFormatOptions): string[] {
  const format = new Intl.NumberFormat(locale, { numberingSystem: "latn", ...options });
  return COUNTS.flatMap((count) => {
    const parts = format.formatToParts(count);
    const last = parts.findLastIndex(({ type }) => NUMBER_PARTS.includes(type));
    return last < 0
      ? []
      : parts
          .slice(last + 1)
          .map(({ value }) => value)
          .join("");
  });
}

function units(locale: string): Entry[] {
  return [...TIME_UNITS, ...OTHER_UNITS].flatMap((unit) =>
    STYLES.flatMap((unitDisplay) => wordsAfter(locale, { style: "unit", unit, unitDisplay })).map(
      (word): Entry => [unit, word],
    ),
  );
}

const regionData: Record<string, Record<string, { _to?: string; _tender?: string }>[]> = createRequire(import.meta.url)(
  "cldr-core/supplemental/currencyData.json",
).supplemental.currencyData.region;
const currencyByRegion = Object.fromEntries(
  Object.entries(regionData).flatMap(([region, history]) => {
    const current = history.flatMap(Object.entries).find(([, { _to, _tender }]) => !_to && !_tender);
    return current ? [[region, current[0]]] : [];
  }),
);
const regionOf = (locale: string) => new Intl.Locale(locale).maximize().region!;

function currencies(locale: string): Entry[] {
  return ["USD", "EUR", "GBP", currencyByRegion[regionOf(locale)]!].flatMap((currency) =>
    wordsAfter(locale, { style: "currency", currency, currencyDisplay: "name", minimumFractionDigits: 0 }).map(
      (word): Entry => [currency, word],
    ),
  );
}

function usage(locale: string) {
  const first = (options: Intl.DateTimeFormatOptions) =>
    dateParts(locale, options, 0).find(({ type }) => type !== "literal")!.type;
  return {
    decimalComma: partOf(numberParts(locale, {}, 1.5), "decimal") === ",",
    dayFirst: first({ day: "numeric", month: "numeric" }) === "day",
    yearFirst: first({ dateStyle: "short" }) === "year",
    region: regionOf(locale),
  };
}

function table(entries: Entry[], separator = "|"): Record<string, string> {
  const groups = Map.groupBy(
    entries.filter(([, word]) => word),
    ([value]) => value,
  );
  return Object.fromEntries(
    [...groups].map(([value, group]) => [value, [...new Set(group.map(([, word]) => word))].join(separator)]),
  );
}

const TOPICS = {
  months,
  weekdays: (locale: string) => weekdays(locale, "long"),
  shortWeekdays: (locale: string) => weekdays(locale, "short"),
  dayPeriods,
  relative,
  scales,
  units,
  currencies,
};
const languages = Object.entries(LANGUAGES).map(([code, { variants = [] }]) => {
  const topics = Object.entries(TOPICS).map(([topic, read]) => {
    const entries = [code, ...variants]
      .flatMap(read)
      .map(([value, word]): Entry => [value, tidy(word).toLowerCase().replaceAll("i̇", "i")]);
    return `    ${topic}: ${JSON.stringify(table(entries))},\n`;
  });
  return `  ${code}: {\n    usage: ${JSON.stringify(usage(code))},\n${topics.join("")}  },\n`;
});

const signs = Object.entries(currencyByRegion).flatMap(([region, currency]) =>
  [new Intl.Locale(`und-${region}`).maximize().baseName, `en-${region}`, "en"].flatMap((locale) =>
    (["symbol", "narrowSymbol"] as const)
      .map((currencyDisplay) =>
        tidy(partOf(numberParts(locale, { style: "currency", currency, currencyDisplay }, 1), "currency")),
      )
      // A lone Cyrillic or Arabic letter is more often a word.
      .filter((sign) => sign !== currency && !/^[\u0400-\u04ff\u0620-\u06ff]$/.test(sign))
      .map((sign): Entry => [sign.replace("￥", "¥"), currency]),
  ),
);
const decimals = Object.values(currencyByRegion).map((currency): Entry => {
  const { maximumFractionDigits } = new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions();
  return [maximumFractionDigits!, currency];
});

const constant = (comment: string, name: string, value: object) =>
  `\n/** ${comment} */\nexport const ${name}: Record<string, string> = ${JSON.stringify(value)};\n`;
const source = `// Generated by scripts/build-locales.ts. From Unicode CLDR ${process.versions.cldr} (Unicode License v3).
import type { Terms, Usage } from "./table.ts";

export const CLDR: Record<string, Terms & { usage: Usage }> = {\n${languages.join("")}};
${constant("By ISO 3166 code.", "REGION_CURRENCIES", currencyByRegion)}\
${constant("The currencies that a sign can stand for.", "CURRENCY_SIGNS", table(signs, " "))}\
${constant("Currencies by the number of their decimals.", "CURRENCY_DECIMALS", table(decimals, " "))}`;
writeFileSync(new URL("../src/locale/cldr.generated.ts", import.meta.url), source);
console.log(`${languages.length} languages: ${Math.round(source.length / 1024)} K characters`);
