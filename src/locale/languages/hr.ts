import type { Language } from "../table.ts";

export const hr: Language = {
  headers: { from: "šalje", to: "prima", cc: "kopija", date: "poslano", subject: "naslov|predmet" },
  grammar: { frequent: "koji|nije|što|kao|ili|će|koja" },
  date: { at: "u" },
  price: {
    former: "prije|stara cijena",
    plain: "cijena|redovna cijena",
    current: "sada|akcijska cijena",
    saving: "ušteda|popust",
    instalment: "rata",
    extra: "dostava",
  },
  dated: { published: "objavljeno", updated: "ažurirano" },
  stock: {
    inStock: "na zalihi|dostupno",
    outOfStock: "rasprodano|nema na zalihi|nije dostupno",
    buy: "dodaj u košaricu",
  },
};
