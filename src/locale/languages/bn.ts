import type { Language } from "../table.ts";

export const bn: Language = {
  grammar: { frequent: "এবং|এই|করে|থেকে|জন্য", yes: "হ্যাঁ", no: "না" },
  currencies: { BDT: "টাকা" },
};
