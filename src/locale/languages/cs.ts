import type { Language } from "../table.ts";

export const cs: Language = {
  headers: { from: "od", to: "komu", date: "odesláno", subject: "předmět" },
  grammar: { frequent: "jsou|nebo|také|který|jsme|při|které|již", yes: "ano", no: "ne" },
  date: { at: "v|ve" },
  range: { to: "až", from: "od" },
  every: { month: "měsíčně", year: "ročně" },
  currencies: { CZK: "korun" },
  page: { refusal: "nenalezen" },
};
