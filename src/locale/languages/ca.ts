import type { Language } from "../table.ts";

export const ca: Language = {
  grammar: { frequent: "amb|els|més|aquest|també|però|aquesta" },
  date: { at: "a les" },
};
