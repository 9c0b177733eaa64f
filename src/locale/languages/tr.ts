import type { Language } from "../table.ts";

export const tr: Language = {
  grammar: { frequent: "bir|için|ile|bu|olarak|daha|çok", yes: "evet", no: "hayır" },
  date: { at: "saat" },
  every: { hour: "saatlik", day: "günlük", month: "aylık", year: "yıllık" },
  currencies: { TRY: "tl|lira" },
  cues: { flight: "uçuş", booking: "rezervasyon" },
  page: { refusal: "bulunamadı" },
};
