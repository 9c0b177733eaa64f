/** Words or phrases in lower case, parted by `|` or a line break. */
type Topic<Kind extends string> = Partial<Record<Kind, string>>;

export const PERIODS = ["hour", "day", "night", "week", "month", "year"] as const;

/** Words by what they stand for. CLDR gives most of these, and a language's table adds what people write beside them. */
export interface Terms {
  /** From 1. */
  months?: Topic<string>;
  /** From 0, which is Sunday. */
  weekdays?: Topic<string>;
  shortWeekdays?: Topic<string>;
  /** By the year before the era's first. */
  eras?: Topic<string>;
  /** By their first and last hour: `12-23`. */
  dayPeriods?: Topic<string>;
  /** By their distance from now: `-1 day` is "yesterday" and "# days ago". `1 one` may stand for the `#`, and `-1 side` is "last". */
  relative?: Topic<string>;
  /** By their factor. */
  scales?: Topic<string>;
  /** By their name in CLDR. */
  units?: Topic<string>;
  /** By ISO 4217 codes, or by a sign that several currencies share. */
  currencies?: Topic<string>;
  /** The hundredths of a currency, keyed likewise. */
  cents?: Topic<string>;
}

/** How a language writes numbers and dates, and where most of its writers live. */
export interface Usage {
  decimalComma: boolean;
  dayFirst: boolean;
  yearFirst: boolean;
  region: string;
}

/** All the words of one language that the engine uses. Any part may be left out. */
export interface Language extends Terms {
  /** Other locales of the language whose words are taken from CLDR too. */
  variants?: string[];
  /** `frequent` words hardly occur in other languages. `and` parts a list of names, and `by` leads up to a name. `multiples` count in lots. */
  grammar?: Topic<"frequent" | "articles" | "and" | "by" | "yes" | "no" | "multiples">;
  /** "Friday `the` 1`st` `of` May `at` six". `nextDay` follows a time as "+1" does. */
  date?: Topic<"the" | "ordinals" | "of" | "at" | "nextDay">;
  /** "`at` 6 `o'clock`", "18 `hours`", "`duration`: 1:20", "20 `minutes`", "an hour `and a half`" */
  time?: Topic<"at" | "oClock" | "hours" | "duration" | "minutes" | "andHalf">;
  /** "5 `to` 9", "5 `or` 6", "`between` 5 `and` 9", "`from` 5", "`up to` 9" */
  range?: Topic<"to" | "or" | "between" | "and" | "from" | "upTo">;
  /** "€5 `gross` `per` `hour`". `remarks` may cling to an amount, as in "£50pp". */
  rate?: Topic<"remarks" | "gross" | "per" | (typeof PERIODS)[number]>;
  /** "€5 `hourly`" */
  every?: Topic<(typeof PERIODS)[number]>;
  /** `roles` announce a person's name, `breaks` end one, and `firms` show that it is none. `desks` follow a firm's name in `From`, and `jobs` a person's. */
  name?: Topic<"titles" | "greetings" | "roles" | "breaks" | "particles" | "firms" | "desks" | "jobs">;
  /** What announces a value: "`booking` `number` `is` K7Q2ZP". `sum` words label the lines below a receipt's items, and `partial` ones a sum that is not the total. */
  cues?: Topic<
    | "phone"
    | "extension"
    | "booking"
    | "tracking"
    | "shop"
    | "sum"
    | "partial"
    | "replaced"
    | "flight"
    | "number"
    | "is"
  >;
  /** `airport` and `generic` words tell no airport from another. `noCodes` only look like an airport's code. */
  travel?: Topic<"airport" | "generic" | "noCodes">;
  /** The labels in the header block of a forwarded mail. */
  headers?: Topic<"from" | "to" | "cc" | "date" | "subject" | "other">;
  /** The prefixes of a subject, and what mail programs write above a forwarded mail. */
  mail?: Topic<"forward" | "reply" | "introduction">;
  /**
   * What leads up to an amount in a shop. `plain` words name a price that is the former one only beside a lower one,
   * `extra` ones an amount that is not the item's price at all, and `off` follows a saving.
   */
  price?: Topic<"former" | "plain" | "current" | "saving" | "off" | "instalment" | "extra">;
  /** Whether an item can be had. `buy` and `notify` are what a shop's buttons say when it can and when it cannot. */
  stock?: Topic<"inStock" | "limited" | "preOrder" | "backOrder" | "outOfStock" | "discontinued" | "buy" | "notify">;
  /** What has become of a booking or a parcel. After `notYet` it is only to come, and after `not` it is no fact. */
  status?: Topic<
    "confirmed" | "changed" | "cancelled" | "shipped" | "outForDelivery" | "delivered" | "delayed" | "notYet" | "not"
  >;
  /** What leads up to the date of a text. */
  dated?: Topic<"published" | "updated">;
  /** What the title of an error or block page holds, and how that of a login wall starts. A link says "`commands` `afterCommand`", as in "see all". */
  page?: Topic<"refusal" | "login" | "commands" | "afterCommand" | "membership">;
  /** What pages and schemas call a column, by its concept in src/model/meaning/concepts.ts. One or two words each. */
  columns?: Topic<string>;
}
