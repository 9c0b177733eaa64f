import type { Language } from "../table.ts";

export const lv: Language = {
  grammar: { frequent: "arī|lai|tiek|pēc|kā|uz", yes: "jā", no: "nē" },
  date: { of: "gada|g.", at: "plkst." },
};
