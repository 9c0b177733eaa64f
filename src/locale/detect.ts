import { groupBy, tally } from "../util/collections.ts";
import { SPACED_LETTER } from "../util/text.ts";
import { splitLanguage } from "./language.ts";
import { LANGUAGES } from "./languages/index.ts";
import { listOf } from "./words.ts";

const SAMPLED_WORDS = 1000;
const MIN_TELLING_WORDS = 5;
const MIN_LEAD = 3;
/** For each frequent word, its languages. Danish and Norwegian are too close to tell. */
const TELLING_WORDS = groupBy(
  Object.entries(LANGUAGES).flatMap(([code, { grammar }]) => listOf(grammar?.frequent).map((word) => ({ word, code }))),
  ({ word }) => word,
);
const IS_SPACED = new RegExp(`[${SPACED_LETTER}]`);
const wordsThat = (areSpaced: boolean) =>
  [...TELLING_WORDS.keys()].filter((word) => IS_SPACED.test(word) === areSpaced).join("|");
const TELLING_WORD = new RegExp(` (?:${wordsThat(true)})(?= |$)|${wordsThat(false)}`, "g");
const SAMPLE = new RegExp(`^(?: [^ ]*){0,${SAMPLED_WORDS}}`);

/** The declared language, unless the document's words clearly show another: templates are often left at `en`. */
export function languageOf(declared: string | undefined, text: string): string | undefined {
  const words = SAMPLE.exec(` ${text}`)![0].match(TELLING_WORD) ?? [];
  const counts = tally(
    words.map((word) =>
      TELLING_WORDS.get(word.trim())!
        .map(({ code }) => code)
        .join(" "),
    ),
  );
  const [top, second] = [...counts].sort((a, b) => b[1] - a[1]);
  if (!top || top[1] < Math.max(MIN_TELLING_WORDS, MIN_LEAD * (second?.[1] ?? 0))) return declared;
  const languages = top[0].split(" ");
  return languages.includes(splitLanguage(declared).language) ? declared : languages[0];
}
