import type { Language } from "../table.ts";

export const et: Language = {
  grammar: { frequent: "või|ning|kui|oma|kõik|mida", yes: "jah" },
  date: { at: "kell" },
};
