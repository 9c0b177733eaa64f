import type { Language } from "../table.ts";

export const is: Language = {
  grammar: { frequent: "að|ekki|við|fyrir|með|það", yes: "já" },
};
