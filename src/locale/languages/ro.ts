import type { Language } from "../table.ts";

export const ro: Language = {
  headers: { from: "de la", to: "către", date: "dată|trimis", subject: "subiect" },
};
