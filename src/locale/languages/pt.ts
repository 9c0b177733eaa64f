import type { Language } from "../table.ts";

export const pt: Language = {
  variants: ["pt-PT"],
  grammar: {
    frequent: "sua|seu|você|não|uma|em|ao|dos|são|os|é|seus|suas",
    and: "e",
    by: "em",
    yes: "sim|verdadeiro",
    no: "não",
  },
  date: { the: "dia", of: "de", at: "às|as|em", nextDay: "dia seguinte|no dia seguinte" },
  time: { at: "às", duration: "duração", andHalf: "e mei" },
  range: { to: "até|ou", and: "e", from: "a partir de", upTo: "até" },
  rate: { per: "por|ao", night: "noite", month: "mês", year: "ano" },
  every: { month: "mensal|mensais", year: "anuais" },
  name: {
    titles: "senhor|senhora",
    greetings: "olá|oi|prezado|prezada",
    roles: "passageiro",
    particles: "da|das|do|dos|e",
  },
  cues: {
    tracking: "rastreio|rastreamento",
    phone: "fone|telefone",
    extension: "ramal",
    booking: "referência",
    flight: "voo|vôo",
    is: "é",
  },
  travel: { airport: "aeroporto" },
  headers: { date: "data|enviada|enviada em", subject: "assunto" },
  mail: { forward: "enc", reply: "res", introduction: "mensagem encaminhada|mensagem reencaminhada" },
  page: { refusal: "não encontrad|nao encontrad" },
  weekdays: { 1: "segunda", 2: "terça", 3: "quarta", 4: "quinta", 5: "sexta" },
  relative: {
    "1 one": "um|uma",
    "-1 day": "# dia atrás|# dias atrás",
    "-1 hour": "# hora atrás|# horas atrás",
    "-1 side": "passada|passado",
    "1 side": "próxima|próximo",
  },
  currencies: { BRL: "reais" },
};
