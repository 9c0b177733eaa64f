import { keysFor } from "../locale/words.ts";
import { DIGIT, fold, labelParser, lazy, matchAt } from "../util/text.ts";
import { airportRunAt } from "./airport-name.ts";
import { GIVEN_NAMES } from "./dictionaries/given-names.generated.ts";
import type { Annotator, Context } from "./types.ts";
import { WordedMention } from "./worded.ts";
import { MAY_HOLD_NAME, userPhrases, type Word, wordsOf } from "./words.ts";

/** `name` is as written, except that `DOE/JOHN` is turned round. */
const nameAt = (start: number, end: number, name: string, strength: number) =>
  new WordedMention("person-name", keyOf, start, end, name, strength);

const MAX_NAMES = 5;
const MAX_NAMES_WITH_EVIDENCE = 7;
const TITLES = keysFor("name", "titles");
const GREETINGS = keysFor("name", "greetings");
/** Words that announce a name, and are part of one only in its middle. */
const ROLES = keysFor("name", "roles");
const BREAKS = keysFor("name", "breaks");
const PARTICLES = keysFor("name", "particles");
const NO_PERSON = keysFor("name", "firms");
const SUFFIX = /^(?:Jr|JR|Sr|II|III|IV)$/;
const BRACKETED_CODE = / ?\([A-Z]{3}\)/y;
const GLUED_TITLE = /(?<=[A-Z]{3})(?:MRS|MR|MSTR|MISS|MS)$/;

const givenNames = lazy(() => new Set(GIVEN_NAMES.split(/[,\n]/)));
const ownNames = userPhrases((names: string[]) => names.map((name): [string, boolean] => [name, true]));

function isName(word: Word | undefined): boolean {
  return word?.capitalised === true && !TITLES.has(word.key) && !BREAKS.has(word.key);
}

function isJoined(previous: Word, { gap }: Word): boolean {
  return gap === " " || gap === "-" || (/^\. ?$/.test(gap) && (previous.text.length === 1 || previous.key === "st"));
}

/** The last word of the names, initials and particles that follow each other from `first` on. */
function runEnd(words: Word[], first: number): number {
  let last = first;
  for (let index = first + 1; index < words.length && isJoined(words[index - 1]!, words[index]!); index++) {
    const word = words[index]!;
    if (isName(word) || (word.gap === "-" && !BREAKS.has(word.key))) last = index;
    else if (!PARTICLES.has(word.key) || index - last > 2) break;
  }
  return last;
}

/** `DOE/JOHN MR`, as booking systems write it, often with the title glued on. */
function surnameFirst(
  text: string,
  words: Word[],
  first: number,
  slash: number,
  last: number,
): WordedMention | undefined {
  const [surname, given] = [
    text.slice(words[first]!.start, words[slash - 1]!.end),
    text.slice(words[slash]!.start, words[last]!.end),
  ];
  if (Math.min(surname.length, given.length) < 2 || last - first >= MAX_NAMES_WITH_EVIDENCE) return undefined;
  const title = GLUED_TITLE.exec(words[last]!.text)?.[0] ?? "";
  const bare = given.slice(0, given.length - title.length);
  // `WILLIAMS` ends in a title too.
  const glued = title !== "" && (title !== "MS" || (givenNames().has(fold(bare)) && !/^(?:WILLIA|ADA)$/.test(bare)));
  const name = glued ? bare : given;
  const titled = glued || (TITLES.has(words[last + 1]?.key ?? "") && words[last + 1]!.gap === " ");
  const known = givenNames().has(fold(name.split(" ")[0]!));
  if (!titled && !known && given !== given.toUpperCase()) return undefined;
  const strength = titled ? 0.95 : known ? 0.8 : surname.length + name.length > 6 ? 0.4 : 0.1;
  return nameAt(words[first]!.start, words[slash]!.start + name.length, `${name} ${surname}`, strength);
}

/** How much the word before says that a name follows. */
function announcement(words: Word[], first: number): number {
  const before = words[first - 1];
  if (!before || !/^[.:,]? ?$/.test(words[first]!.gap)) return 0;
  if (TITLES.has(before.key)) return 0.6;
  return GREETINGS.has(before.key) ? 0.4 : ROLES.has(before.key) ? 0.25 : 0;
}

function plainName(
  text: string,
  words: Word[],
  first: number,
  last: number,
  context: Context,
): WordedMention | undefined {
  const run = words.slice(first, last + 1);
  const own = ownNames(context.dictionaries?.["person-name"]);
  const listed = own !== undefined && run.some((_, offset) => own.at(words, first + offset));
  const announced = announcement(words, first);
  const isEnoughAlone = listed || announced >= 0.4 || (announced > 0 && givenNames().has(run[0]!.key));
  if (first === last && !isEnoughAlone) return undefined;
  const names = run.filter((word, index) => index === 0 || (word.gap !== "-" && !PARTICLES.has(word.key)));
  const given = names.some((word, index) => index < Math.max(1, names.length - 1) && givenNames().has(word.key));
  const initials = names.slice(0, -1).some((word) => word.text.length === 1 && text[word.end] === ".");
  if (names.length > (listed || announced || givenNames().has(run[0]!.key) ? MAX_NAMES_WITH_EVIDENCE : MAX_NAMES))
    return undefined;
  if (names.every((word) => word.text.length === 1) || (names.length === 1 && !isEnoughAlone)) return undefined;

  let strength = 0.3 + announced + (givenNames().has(run[0]!.key) ? 0.4 : given ? 0.1 : 0) + (initials ? 0.3 : 0);
  if (names.length === 1 || run.some(({ key }) => NO_PERSON.has(key))) strength *= 0.45;
  const suffix = words[last + 1];
  const final = suffix && /^,? $/.test(suffix.gap) && SUFFIX.test(suffix.text) ? suffix : run.at(-1)!;
  const end = final.end + (/^[JS]r$/.test(final.text) && text[final.end] === "." ? 1 : 0);
  return nameAt(run[0]!.start, end, text.slice(run[0]!.start, end), listed ? 0.95 : Math.min(strength, 0.95));
}

/** "London Heathrow", "Charles de Gaulle (CDG)". The table of airports is dear to load, so pages use it only before a code. */
function isAirport(text: string, words: Word[], first: number, last: number, { sent }: Context): boolean {
  if (announcement(words, first) || !(sent || matchAt(BRACKETED_CODE, text, words[last]!.end))) return false;
  const run = airportRunAt(words, first);
  return run !== undefined && run.last >= last && run.strength >= 0.85;
}

function mentionAt(
  text: string,
  words: Word[],
  first: number,
  last: number,
  context: Context,
): WordedMention | undefined {
  const next = words[last + 1];
  if (next && isName(next) && /^ ?\/ ?$/.test(next.gap) && (next.gap === "/" || first === last)) {
    const mention = surnameFirst(text, words, first, last + 1, runEnd(words, last + 1));
    if (mention) return mention;
  }
  if (DIGIT.test(text[words[first]!.start - 1] ?? "")) return undefined;
  // `Doe, John`: one word before the comma is no name by itself.
  if (
    first === last &&
    next?.gap === ", " &&
    next.capitalised &&
    givenNames().has(next.key) &&
    /(?:^|\t|[:;] )$/.test(words[first]!.gap)
  ) {
    const final = words[runEnd(words, last + 1)]!;
    const [start, end] = [words[first]!.start, final.end];
    if (final === next || final.text.length === 1) return nameAt(start, end, text.slice(start, end), 0.55);
  }
  return last - first < 2 * MAX_NAMES_WITH_EVIDENCE ? plainName(text, words, first, last, context) : undefined;
}

function find(text: string, context: Context): WordedMention[] {
  if (!MAY_HOLD_NAME.test(text)) return [];
  const words = wordsOf(text);
  const mentions: WordedMention[] = [];
  for (let first = 0; first < words.length; first++) {
    const word = words[first]!;
    if (!isName(word) || GREETINGS.has(word.key) || ROLES.has(word.key) || word.start < (mentions.at(-1)?.end ?? 0))
      continue;
    const last = runEnd(words, first);
    const mention = mentionAt(text, words, first, last, context);
    if (mention && !isAirport(text, words, first, last, context)) mentions.push(mention);
    first = last;
  }
  return mentions;
}

/** The same for either order of the names, with or without a title. */
function keyOf(name: string): string {
  const keys = wordsOf(name).map(({ key }) => key);
  return keys
    .filter((key) => !TITLES.has(key))
    .sort()
    .join(" ");
}

const parseLabel = labelParser((text) => keyOf(text.includes("/") ? (find(text, {})[0]?.text ?? text) : text));

export const personName: Annotator<WordedMention> = {
  fitTrait: "nameFit",
  hint: "anywhere",
  isPersonal: true,
  mailData: "words",
  isStrictInMail: true,
  find,
  read: ({ text }) => ({ value: text }),
  couldMean: ({ key }, label) => key !== "" && key === parseLabel(label),
  same: (value, label) => parseLabel(value) !== "" && parseLabel(value) === parseLabel(label),
};
