import type { Language } from "../table.ts";

export const pl: Language = {
  headers: { from: "od|nadawca", to: "do|adresat", cc: "dw", date: "wysłano", subject: "temat", other: "odpowiedź-do" },
  mail: { forward: "pd", reply: "odp", introduction: "przekazanej wiadomości|przekazywanej wiadomości" },
};
