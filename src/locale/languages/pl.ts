import type { Language } from "../table.ts";

export const pl: Language = {
  headers: { from: "od|nadawca", to: "do|adresat", cc: "dw", date: "wysłano", subject: "temat", other: "odpowiedź-do" },
  mail: { forward: "pd", reply: "odp", introduction: "przekazanej wiadomości|przekazywanej wiadomości" },
  grammar: { frequent: "się|jest|oraz|dla|że|przez|który", yes: "tak", no: "nie" },
  date: { at: "o|godz.|o godz." },
  time: { at: "godz." },
  range: { to: "do", from: "od", upTo: "do" },
  rate: { per: "za|na", month: "mies|mc" },
  every: { month: "miesięcznie", year: "rocznie" },
  cues: { tracking: "przesyłki", flight: "lot", booking: "rezerwacji|zamówienia" },
  page: { refusal: "nie znaleziono" },
  cents: { PLN: "gr" },
  price: {
    former: "było|wcześniej|zamiast|stara cena|poprzednia cena|cena katalogowa|cena sugerowana",
    plain: "cena|cena regularna",
    current: "teraz|promocja|cena promocyjna",
    saving: "oszczędzasz|oszczędź|rabat|zniżka",
    off: "taniej",
    instalment: "rata|rata od|raty|rat po",
    extra: "dostawa|wysyłka|najniższa cena|przed obniżką",
  },
  dated: { published: "opublikowano|publikacja|dodano", updated: "zaktualizowano|aktualizacja|zmodyfikowano" },
};
