import type { Language } from "../table.ts";

export const sl: Language = {
  grammar: { frequent: "tudi|lahko|kot|ter|zaradi|vendar" },
};
