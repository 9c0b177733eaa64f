import type { Language } from "../table.ts";

export const sr: Language = {
  variants: ["sr-Latn"],
  grammar: { frequent: "је|који|није|која|као|ће" },
  currencies: { RSD: "дин|din|динара|dinara" },
};
