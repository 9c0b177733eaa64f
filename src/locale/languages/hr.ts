import type { Language } from "../table.ts";

export const hr: Language = {
  grammar: { frequent: "koji|nije|što|kao|ili|će|koja" },
  date: { at: "u" },
};
