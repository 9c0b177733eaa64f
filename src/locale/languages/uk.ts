import type { Language } from "../table.ts";

export const uk: Language = {
  headers: { from: "від|від кого", to: "кому", cc: "копія", date: "дата|відправлено|надіслано", subject: "тема" },
  grammar: { frequent: "що|це|або|як|від|і|які|також", yes: "так", no: "ні" },
  date: { at: "о|р.|р. о|р.," },
  range: { from: "від" },
  currencies: { UAH: "грн|гривень|гривні" },
  page: { refusal: "не знайдено" },
  price: {
    former: "було|раніше|замість|стара ціна",
    plain: "ціна|звичайна ціна",
    current: "зараз|нова ціна|акційна ціна",
    saving: "економія|знижка",
    instalment: "частинами|платежі по",
    extra: "доставка",
  },
  dated: { published: "опубліковано", updated: "оновлено" },
  stock: {
    inStock: "в наявності|є в наявності",
    preOrder: "передзамовлення",
    backOrder: "під замовлення",
    outOfStock: "немає в наявності|розпродано",
    buy: "до кошика|додати в кошик|купити",
  },
};
