import type { Language } from "../table.ts";

export const ru: Language = {
  headers: { from: "от", to: "кому", cc: "копия", date: "дата|отправлено", subject: "тема" },
};
