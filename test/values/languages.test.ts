import { expect, test } from "vitest";
import { CLDR } from "../../src/locale/cldr.generated.ts";
import { languageOf } from "../../src/locale/detect.ts";
import { LANGUAGES } from "../../src/locale/languages/index.ts";
import { column, read, valuesIn } from "./helpers.ts";

const LOCALES = [...Object.keys(LANGUAGES).with(0, "en-US"), "en-GB", "ar-EG", "zh-TW"];
const PLAIN = { timeZone: "UTC", calendar: "gregory" };
/** As the reader gives it. */
const tidy = (text) => text.replace(/\p{Cf}/gu, "").replace(/\s/g, " ");

test("the generated table has every language", () => {
  expect(Object.keys(CLDR)).toEqual(Object.keys(LANGUAGES));
});

test.each(LOCALES)("dates as Intl writes them in %s", (language) => {
  for (const dateStyle of ["full", "long", "medium", "short"]) {
    // Thai years are the Buddha's.
    const format = new Intl.DateTimeFormat(language, {
      ...PLAIN,
      dateStyle,
      ...(language === "th" && { calendar: "buddhist" }),
    });
    for (let month = 0; month < 12; month++) {
      const day = new Date(Date.UTC(2015 + month, month, 2 * month + 3));
      const text = tidy(format.format(day));
      expect(
        read(column("date"), text, { context: { language }, minStrength: 0.4 }).map(([, value]) => value),
        text,
      ).toEqual([day.toISOString().slice(0, 10)]);
    }
  }
});

test.each(LOCALES)("times, distances, amounts and durations as Intl writes them in %s", (language) => {
  const context = { language, fetchedAt: "2026-03-10T12:00:00Z" };
  const check = (of, text, value) =>
    expect(
      read(of, tidy(text), { context }).map(([, found]) => found),
      text,
    ).toEqual([value]);
  const distance = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  // Hindi has one word for yesterday and tomorrow.
  for (const days of language === "hi" ? [-5, 0, 3] : [-5, -2, -1, 0, 1, 3])
    check(column("date"), distance.format(days, "day"), `2026-03-${String(10 + days).padStart(2, "0")}`);
  check(
    column("time"),
    new Date("2026-03-10T15:30Z").toLocaleTimeString(language, { ...PLAIN, timeStyle: "short", hour12: true }),
    "15:30",
  );
  const amount = (value, options) => new Intl.NumberFormat(language, options).format(value);
  for (const value of [1234.5, -31])
    check(column("money", "number"), amount(value, { style: "currency", currency: "EUR" }), value);
  for (const value of [12e3, 2.5e6, 3e9])
    check(column(undefined, "number"), amount(value, { notation: "compact", compactDisplay: "long" }), value);
  const measure = (value, unit) => amount(value, { style: "unit", unit, unitDisplay: "long" });
  check(column("duration"), `${measure(3, "hour")} ${measure(10, "minute")}`, "PT3H10M");
});

test.each([
  ["ru", "Спасибо, что вы с нами. Если это не так или что-то не пришло, это можно исправить, как обычно"],
  ["ja", "ご注文の商品は明日お届けの予定です。お問い合わせは窓口をご利用ください"],
])("a text in %s outranks a declared English", (language, text) => {
  expect(languageOf("en", text)).toBe(language);
});

test("the language settles a month that two of them name differently", () => {
  const months = ["pl", "hr"].flatMap((language) => valuesIn(column("date"), "14 listopada 2026", { language }));
  expect(months).toEqual(["2026-11-14", "2026-10-14"]);
});
