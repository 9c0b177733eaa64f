import type { Language } from "../table.ts";

export const ro: Language = {
  headers: { from: "expeditorul|de la", to: "destinatarul|către", date: "dată|trimis", subject: "subiect" },
  grammar: { frequent: "și|şi|pentru|în|să|sunt|cu", yes: "da", no: "nu" },
  date: { at: "ora|la" },
  range: { from: "de la", upTo: "până la" },
  rate: { per: "pe" },
  currencies: { RON: "lei" },
  page: { refusal: "nu a fost găsit" },
  price: {
    former: "înainte|preț vechi|prp",
    plain: "preț|preț normal",
    current: "acum|preț redus|preț special",
    saving: "economisești|reducere",
    off: "reducere",
    instalment: "rate de",
    extra: "livrare|transport",
  },
  dated: { published: "publicat", updated: "actualizat|modificat" },
  stock: {
    inStock: "în stoc",
    limited: "stoc limitat",
    preOrder: "precomandă",
    outOfStock: "stoc epuizat|epuizat|indisponibil",
    buy: "adaugă în coș",
  },
};
