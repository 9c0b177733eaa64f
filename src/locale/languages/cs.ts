import type { Language } from "../table.ts";

export const cs: Language = {
  headers: { from: "od", to: "komu", date: "odesláno", subject: "předmět" },
  grammar: { frequent: "jsou|nebo|také|který|jsme|při|které|již", yes: "ano", no: "ne" },
  date: { at: "v|ve" },
  range: { to: "až", from: "od" },
  every: { month: "měsíčně", year: "ročně" },
  currencies: { CZK: "korun" },
  page: { refusal: "nenalezen" },
  price: {
    former: "původně|dříve|místo|původní cena|doporučená cena",
    plain: "cena|běžná cena",
    current: "nyní|akce|akční cena|naše cena",
    saving: "ušetříte|sleva",
    off: "sleva",
    instalment: "splátky|splátky od",
    extra: "doprava|poštovné",
  },
  dated: { published: "publikováno|vydáno|zveřejněno", updated: "aktualizováno|aktualizace|upraveno" },
};
