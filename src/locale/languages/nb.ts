import type { Language } from "../table.ts";

export const nb: Language = {
  grammar: { frequent: "og|til|ikke|ved|fra|af", no: "nei" },
  range: { between: "mellom", upTo: "opptil" },
  rate: { week: "uke" },
  name: { greetings: "hei" },
};
