import { squeeze } from "../util/squeeze.ts";
import { fold, labelParser, lazy, matchAt, rowsOf, scan, wordSet } from "../util/text.ts";
import { AREAS } from "./dictionaries/areas.generated.ts";
import { CITY_NAMES } from "./dictionaries/cities.ts";
import { TOWNS } from "./dictionaries/towns.generated.ts";
import type { Annotator, Context } from "./types.ts";
import { WordedMention } from "./worded.ts";
import { MAY_HOLD_NAME, Phrases, userPhrases, type Word, wordsOf } from "./words.ts";

const placeIn = (line: string, start: number, end: number, strength: number) =>
  new WordedMention("place", keyOf, start, end, line.slice(start, end), strength);

/** One step of `Ann Arbor, MI, USA`. An `area` is a region or a country. */
interface Part {
  kind: "town" | "area" | "code" | "unknown";
  last: number;
}

const MAX_PARTS = 5;
const MAX_UNKNOWN_WORDS = 3;
const MORE_AREAS =
  "usa,uk,uae,united states of america,the netherlands,holland,great britain,czech republic,korea,europe,remote";
const EVERYDAY =
  wordSet(`reading mobile nice split bath mission enterprise independence surprise normal orange sale best
  liberty union central university commerce security paradise spring victoria george jordan chad como para van man of`);
const PREFIXES = wordSet("north south east west new old greater central downtown upper lower port fort lake mount");
const SEPARATOR = /^\.? ?(?:, ?|[-–/] ?|\()$/;
const POSTCODE_AFTER =
  /,? (?:\d{5}(?:-\d{3,4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|(?<=[A-Z]{2} )\d{4})\b/y;
const POSTCODE_BEFORE = /(?<=(?:^|\t|, )(\d{5} ))/y;
const WHOLE_CELL = /(?<=^|\t)\p{Lu}[\p{L}.'’-]{1,24}(?:,? \p{Lu}[\p{L}.'’-]{1,24}){0,3}(?=\t|$)/gu;

const gazetteer = lazy(() => {
  const areas = rowsOf(AREAS, "|");
  const towns = (TOWNS + CITY_NAMES).split(/[,\n]/);
  const areaNames = [...areas.map(([, names]) => names), MORE_AREAS].join().split(",");
  const entries = (names: string[], kind: Part["kind"]) => names.map((name): [string, Part["kind"]] => [name, kind]);
  return {
    names: new Phrases([...entries(towns, "town"), ...entries(areaNames, "area")].filter(([name]) => name)),
    countries: new Set(areas.flatMap(([code = ""]) => (code.length === 2 ? code : []))),
    states: new Set(areas.flatMap(([code = ""]) => /^(?:US|CA|AU|BR)-(\w+)$/.exec(code)?.[1] ?? [])),
  };
});

const ownPlaces = userPhrases((names: string[]) => names.map((name): [string, Part["kind"]] => [name, "town"]));

function knownAt(words: Word[], index: number, context: Context): Part | undefined {
  const word = words[index];
  if (!word?.capitalised) return undefined;
  const { names, countries, states } = gazetteer();
  const own = ownPlaces(context.dictionaries?.place)?.at(words, index);
  const builtIn = names.at(words, index);
  const name = own && own.last >= (builtIn?.last ?? 0) ? own : builtIn;
  if (name) return { kind: name.value, last: name.last };
  if (word.end - word.start <= 3 && (states.has(word.text) || countries.has(word.text)))
    return { kind: "code", last: index };
  const after = PREFIXES.has(word.key) && words[index + 1]?.gap === " " ? names.at(words, index + 1) : undefined;
  return after && words[index + 1]!.capitalised ? { kind: "town", last: after.last } : undefined;
}

/** Capitalised words that no dictionary holds, up to the next known name. */
function unknownAt(words: Word[], index: number, context: Context): Part | undefined {
  if (!words[index]?.capitalised) return undefined;
  let last = index;
  while (/^(?:\.? |-)$/.test(words[last + 1]?.gap ?? "") && words[last + 1]!.capitalised) {
    if (++last - index >= MAX_UNKNOWN_WORDS || knownAt(words, last, context)) return undefined;
  }
  return { kind: "unknown", last };
}

function partsAt(words: Word[], first: number, context: Context): Part[] {
  const start = knownAt(words, first, context) ?? unknownAt(words, first, context);
  const parts = start ? [start] : [];
  while (parts.length > 0 && parts.length < MAX_PARTS) {
    const previous = parts.at(-1)!;
    const index = previous.last + 1;
    const gap = words[index]?.gap ?? "";
    if (gap !== " " && !SEPARATOR.test(gap)) break;
    const known = knownAt(words, index, context);
    const isState = known?.kind === "code" && gazetteer().states.has(words[index]!.text);
    const widens = known?.kind === "area" || known?.kind === "code";
    const comma = gap.includes(",");
    // `US-CA-Santa Ana` and `UK - London` go from the wide to the narrow.
    const narrows =
      gap.includes("-") &&
      previous.kind !== "town" &&
      previous.kind !== "unknown" &&
      words[previous.last]!.text.length <= 3;
    let part: Part | undefined;
    if (narrows) part = known ?? (parts.length > 1 ? unknownAt(words, index, context) : undefined);
    else if (previous.kind === "unknown") part = comma && (isState || known?.kind === "area") ? known : undefined;
    else if (previous.kind === "code" && parts.length === 1) part = undefined;
    else if (gap === " ") part = isState && previous.kind !== "code" ? known : undefined;
    else if (comma || gap.includes("(")) part = widens ? known : undefined;
    else part = isState || (known?.kind === "area" && previous.kind === "town") ? known : undefined;
    if (!part) break;
    parts.push(part);
  }
  return parts;
}

function find(text: string, context: Context): WordedMention[] {
  if (!MAY_HOLD_NAME.test(text)) return [];
  const words = wordsOf(text);
  const mentions: WordedMention[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    const floor = mentions.at(-1)?.end ?? 0;
    if (!word.capitalised || word.start < floor) continue;
    const parts = partsAt(words, index, context);
    const [head] = parts;
    if (!head || (parts.length === 1 && (head.kind === "unknown" || head.kind === "code"))) continue;
    const last = parts.at(-1)!.last;
    const zipBefore = matchAt(POSTCODE_BEFORE, text, word.start)?.[1]?.length ?? 0;
    const start = word.start - zipBefore >= floor ? word.start - zipBefore : word.start;
    let end = words[last]!.end;
    if (text[end] === ")" && text.slice(start, end).includes("(")) end++;
    const zipAfter = matchAt(POSTCODE_AFTER, text, end)?.[0].length ?? 0;

    // A name between other capitalised words is more often a person's or a firm's.
    const joined = (next?: Word, other?: Word) => next?.gap === " " && other?.capitalised;
    const doubtful =
      (last === index && EVERYDAY.has(word.key)) ||
      joined(word, words[index - 1]) ||
      joined(words[last + 1], words[last + 1]);
    let strength = doubtful ? 0.35 : 0.7;
    if (parts.length > 1) strength = head.kind === "unknown" ? 0.65 : 0.92;
    if (zipAfter || zipBefore) strength = parts.length > 1 ? 0.98 : 0.8;
    mentions.push(placeIn(text, start, end + zipAfter, strength));
    index = last;
  }
  if (mentions.length > 0) return mentions;
  return scan(text, WHOLE_CELL, ({ index, 0: cell }) => placeIn(text, index, index + cell.length, 0.15));
}

function keyOf(text: string): string {
  return squeeze(fold(text));
}

const parseLabel = labelParser(keyOf);

export const place: Annotator<WordedMention> = {
  fitTrait: "placeFit",
  hint: "inLongerText",
  mailData: "whole",
  find,
  read: ({ text }) => ({ value: text }),
  couldMean: ({ key }, label) => key === parseLabel(label),
  same: (value, label) => parseLabel(value) === parseLabel(label),
};
