import type { Language } from "../table.ts";

export const da: Language = {
  grammar: { frequent: "og|til|ikke|ved|fra|af" },
  date: { the: "d." },
  range: { to: "til", between: "mellem", and: "og", from: "fra", upTo: "op til" },
  rate: { per: "pr|pr.", hour: "time", night: "nat", week: "uge", month: "måned|md" },
  name: { titles: "fru|hr", greetings: "kære" },
  cues: { phone: "tlf", flight: "fly" },
  travel: { airport: "lufthavn" },
  headers: { from: "fra", to: "til", cc: "kopi", date: "dato|sendt", subject: "emne", other: "svar til" },
  mail: { forward: "vs|videresend", introduction: "videresendt" },
  shortWeekdays: { 4: "tor", 2: "tir" },
  currencies: { kr: "kroner" },
  price: {
    former: "før|førpris|vejl. pris",
    plain: "pris|normalpris",
    current: "nu|tilbud|tilbudspris|udsalgspris",
    saving: "spar|du sparer|rabat",
    off: "rabat",
    instalment: "afbetaling",
    extra: "fragt|levering|medlemspris",
  },
  dated: { published: "udgivet|publiceret", updated: "opdateret|ændret" },
};
