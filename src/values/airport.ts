import { wordsFor } from "../locale/words.ts";
import { DIGIT, labelParser, matchAt, strongest } from "../util/text.ts";
import { type AirportRun, airportRunAt, CODE, isCode } from "./airport-name.ts";
import { airportsByCode, LARGE, namesArea } from "./airport-table.ts";
import { isCalendarWord } from "./calendar.ts";
import { COMMON_CODES } from "./currency-signs.ts";
import { SUCCESSIONS } from "./dictionaries/cities.ts";
import type { Annotator, Context, Mention } from "./types.ts";
import { MAY_HOLD_NAME, userPhrases, type Word, wordsOf } from "./words.ts";

/** The key is the likeliest IATA code. */
export interface AirportMention extends Mention {
  by: AirportRun["by"];
  /** All airports that the text can mean, such as those of one city. */
  codes: string[];
  country?: string;
  /** Several airports fit and none is the main one, or the city is followed by an airport that no table holds. */
  unsettled?: boolean;
}

const EVERYDAY = new Set(wordsFor("travel", "noCodes").map((word) => word.toUpperCase()));
const OTHER_AIRPORT = /(?: [A-Z][A-Za-z]{2,20}){1,2} (?:Airport|AIRPORT)\b/y;

const ownAirports = userPhrases((names: Record<string, string>) => Object.entries(names));

function isEveryday(code: string): boolean {
  return EVERYDAY.has(code) || COMMON_CODES.has(code) || isCalendarWord(code);
}

function inBrackets(text: string, { start, end }: { start: number; end: number }): boolean {
  return /[([]/.test(text[start - 1] ?? "") && /[)\]]/.test(text[end] ?? "");
}

function touchesDigit(text: string, { start, end }: Word): boolean {
  return DIGIT.test(text.charAt(start - 1) + text.charAt(end));
}

function codeStrength(code: string, bracketed: boolean): number {
  const size = airportsByCode().get(code)?.size;
  if (isEveryday(code)) return !size ? 0.05 : (size >= LARGE ? 0.4 : 0.15) + (bracketed ? 0.3 : 0);
  if (!size) return bracketed ? 0.45 : 0.12;
  return bracketed ? 0.95 : size >= LARGE ? 0.8 : 0.45 + size * 0.07;
}

function codeMention(start: number, end: number, code: string, strength: number): AirportMention {
  return { type: "airport", start, end, key: code, strength, by: "code", codes: [code] };
}

function runMention(text: string, words: Word[], run: AirportRun, floor: number, context: Context): AirportMention {
  const [airport, second] = [run.airports[0]!, run.airports[1]];
  const [before, first] = [words[run.first - 1], words[run.first]!];
  // `Sicily-Catania` starts with the airport's region.
  const withRegion =
    before && before.start >= floor && first.gap === "-" && before.key.length > 3 && namesArea(airport, before.key);
  const span = { start: withRegion ? before.start : first.start, end: words[run.last]!.end };
  const succession = run.by === "city" ? SUCCESSIONS.get(airport.code) : undefined;
  return {
    type: "airport",
    ...span,
    key: succession && context.sent && context.sent < succession.since ? succession.former : airport.code,
    strength: run.strength || codeStrength(airport.code, inBrackets(text, span)),
    by: run.by,
    codes: run.airports.map(({ code }) => code),
    country: airport.area.slice(0, 2),
    unsettled: second?.size === airport.size || (run.by === "city" && matchAt(OTHER_AIRPORT, text, span.end) !== null),
  };
}

/** Codes that no name backs: any three capitals, or two known codes glued as in `AMDAUH`. */
function bareCodes(text: string, word: Word, hasDigits: boolean): AirportMention[] {
  if (isCode(word))
    return [codeMention(word.start, word.end, word.text, codeStrength(word.text, inBrackets(text, word)))];
  if (word.end - word.start !== 6) return [];
  const codes = /^([A-Z]{3})([A-Z]{3})$/.exec(word.text)?.slice(1) ?? [];
  if (!codes.length || !codes.every((code) => airportsByCode().has(code))) return [];
  const strength = Math.min(hasDigits ? 0.6 : 0.3, ...codes.map((code) => codeStrength(code, false)));
  return codes.map((code, index) => codeMention(word.start + 3 * index, word.start + 3 * index + 3, code, strength));
}

/** Of two neighbours that disagree, the one that says which airport both mean: `Oslo (XYZ)`, `Frankfurt Hahn`. */
function overruling(text: string, left: AirportMention, right: AirportMention): AirportMention | undefined {
  const gap = text.slice(left.end, right.start);
  const isBracketedCode = (mention: AirportMention) =>
    mention.by === "code" && mention.strength > 0.4 && inBrackets(text, mention);
  if (/^\)? ?[([]$/.test(gap) && left.by !== "code" && isBracketedCode(right)) return right;
  if (
    /^[)\]] $/.test(gap) &&
    right.by === "city" &&
    isBracketedCode(left) &&
    /(?:^|[\t:,–-] ?)[([]$/.test(text.slice(Math.max(0, left.start - 3), left.start))
  )
    return left;
  if (left.by === "code" && right.by === "code") return undefined;
  if (left.key === right.key && /^\)?,? ?\(?$/.test(gap) && gap) return left.strength >= right.strength ? left : right;
  if (left.country !== right.country || !/^(?: | ?\()$/.test(gap)) return undefined;
  if (left.by === "city" && (right.by === "name" || inBrackets(text, right))) return right;
  return left.by === "name" && right.by === "city" && inBrackets(text, right) ? left : undefined;
}

/** Takes in the other half of a bracket that the mention cuts through. */
function closeBrackets(text: string, mention: AirportMention): void {
  const brackets = text.slice(mention.start, mention.end).replace(/[^()[\]]/g, "");
  if (/[([]$/.test(brackets) && /[)\]]/.test(text[mention.end] ?? "")) mention.end++;
  if (/^[)\]]/.test(brackets) && /[([]/.test(text[mention.start - 1] ?? "")) mention.start--;
}

function find(text: string, context: Context): AirportMention[] {
  if (!MAY_HOLD_NAME.test(text)) return [];
  const words = wordsOf(text);
  const own = ownAirports(context.dictionaries?.airport);
  const hasDigits = DIGIT.test(text);
  const mentions: AirportMention[] = [];
  const add = (mention: AirportMention) => {
    const previous = mentions.at(-1);
    const winner = previous && overruling(text, previous, mention);
    if (winner) {
      const strength = Math.max(previous.strength, mention.strength);
      mentions[mentions.length - 1] = { ...winner, start: previous.start, end: mention.end, strength };
    } else mentions.push(mention);
  };
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    if (!word.capitalised || (hasDigits && touchesDigit(text, word))) continue;
    const added = own?.at(words, index);
    const run = airportRunAt(words, index);
    if (added && added.last >= (run?.last ?? 0)) {
      add({ ...codeMention(word.start, words[added.last]!.end, added.value, 0.95), by: "name" });
      index = added.last;
    } else if (run) {
      add(runMention(text, words, run, mentions.at(-1)?.end ?? 0, context));
      index = run.last;
    } else bareCodes(text, word, hasDigits).forEach(add);
  }
  for (const mention of mentions) closeBrackets(text, mention);
  return mentions;
}

const parseLabel = labelParser((text) => {
  const upper = text.toUpperCase();
  return CODE.test(upper) ? upper : strongest(find(upper, {}))?.key;
});

export const airport: Annotator<AirportMention> = {
  nameGap: (texts) => (texts.every((text) => /\p{L} \([A-Z]{3}\)\s*$/u.test(text)) ? "<place> (<airport>)" : undefined),
  mailData: "whole",
  isUniqueInRow: true,
  find,
  read: ({ key, unsettled }) => (unsettled ? undefined : { value: key }),
  couldMean({ codes }, label, context) {
    const own = typeof label === "string" && context.dictionaries?.airport ? find(label, context)[0]?.key : undefined;
    return codes.includes(parseLabel(label) ?? "") || codes.includes(own ?? "");
  },
  same: (value, label) => value === parseLabel(label),
};
