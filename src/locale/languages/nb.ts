import type { Language } from "../table.ts";

export const nb: Language = {
  grammar: { frequent: "og|til|ikke|ved|fra|af", no: "nei" },
  range: { between: "mellom", upTo: "opptil" },
  rate: { week: "uke" },
  name: { greetings: "hei" },
  price: {
    former: "før|førpris|veil. pris",
    plain: "pris|ordinær pris|vanlig pris",
    current: "nå|tilbud|salgspris",
    saving: "spar|du sparer|rabatt",
    off: "rabatt",
    instalment: "delbetaling",
    extra: "frakt|medlemspris",
  },
  dated: { published: "publisert", updated: "oppdatert|endret" },
};
