import type { Language } from "../table.ts";

export const sk: Language = {
  grammar: { frequent: "sú|alebo|ktorý|ktoré|aj|sme|ako", yes: "áno" },
  every: { month: "mesačne" },
  page: { refusal: "nenájden" },
};
