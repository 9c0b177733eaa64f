/** Words or phrases in lower case, parted by `|` or a line break. */
type Topic<Kind extends string> = Partial<Record<Kind, string>>;

export const PERIODS = ["hour", "day", "night", "week", "month", "year"] as const;

/** All the words of one language that the engine uses. Any part may be left out. */
export interface Language {
  /** `frequent` words hardly occur in other languages. `and` parts a list of names, and `by` leads up to a name. */
  grammar?: Topic<"frequent" | "articles" | "and" | "by" | "yes" | "no">;
  /** "Friday `the` 1`st` `of` May `at` six" */
  date?: Topic<"the" | "ordinals" | "of" | "at">;
  /** "`at` 6 `o'clock`", "18 `hours`", "`duration`: 1:20", "20 `minutes`" */
  time?: Topic<"at" | "oClock" | "hours" | "duration" | "minutes">;
  /** "5 `to` 9", "`between` 5 `and` 9", "`from` 5", "`up to` 9" */
  range?: Topic<"to" | "between" | "and" | "from" | "upTo">;
  scales?: Topic<"thousand" | "lakh" | "million" | "crore" | "billion">;
  /** "€5 `gross` `per` `hour`" */
  rate?: Topic<"gross" | "per" | (typeof PERIODS)[number]>;
  /** "€5 `hourly`" */
  every?: Topic<(typeof PERIODS)[number]>;
  /** `roles` announce a person's name, `breaks` end one, and `firms` show that it is none. */
  name?: Topic<"titles" | "greetings" | "roles" | "breaks" | "particles" | "firms">;
  /** What announces a value: "`booking` `number` `is` K7Q2ZP". */
  cues?: Topic<"phone" | "extension" | "booking" | "flight" | "number" | "is">;
  /** `airport` and `generic` words tell no airport from another. `noCodes` only look like an airport's code. */
  travel?: Topic<"airport" | "generic" | "noCodes">;
  /** The labels in the header block of a forwarded mail. */
  headers?: Topic<"from" | "to" | "cc" | "date" | "subject" | "other">;
  /** The prefixes of a subject, and what mail programs write above a forwarded mail. */
  mail?: Topic<"forward" | "reply" | "introduction">;
  /** What the title of an error or block page holds, and how that of a login wall starts. */
  page?: Topic<"refusal" | "login">;
}
