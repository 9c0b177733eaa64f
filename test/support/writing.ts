// What the generators of pages and mails share.
import type { Corpus } from "../../src/schema/corpus.ts";
import type { Label } from "../../src/schema/labels.ts";

/** A generated document. One without a label is a list page. */
export interface Sample {
  id: string;
  source: string;
  contentType: string;
  body: string;
  label?: Label;
}

// Tables in place of Intl, whose output differs between versions of Node.
const MONTHS = {
  en: "January February March April May June July August September October November December",
  de: "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
  fr: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
  es: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
};
const WEEKDAYS = {
  en: "Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
  de: "Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag",
  fr: "dimanche lundi mardi mercredi jeudi vendredi samedi",
  es: "domingo lunes martes miércoles jueves viernes sábado",
};

export type Language = keyof typeof MONTHS;

export const addDays = (iso: string, days: number) =>
  new Date(Date.parse(iso) + days * 86_400_000).toISOString().slice(0, 10);

/** `spellDate("2026-03-09", "{Wee}, {d} {Month} {yyyy}")` is `Mon, 9 March 2026`. */
export function spellDate(iso: string, pattern: string, language: Language = "en"): string {
  const [yyyy, mm, dd] = iso.split("-");
  const Month = MONTHS[language].split(" ")[Number(mm) - 1];
  const Weekday = WEEKDAYS[language].split(" ")[new Date(iso).getUTCDay()];
  const parts = { yyyy, mm, dd, d: Number(dd), Month, Mon: Month.slice(0, 3), Weekday, Wee: Weekday.slice(0, 3) };
  return pattern.replace(/\{(\w+)\}/g, (_, part) => parts[part]);
}

export const each = <T>(items: readonly T[], write: (item: T, index: number) => string) => items.map(write).join("\n");

export function corpusOf(name: string, schema: unknown, samples: Sample[]): Corpus {
  const sources = [...new Set(samples.map((sample) => sample.source))].map((source) => ({
    name: source,
    documents: samples
      .filter((sample) => sample.source === source)
      .map(({ id, contentType, label, body }) => ({ id, contentType, label, load: async () => body })),
  }));
  return { name, schema, sources };
}
