import type { Language } from "../table.ts";

export const nl: Language = {
  grammar: { frequent: "het|een|uw|voor|niet|naar|zijn|wij", by: "door", no: "nee" },
  date: { at: "om|op" },
  time: { at: "om", oClock: "uur", duration: "duur" },
  range: { to: "tot|t/m", between: "tussen", and: "en", from: "vanaf", upTo: "tot" },
  rate: { hour: "uur", day: "dag", month: "maand|mnd", year: "jaar" },
  name: { roles: "door", titles: "dhr|mevr|mevrouw|meneer", greetings: "beste", particles: "van|ter|ten" },
  cues: { tracking: "zending|track & trace", flight: "vlucht" },
  travel: { airport: "luchthaven" },
  headers: { from: "van", to: "aan", date: "verzonden", subject: "onderwerp", other: "antwoord aan" },
  mail: { forward: "doorst", reply: "antw", introduction: "doorgestuurd bericht" },
  relative: { "1 one": "een", "-1 side": "afgelopen|vorige", "1 side": "volgende" },
  page: { refusal: "niet gevonden" },
  price: {
    former: "adviesprijs|oude prijs|voorheen|in plaats van|meestal",
    plain: "prijs|normale prijs|oorspronkelijke prijs",
    current: "nu|nu voor|voor|aanbieding|aanbiedingsprijs|actieprijs|onze prijs",
    saving: "bespaar|je bespaart|u bespaart|korting",
    off: "korting|voordeel",
    instalment: "termijnen van",
    extra: "verzendkosten|verzending|statiegeld",
  },
  dated: { published: "gepubliceerd|geplaatst", updated: "bijgewerkt|gewijzigd|aangepast|geüpdatet" },
};
