import type { Language } from "../table.ts";

export const ru: Language = {
  headers: { from: "от", to: "кому", cc: "копия", date: "дата|отправлено", subject: "тема" },
  grammar: { frequent: "что|это|или|как|вы|из|его|если|также", and: "и", yes: "да", no: "нет" },
  date: { ordinals: "-го|-е", at: "в|г.|г. в|г.,|года|года в" },
  time: { at: "в", duration: "в пути" },
  range: { to: "до|по", from: "от", upTo: "до" },
  rate: { per: "в|за", night: "ночь|сутки" },
  relative: { "-1 side": "прошлый|прошлую|прошлое", "1 side": "следующий|следующую|следующее" },
  currencies: { RUB: "р|руб|рубль|рубля|рублей", KZT: "тг|тенге" },
  cents: { RUB: "коп|копеек" },
  name: { greetings: "здравствуйте|уважаемый|уважаемая", roles: "пассажир|автор" },
  cues: {
    tracking: "трек-номер|отправления",
    phone: "тел|телефон",
    booking: "бронирования|брони|заказ|заказа",
    flight: "рейс|рейса",
    number: "№",
  },
  travel: { airport: "аэропорт" },
  page: { refusal: "не найден|доступ запрещ" },
};
