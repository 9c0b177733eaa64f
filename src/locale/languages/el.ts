import type { Language } from "../table.ts";

export const el: Language = {
  grammar: { frequent: "και|το|να|της|για|με|την|του", and: "και", yes: "ναι", no: "όχι" },
  date: { at: "στις" },
  range: { to: "έως", from: "από", upTo: "έως|μέχρι" },
  rate: { per: "ανά|το|τον", month: "μήνα" },
  page: { refusal: "δεν βρέθηκε" },
};
