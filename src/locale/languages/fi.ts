import type { Language } from "../table.ts";

export const fi: Language = {
  headers: {
    from: "lähettäjä",
    to: "vastaanottaja",
    cc: "kopio",
    date: "päivämäärä|päiväys|lähetetty",
    subject: "aihe",
  },
  mail: { forward: "vl", introduction: "välitetty viesti" },
  grammar: { frequent: "että|tai|myös|ovat|kanssa|sekä|voit", yes: "kyllä", no: "ei" },
  date: { at: "klo" },
  time: { at: "klo" },
  range: { from: "alkaen|alk." },
  rate: { month: "kk" },
  cues: { flight: "lento", booking: "varaus|varausnumero" },
  page: { refusal: "ei löytynyt" },
  price: {
    former: "ennen|aiemmin|ovh|suositushinta",
    plain: "hinta|normaalihinta|norm",
    current: "nyt|tarjous|tarjoushinta|alennushinta",
    saving: "säästä|säästät|alennus",
    off: "alennus",
    instalment: "osamaksu|erää",
    extra: "toimitus|toimituskulut|alin hinta",
  },
  dated: { published: "julkaistu", updated: "päivitetty|muokattu" },
};
