// Mails of invented airlines, for tests and for examples/.
import { AIRLINES, CITIES } from "./airlines.ts";
import { type Chance, chance } from "./chance.ts";
import { addDays, corpusOf, type Sample, spellDate } from "./writing.ts";

const formatted = (format: string) => ({ type: "string", format });

export const FLIGHT_SCHEMA = {
  type: "object",
  properties: {
    kind: { type: "string", enum: ["booking", "cancellation"] },
    confirmation_code: formatted("confirmation-code"),
    passengers: { type: "array", items: formatted("person-name") },
    legs: {
      type: "array",
      items: {
        type: "object",
        properties: {
          flight_number: formatted("flight-number"),
          departure_airport: formatted("airport"),
          arrival_airport: formatted("airport"),
          departure_date: formatted("date"),
          departure_time: formatted("time"),
          arrival_time: formatted("time"),
        },
      },
    },
  },
};

const GIVEN_NAMES = ["Anna", "Jonas", "Maria", "Peter", "Sofia", "David", "Elena", "Lucas", "Clara", "Oscar", "Nora"];
const FAMILY_NAMES = [
  "Exampleton",
  "Mustermann",
  "Sampleby",
  "Testwood",
  "Beispiel",
  "Fictner",
  "Placeholt",
  "Mockford",
];

export interface MailOptions {
  kind?: "booking" | "cancellation";
  /** How many legs to fly. `airports` overrides it. */
  legs?: number;
  /** The IATA codes along the route: one more than there are legs. */
  airports?: string[];
  passengers?: string[];
  /** The name that the mail greets. By default it is the first passenger. */
  addressee?: string;
  code?: string;
  sent?: string;
  /** The day of the first leg. */
  departure?: string;
}

const clock = (minutes: number) =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => `${part}`.padStart(2, "0")).join(":");

function inventTrip(random: Chance, designator: string, options: MailOptions) {
  const airports = options.airports ?? random.several(Object.keys(CITIES), (options.legs ?? random.between(1, 3)) + 1);
  const passengers =
    options.passengers ??
    random.several(GIVEN_NAMES, random.between(1, 3)).map((name) => `${name} ${random.one(FAMILY_NAMES)}`);
  const sent = options.sent ?? addDays("2026-01-10", random.between(0, 345));
  let date = options.departure ?? addDays(sent, random.between(5, 60));
  let minutes = random.between(72, 130) * 5;
  const legs = airports.slice(1).map((arrival, index) => {
    if (index > 0 && (minutes > 18 * 60 || random.happens(0.4))) {
      date = addDays(date, random.between(1, 9));
      minutes = random.between(72, 160) * 5;
    }
    const departs = minutes;
    const arrives = departs + random.between(14, 36) * 5;
    minutes = arrives + random.between(10, 24) * 5;
    return {
      flight_number: `${designator}${random.between(100, 2999)}`,
      departure_airport: airports[index],
      arrival_airport: arrival,
      departure_date: date,
      departure_time: clock(departs),
      arrival_time: clock(arrives),
    };
  });
  const letters = random.several([..."ABCDEFGHJKLMNPQRSTUVWXYZ"], 5);
  return {
    kind: options.kind ?? "booking",
    code: options.code ?? letters.toSpliced(random.between(1, 4), 0, `${random.between(2, 9)}`).join(""),
    addressee: options.addressee ?? passengers[0],
    total: random.between(79, 240) * legs.length * passengers.length,
    passengers,
    sent,
    legs,
  };
}

/** An airline to keep out of training. */
export const UNSEEN_AIRLINE = "kiwihop.example";
const CORPUS_AIRLINES = Object.keys(AIRLINES).filter((source) => source !== UNSEEN_AIRLINE);

const encodeWord = (text: string) =>
  /\P{ASCII}/u.test(text) ? `=?utf-8?B?${Buffer.from(text).toString("base64")}?=` : text;

/** One mail and its label. What `options` leaves open is drawn from the seed. */
export function flightMail(source: string, seed: number, options: MailOptions = {}): Required<Sample> {
  const airline = AIRLINES[source];
  const trip = inventTrip(chance(source, seed), airline.designator, options);
  const [heading, opening] = airline[trip.kind];
  const content = airline.write(trip, heading, opening);
  const body = `From: ${airline.name} <bookings@${source}>
To: ${encodeWord(trip.addressee)} <${trip.addressee.toLowerCase().replace(/[^a-z]+/g, ".")}@example.com>
Subject: ${encodeWord(`${heading} (${trip.code})`)}
Date: ${spellDate(trip.sent, "{Wee}, {dd} {Mon} {yyyy}")} 09:30:00 +0100
Message-ID: <${seed}.${trip.code}.${trip.kind}@${source}>
MIME-Version: 1.0
Content-Type: text/${airline.plain ? "plain" : "html"}; charset=utf-8
Content-Transfer-Encoding: 8bit

${airline.plain ? content : `<html lang="${airline.language}"><body>\n${content}\n</body></html>`}
`;
  const fields = { kind: trip.kind, confirmation_code: trip.code, passengers: trip.passengers, legs: trip.legs };
  return { id: `${seed}.eml`, source, contentType: "message/rfc822", body, label: { fields } };
}

/** Every third mail is a cancellation, and the second is a January flight booked in December. */
export function flightMails(source: string, count: number, options: MailOptions = {}) {
  return Array.from({ length: count }, (_, index) =>
    flightMail(source, index + 1, {
      kind: index % 3 === 2 ? "cancellation" : "booking",
      ...(index === 1 && { sent: "2026-12-14", departure: "2027-01-08" }),
      ...options,
    }),
  );
}

export function flightCorpus({ mails = 6, airlines = CORPUS_AIRLINES, options = {} as MailOptions } = {}) {
  return corpusOf(
    "flights",
    FLIGHT_SCHEMA,
    airlines.flatMap((source) => flightMails(source, mails, options)),
  );
}
