import type { Language } from "../table.ts";

export const lt: Language = {
  grammar: { frequent: "yra|kad|arba|buvo|apie|kaip", yes: "taip" },
  date: { of: "m.", at: "d." },
};
