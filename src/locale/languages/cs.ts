import type { Language } from "../table.ts";

export const cs: Language = {
  headers: { from: "od", to: "komu", date: "odesláno", subject: "předmět" },
};
