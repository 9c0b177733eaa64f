import type { Language } from "../table.ts";

export const bg: Language = {
  grammar: { frequent: "това|със|ще|като|към|във|са", no: "не" },
  time: { hours: "ч." },
  date: { at: "г. в" },
  currencies: { BGN: "лв|лева" },
  page: { refusal: "не е намерен" },
};
