import type { Language } from "../table.ts";

export const ms: Language = {
  grammar: { frequent: "yang|untuk|dengan|dari|ini|tidak" },
};
