import type { Language } from "../table.ts";

export const hu: Language = {
  headers: { from: "feladó", to: "címzett", cc: "másolat", date: "dátum|elküldve", subject: "tárgy" },
};
