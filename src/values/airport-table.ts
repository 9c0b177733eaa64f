import { lazy, rowsOf, wordSet } from "../util/text.ts";
import { AIRPORTS } from "./dictionaries/airports.generated.ts";
import { AREAS } from "./dictionaries/areas.generated.ts";
import { CITY_AIRPORTS, CITY_NAMES, MORE_AIRPORTS } from "./dictionaries/cities.ts";

export interface Airport {
  code: string;
  /** From 1 to 3; a city's main airport has 4. */
  size: number;
  /** `DE`, or `US-MI` with a region. */
  area: string;
  /** Each name as its words. */
  cities: string[][];
  names: string[][];
}

export const LARGE = 3;
export const MAIN = 4;

/** Words that some airport is named by, but that mean something else in an itinerary. */
const NO_NAMES = wordSet("terminal central north south east west new main gate station island");

const phrases = (list = "") => (list ? list.split(",").map((phrase) => phrase.split(" ")) : []);

function readAirports(): Map<string, Airport> {
  const byCode = new Map<string, Airport>();
  for (const [code = "", size, area = "", cities, names] of rowsOf(AIRPORTS + MORE_AIRPORTS, "|")) {
    byCode.set(code, { code, size: Number(size), area, cities: phrases(cities), names: phrases(names) });
  }
  for (const entry of CITY_AIRPORTS.split(/,\s*/)) {
    const city = entry.replace(/ [A-Z].*/, "");
    for (const [index, code] of entry
      .slice(city.length + 1)
      .split(" ")
      .entries()) {
      const airport = byCode.get(code);
      airport?.cities.push(city.split(" "));
      if (airport && index === 0) airport.size = MAIN;
    }
  }
  const translations = new Map(rowsOf(CITY_NAMES, ",").flatMap((names) => names.map((name) => [name, names.join()])));
  for (const airport of byCode.values()) {
    const cities = new Set(airport.cities.map((city) => city.join(" ")));
    airport.names = airport.names.filter((name) => !cities.has(name.join(" ")) && !NO_NAMES.has(name.join(" ")));
    if (airport.size < 2) continue;
    airport.cities.push(...[...cities].flatMap((city) => phrases(translations.get(city))));
  }
  return byCode;
}

export const airportsByCode = lazy(readAirports);

/** For each word, the airports that have it in a name or in their city's. */
export const airportsByWord = lazy(() => {
  const byWord = new Map<string, Airport[]>();
  for (const airport of airportsByCode().values()) {
    for (const phrase of [...airport.cities, ...airport.names]) {
      for (const word of phrase) {
        const airports = byWord.get(word);
        if (!airports) byWord.set(word, [airport]);
        else if (airports.at(-1) !== airport) airports.push(airport);
      }
    }
  }
  return byWord;
});

const areaWords = lazy(() => {
  const extra: Record<string, string> = { US: ",usa", GB: ",uk", AE: ",uae" };
  return new Map(
    rowsOf(AREAS, "|").map(([code = "", names]) => [code, new Set((names + (extra[code] ?? "")).split(/[ ,]/))]),
  );
});

/** Whether a word is the code, or part of a name, of the airport's country or region. */
export function namesArea({ area }: Airport, key: string): boolean {
  const [country = "", region = ""] = area.split("-");
  if (key === country.toLowerCase() || key === region.toLowerCase()) return true;
  return Boolean(areaWords().get(country)?.has(key) || areaWords().get(area)?.has(key));
}
