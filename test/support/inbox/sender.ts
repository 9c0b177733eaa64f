// An invented sender. All of its habits follow from its seed, so its mails share one layout and no two senders do.
import { allFakers } from "@faker-js/faker";
import { chance } from "../chance.ts";
import { addDays } from "../writing.ts";
import { COMMON, LANGUAGES } from "./words/common.ts";

/** Locale, currency and Faker's name for it. Most mail is in English. */
const MARKETS = [
  ...Array(7).fill("en-US USD en_US"),
  ...Array(4).fill("en-GB GBP en_GB"),
  ..."en-IE EUR en_IE,en-AU AUD en_AU,en-IN INR en_IN,de-DE EUR de,de-CH CHF de_CH,de-DE EUR de,fr-FR EUR fr".split(
    ",",
  ),
  ..."es-ES EUR es,pt-BR BRL pt_BR,pt-PT EUR pt_PT,it-IT EUR it,nl-NL EUR nl,sv-SE SEK sv,ru-RU RUB ru".split(","),
].map((market) => market.split(" "));

const [numeric, short, long, two] = ["numeric", "short", "long", "2-digit"];
const DATE_STYLES = [
  { day: numeric, month: long, year: numeric },
  { day: numeric, month: short, year: numeric },
  { day: two, month: two, year: numeric },
  { weekday: short, day: numeric, month: short, year: numeric },
  { weekday: long, day: numeric, month: long, year: numeric },
];
const YEARLESS_STYLES = [
  { weekday: long, day: numeric, month: long },
  { weekday: short, day: numeric, month: short },
];
const SYLLABLES = "ar bel cor dan el fen gal hol is jun kel lum mar nor ol pel quin ros sol tal ul ver wil zen".split(
  " ",
);
const ENDINGS = "a o ia ix on is ara ora eo ly wick field wood".split(" ");
const LEGAL_FORMS = {
  en: "Inc.|Ltd.|LLC",
  de: "GmbH|AG",
  fr: "SAS",
  es: "S.L.",
  pt: "Ltda.",
  it: "S.r.l.",
  nl: "B.V.",
  sv: "AB",
  ru: "LLC",
};

export function inventName(random, suffixes: string[]): string {
  const word = random.several(SYLLABLES, random.between(1, 2)).join("") + random.one(ENDINGS);
  return (word[0].toUpperCase() + word.slice(1) + random.one(suffixes)).trim();
}

/** `#` is a digit, `?` a capital and `*` either. */
export const fill = (random, shape: string): string =>
  shape.replace(/[#?*]/g, (mark, at) =>
    random.one([
      ...{
        "#": at ? "0123456789" : "123456789",
        "?": "ABCDEFGHJKLMNPQRSTUVWXYZ",
        "*": "ABCDEFGHJKLMNPQRSTUVWXYZ23456789",
      }[mark],
    ]),
  );

export function inventSender(seed: string, words: Record<string, string>, nameOf: (random) => string) {
  const pick = (habit: string, options) =>
    chance(seed, habit).one(typeof options === "string" ? options.split("|") : options);
  const has = (habit: string, probability = 0.5) => chance(seed, habit).happens(probability);
  const [locale, currency, fakerName] = pick("market", MARKETS);
  const language = locale.slice(0, 2);
  const brand = nameOf(chance(seed, "brand"));
  const say = (key: string, values = {}): string => {
    const languages = (words[key] ?? COMMON[key]).split(" / ");
    const text = pick(key, languages[LANGUAGES.indexOf(language)] ?? languages[0]);
    return text.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? brand);
  };
  const dateFormat = (style) => new Intl.DateTimeFormat(locale, { ...style, timeZone: "UTC" });
  const dates = { full: dateFormat(pick("dates", DATE_STYLES)), yearless: dateFormat(pick("days", YEARLESS_STYLES)) };
  const amounts = new Intl.NumberFormat(locale, {
    style: "currency",
    currency,
    currencyDisplay: has("currency code", 0.2) ? "code" : "symbol",
  });
  return {
    seed,
    pick,
    has,
    say,
    locale,
    language,
    currency,
    brand,
    faker: allFakers[fakerName],
    firm: `${brand} ${pick("legal form", LEGAL_FORMS[language])}`,
    host: `${pick("subdomain", "mail|email|info")}${seed.replace(/\D/g, "")}.${brand.toLowerCase().replace(/\.com$|[^a-z]/g, "")}.example`,
    date: (iso: string) => (has("iso dates", 0.06) ? iso : dates.full.format(new Date(iso))),
    day: (iso: string) => dates.yearless.format(new Date(iso)),
    money: (amount: number) => amounts.format(amount),
    time(clock: string) {
      const [hours, minutes] = clock.split(":");
      if (!has("twelve hours", locale === "en-US" ? 0.9 : language === "en" ? 0.15 : 0))
        return (
          clock.replace(":", /fr|pt/.test(language) ? pick("time mark", ":|h") : ":") +
          (language === "de" ? pick("uhr", "| Uhr") : "")
        );
      return `${Number(hours) % 12 || 12}:${minutes}${
        pick("meridiem", [
          [" AM", " PM"],
          ["am", "pm"],
          [" a.m.", " p.m."],
        ])[Number(hours >= "12")]
      }`;
    },
  };
}

/** What one mail has of its own: chance, a day and an addressee. */
export function inventOccasion(sender, number: number) {
  const random = chance(sender.seed, "mail", number);
  const { faker } = sender;
  faker.seed(random.between(1, 1e9));
  const person = () => ({ given: faker.person.firstName(), family: faker.person.lastName() });
  const { given, family } = person();
  return {
    number,
    random,
    person,
    given,
    family,
    name: `${given} ${family}`,
    to: faker.internet.email({ firstName: given, lastName: family, provider: "post.example" }).toLowerCase(),
    address: [
      `${given} ${family}`,
      faker.location.streetAddress(),
      `${faker.location.city()} ${faker.location.zipCode()}`,
    ],
    sent: addDays("2019-01-01", random.between(0, 2800)),
  };
}
