import type { Language } from "../table.ts";

export const sk: Language = {
  headers: { from: "od", to: "pre|komu", cc: "kópia", date: "dátum|odoslané", subject: "predmet" },
  grammar: { frequent: "sú|alebo|ktorý|ktoré|aj|sme|ako", yes: "áno" },
  every: { month: "mesačne" },
  page: { refusal: "nenájden" },
  price: {
    former: "pôvodne|predtým|pôvodná cena",
    plain: "cena|bežná cena",
    current: "teraz|akcia|akciová cena",
    saving: "ušetríte|zľava",
    instalment: "splátky",
    extra: "doprava",
  },
  dated: { published: "publikované", updated: "aktualizované" },
  stock: {
    inStock: "skladom|na sklade",
    preOrder: "predobjednať",
    outOfStock: "vypredané|nie je skladom|nie je na sklade",
    buy: "do košíka|pridať do košíka",
  },
};
