import type { Language } from "../table.ts";

export const ta: Language = {
  grammar: { frequent: "மற்றும்|ஒரு|இந்த|என்று", yes: "ஆம்", no: "இல்லை" },
  currencies: { INR: "ரூ|ரூபாய்" },
};
