import { keysFor } from "../locale/words.ts";
import { wordSet } from "../util/text.ts";
import { type Airport, airportsByCode, airportsByWord, LARGE, MAIN, namesArea } from "./airport-table.ts";
import type { Word } from "./words.ts";

/** Adjacent words that name one airport. */
export interface AirportRun {
  first: number;
  last: number;
  /** The airports that fit equally well, the largest first. */
  airports: Airport[];
  by: "code" | "name" | "city";
  strength: number;
}

const MAX_WORDS = 14;
const MAX_CANDIDATES = 16;
/** `Riga (RIX), Riga` says a word twice; nothing says it three times. */
const MAX_REPEATS = 2;
const SAYS_AIRPORT = keysFor("travel", "airport");
/** Words in airports' names that tell none from another. */
export const GENERIC = new Set([...SAYS_AIRPORT, ...keysFor("travel", "generic")]);
const PARTICLES = wordSet("de di da do del of am");
const JOINS = /^[.)]? ?[,/–-]? ?\(?$/;

export const CODE = /^[A-Z]{3}$/;

export function isCode(word: Word): boolean {
  return word.end - word.start === 3 && CODE.test(word.text);
}

function narrow(candidates: Airport[] | undefined, word: Word, inArea: boolean): Airport[] {
  const named = airportsByWord().get(word.key) ?? [];
  const coded = isCode(word) ? airportsByCode().get(word.text) : undefined;
  if (!candidates) return coded && !named.includes(coded) ? [coded, ...named] : named;
  return candidates.filter(
    (airport) => airport === coded || named.includes(airport) || (inArea && namesArea(airport, word.key)),
  );
}

/** How well the words name one airport. A code outweighs a name, and a name a city. */
function judge(airport: Airport, words: Word[]): { score: number; by: AirportRun["by"]; strength: number } {
  const keys = words.map(({ key }) => key);
  const covered = (phrase: string[]) => phrase.every((word) => keys.includes(word));
  const city = airport.cities.find(covered);
  const name = airport.names.find(covered);
  const ownWord = keys.find(
    (key) => key.length > 3 && !city?.includes(key) && airport.names.some((words) => words.includes(key)),
  );
  const saysAirport = keys.some((key) => SAYS_AIRPORT.has(key));
  const large = airport.size >= LARGE;

  // In `SAN JOSE` the first word is part of a name and no code.
  const codes = words.filter(({ text }) => text === airport.code).length;
  const spelt = [city, name].some(
    (phrase) => phrase && phrase.length > 1 && phrase.includes(airport.code.toLowerCase()),
  );
  if (codes > (spelt ? 1 : 0))
    return { score: city || ownWord ? 6 : 1, by: "code", strength: city || ownWord ? 0.98 : 0 };
  if (city && (name || ownWord)) return { score: 5, by: "name", strength: 0.92 };
  if (city) return { score: 4, by: "city", strength: saysAirport ? 0.85 : large ? 0.6 : city.length > 1 ? 0.45 : 0.3 };
  if (name && saysAirport) return { score: 4, by: "name", strength: 0.85 };
  if (name && name.join("").length > 3) return { score: large ? 4 : 3, by: "name", strength: large ? 0.55 : 0.25 };
  // `Barajas` or `Kennedy`: one word of a longer name, which no other airport has.
  const telling = large && ownWord && ownWord.length > 5 && airportsByWord().get(ownWord)!.length === 1;
  return {
    score: telling || (large && ownWord && saysAirport) ? 2 : 0,
    by: "name",
    strength: saysAirport ? 0.7 : 0.35,
  };
}

function best(candidates: Airport[], words: Word[], first: number, last: number): AirportRun | undefined {
  const run = words.slice(first, last + 1);
  const judged = candidates.map((airport) => ({ airport, ...judge(airport, run) })).filter(({ score }) => score > 0);
  judged.sort(
    (a, b) =>
      b.score - a.score ||
      Number(b.airport.size >= LARGE) - Number(a.airport.size >= LARGE) ||
      Number(b.by === "city") - Number(a.by === "city") ||
      b.airport.size - a.airport.size,
  );
  const [top] = judged;
  if (!top) return undefined;
  const airports = judged.filter(({ score, by }) => score === top.score && by === top.by).map(({ airport }) => airport);
  const rival = airports
    .slice(1)
    .some(
      ({ size, area }) =>
        size >= Math.min(top.airport.size, LARGE) ||
        (top.airport.size === MAIN && area.startsWith(top.airport.area.slice(0, 2))),
    );
  return { first, last, airports, by: top.by, strength: rival ? top.strength * 0.7 : top.strength };
}

/** Whether a word that would fit is rather the next stop: `Manchester - Boston`, `TXL-BRU, BRU-TXL`. */
function startsNext(words: Word[], index: number, candidates: Airport[]): boolean {
  const { text, key, gap } = words[index]!;
  if (CODE.test(text) && text === words[index - 1]!.text && !gap.includes("(")) {
    return gap !== " " || /[–/-]/.test(words[index + 1]?.gap ?? "");
  }
  const isOtherCity = (airport: Airport) =>
    airport.size >= LARGE && !candidates.includes(airport) && airport.cities.some(([word]) => word === key);
  return /^ [–-] $/.test(gap) && (airportsByWord().get(key)?.some(isOtherCity) ?? false);
}

/** The longest run from a word on, of which every word fits one airport. */
export function airportRunAt(words: Word[], first: number): AirportRun | undefined {
  const { key } = words[first]!;
  const mayOpen = airportsByWord().has(key) || GENERIC.has(key) || isCode(words[first]!);
  if (!mayOpen) return undefined;
  let candidates: Airport[] | undefined;
  const steps: [last: number, candidates: Airport[]][] = [];
  let inArea = false;
  for (let index = first; index < Math.min(words.length, first + MAX_WORDS); index++) {
    const word = words[index]!;
    if (candidates && startsNext(words, index, candidates)) break;
    if (steps.filter(([step]) => words[step]!.key === word.key).length >= MAX_REPEATS) break;
    if (index > first && !JOINS.test(word.gap)) break;
    // Only after a comma or a bracket: `New York - Buffalo` is a route.
    inArea = /[,(]/.test(word.gap) || (inArea && word.gap === " ");
    const generic = GENERIC.has(word.key) && (candidates ? !/[,–-]/.test(word.gap) : SAYS_AIRPORT.has(word.key));
    if (!generic) {
      const fitting =
        word.capitalised || (candidates && /^[ -]$/.test(word.gap)) ? narrow(candidates, word, inArea) : [];
      if (fitting.length > 0) candidates = fitting;
      else if (word.gap === " " && PARTICLES.has(word.key) && index > first) continue;
      else break;
    }
    if (candidates && (word.capitalised || generic)) steps.push([index, candidates]);
  }
  for (const [last, fitting] of steps.reverse()) {
    // Words that fit dozens of airports, such as `San`, name none.
    if (fitting.length > MAX_CANDIDATES) break;
    const run = best(fitting, words, first, last);
    if (run) return run;
  }
  return undefined;
}
