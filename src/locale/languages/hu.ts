import type { Language } from "../table.ts";

export const hu: Language = {
  mail: { forward: "továbbítás", reply: "vá" },
  headers: { from: "feladó", to: "címzett", cc: "másolat", date: "dátum|elküldve", subject: "tárgy" },
  grammar: { frequent: "az|hogy|egy|vagy|csak|már", yes: "igen", no: "nem" },
  currencies: { HUF: "ft|forint" },
  every: { month: "havonta" },
  rate: { month: "hó" },
  page: { refusal: "nem található" },
  price: {
    former: "korábban|korábbi ár|régi ár|eredeti ár",
    plain: "ár|normál ár",
    current: "most|akciós ár",
    saving: "megtakarítás|kedvezmény",
    off: "kedvezmény",
    instalment: "részlet|havi",
    extra: "szállítás",
  },
  dated: { published: "közzétéve|megjelent", updated: "frissítve|módosítva" },
  stock: {
    inStock: "raktáron|készleten",
    preOrder: "előrendelés",
    outOfStock: "elfogyott|nincs raktáron|nincs készleten",
    buy: "kosárba",
  },
};
