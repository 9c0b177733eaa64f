import type { Language } from "../table.ts";

export const es: Language = {
  grammar: {
    frequent: "los|las|tu|su|y|el|usted|gracias|puede|hasta",
    articles: "el|los",
    and: "y",
    by: "por|en",
    yes: "sí|si|verdadero",
    no: "falso",
  },
  date: { the: "el", of: "de|del", at: "a la|a las|el" },
  time: { at: "las", hours: "hs|horas", duration: "duración", minutes: "minuto|minutos" },
  range: { to: "a", and: "y", from: "a partir de|desde", upTo: "hasta" },
  scales: { thousand: "mil", million: "millón|millon|millones" },
  rate: {
    gross: "bruto|brutos",
    per: "por|al",
    hour: "hora",
    day: "día",
    night: "noche",
    week: "semana",
    month: "mes",
    year: "año",
  },
  every: { week: "semanal", month: "mensual|mensuales", year: "anual|anuales" },
  name: {
    titles: "sr|sra|srta|señor|señora|dra",
    greetings: "hola|estimado|estimada",
    roles: "pasajero",
    breaks: "adulto",
    particles: "del|el|y",
  },
  cues: { phone: "teléfono", booking: "reserva|localizador|código", flight: "vuelo", number: "nº", is: "es" },
  travel: { airport: "aeropuerto|internacional", noCodes: "del|los|las|san|por|con" },
  headers: { to: "para", date: "fecha|enviado|enviado el", subject: "asunto", other: "responder a" },
  mail: { forward: "rv", introduction: "mensaje reenviado" },
  page: { refusal: "no encontrad" },
};
