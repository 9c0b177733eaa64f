import type { Language } from "../table.ts";

export const bg: Language = {
  grammar: { frequent: "това|със|ще|като|към|във|са", no: "не" },
  time: { hours: "ч." },
  date: { at: "г. в" },
  currencies: { BGN: "лв|лева" },
  page: { refusal: "не е намерен" },
  price: {
    former: "беше|стара цена",
    plain: "цена|редовна цена",
    current: "сега|нова цена",
    saving: "спестявате|отстъпка",
    instalment: "вноски по",
    extra: "доставка",
  },
  dated: { published: "публикувано", updated: "обновено" },
  stock: {
    inStock: "в наличност|наличен",
    outOfStock: "изчерпан|няма наличност|не е наличен",
    buy: "добави в количката",
  },
};
