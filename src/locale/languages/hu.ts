import type { Language } from "../table.ts";

export const hu: Language = {
  headers: { from: "feladó", to: "címzett", cc: "másolat", date: "dátum|elküldve", subject: "tárgy" },
  grammar: { frequent: "az|hogy|egy|vagy|csak|már", yes: "igen", no: "nem" },
  currencies: { HUF: "ft|forint" },
  every: { month: "havonta" },
  rate: { month: "hó" },
  page: { refusal: "nem található" },
};
