import type { Language } from "../table.ts";

export const sv: Language = {
  grammar: { frequent: "och|att|för|är|till|från|inte|ditt", and: "och", by: "av", yes: "sant", no: "nej|falskt" },
  date: { the: "den", ordinals: ":a|:e", at: "kl|kl.|den" },
  time: { at: "kl|kl.|klockan", duration: "restid|flygtid" },
  range: { to: "till", between: "mellan", and: "och", from: "från", upTo: "upp till" },
  rate: { per: "i|om", hour: "timme|tim", night: "natt", week: "vecka", month: "månad|mån", year: "år" },
  name: { greetings: "hej|kära", roles: "resenär", breaks: "vuxen|och", particles: "af|av" },
  cues: { tracking: "kolli|sändnings", phone: "tfn|mobil", booking: "referens|kod", flight: "flyg", is: "är" },
  travel: { airport: "flygplats", noCodes: "och|att" },
  headers: { from: "från", to: "till", cc: "kopia", date: "skickat", subject: "ämne", other: "svara till|svar till" },
  mail: { forward: "vb", reply: "sv", introduction: "vidarebefordrat" },
  page: { refusal: "hittades inte" },
  relative: { "1 one": "en|ett", "-1 side": "förra", "1 side": "nästa" },
  currencies: { kr: "kronor" },
  price: {
    former: "tidigare|tidigare pris|förr|rek. pris",
    plain: "pris|ord. pris|ordinarie pris|ord",
    current: "nu|rea|reapris|kampanjpris|vårt pris",
    saving: "spara|du sparar|rabatt",
    off: "rabatt",
    instalment: "delbetala|delbetalning",
    extra: "frakt|jämförpris|medlemspris|lägsta pris",
  },
  dated: { published: "publicerad|publicerat", updated: "uppdaterad|uppdaterat|ändrad" },
};
