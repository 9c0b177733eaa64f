import type { Language } from "../table.ts";

export const et: Language = {
  headers: { from: "saatja", to: "saaja", cc: "koopia", date: "kuupäev|saadetud", subject: "teema" },
  grammar: { frequent: "või|ning|kui|oma|kõik|mida", yes: "jah" },
  date: { at: "kell" },
};
