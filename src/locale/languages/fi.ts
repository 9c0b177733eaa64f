import type { Language } from "../table.ts";

export const fi: Language = {
  headers: {
    from: "lähettäjä",
    to: "vastaanottaja",
    cc: "kopio",
    date: "päivämäärä|päiväys|lähetetty",
    subject: "aihe",
  },
  mail: { forward: "vl", introduction: "välitetty viesti" },
};
