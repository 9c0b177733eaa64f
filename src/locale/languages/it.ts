import type { Language } from "../table.ts";

export const it: Language = {
  grammar: { frequent: "il|della|che|di|tuo|sono|gli|è|delle|dei", articles: "il", and: "e", by: "di", yes: "sì|vero" },
  date: { of: "di", at: "alle|alle ore|ore" },
  time: { at: "ore|alle", duration: "durata", andHalf: "e mezz" },
  range: { between: "tra|fra", and: "e", from: "a partire da", upTo: "fino a" },
  rate: { hour: "ora", day: "giorno", night: "notte", week: "settimana", month: "mese", year: "anno" },
  every: { month: "mensili", year: "annui" },
  name: {
    titles: "sig|signor|signora|dott",
    greetings: "caro|ciao|gentile",
    roles: "passeggero|autore",
    particles: "della|di",
  },
  cues: { tracking: "spedizione|tracciamento", phone: "telefono", booking: "prenotazione|codice", flight: "volo" },
  travel: { airport: "internazionale" },
  headers: { from: "da|mittente", to: "a", date: "inviato", subject: "oggetto", other: "rispondi a|rispondi-a" },
  mail: { forward: "i", reply: "r", introduction: "messaggio inoltrato" },
  page: { refusal: "non trovat" },
  months: { 9: "sett" },
  relative: { "1 one": "un|una", "-1 side": "scorso|scorsa", "1 side": "prossimo|prossima" },
  scales: { 1e3: "mila" },
  price: {
    former: "prima|anziché|invece di|prezzo precedente|prezzo consigliato",
    plain: "prezzo|prezzo di listino|prezzo originale|prezzo normale",
    current: "ora|adesso|offerta|prezzo scontato|prezzo speciale|prezzo attuale",
    saving: "risparmi|risparmia|risparmio|sconto",
    off: "di sconto",
    instalment: "rate da|rate di",
    extra: "spedizione|spese di spedizione|acconto|prezzo più basso",
  },
  dated: { published: "pubblicato|pubblicazione", updated: "aggiornato|aggiornamento|modificato|ultima modifica" },
};
