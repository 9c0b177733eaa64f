import type { Language } from "../table.ts";

export const fa: Language = {
  grammar: { frequent: "از|که|را|این|است|برای", yes: "بله", no: "خیر" },
  date: { at: "ساعت" },
  range: { to: "تا" },
};
