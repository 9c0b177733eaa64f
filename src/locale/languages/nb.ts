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
  stock: {
    inStock: "på lager",
    limited: "få igjen",
    preOrder: "forhåndsbestill",
    outOfStock: "utsolgt|ikke på lager",
    buy: "legg i handlekurv|legg i handlekurven",
  },
  status: {
    confirmed: "bekreftet|bekreftelse",
    changed: "endret|endring",
    cancelled: "kansellert|innstilt|avbestilt",
    shipped: "sendt|på vei",
    outForDelivery: "leveres i dag",
    delivered: "levert",
    delayed: "forsinket",
    notYet: "blir|vil bli|forventes",
    not: "ikke",
  },
};
