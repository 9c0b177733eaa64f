// Bookings, tickets, changes and cancellations, from airlines and agencies.
import { chance } from "../chance.ts";
import { addDays, spellDate } from "../writing.ts";
import { LEG_LAYOUTS } from "./legs.ts";
import { type Draft, decoys, present, shuffled } from "./message.ts";
import { labelled } from "./render.ts";
import { fill } from "./sender.ts";

const AIRPORTS =
  `LHR London Heathrow,LGW London Gatwick,STN London Stansted,MAN Manchester,EDI Edinburgh,DUB Dublin,CDG Paris Charles_de_Gaulle
ORY Paris Orly,NCE Nice,AMS Amsterdam Schiphol,BRU Brussels,FRA Frankfurt,MUC Munich,HAM Hamburg,ZRH Zurich,VIE Vienna,MAD Madrid Barajas,BCN Barcelona El_Prat
LIS Lisbon,OPO Porto,FCO Rome Fiumicino,MXP Milan Malpensa,CPH Copenhagen Kastrup,ARN Stockholm Arlanda,OSL Oslo Gardermoen,HEL Helsinki,WAW Warsaw Chopin
PRG Prague,ATH Athens,DXB Dubai,DOH Doha,DEL Delhi,SIN Singapore Changi,HND Tokyo Haneda,SYD Sydney,JFK New_York John_F._Kennedy,EWR Newark Liberty,BOS Boston Logan
ORD Chicago O'Hare,ATL Atlanta,DEN Denver,SEA Seattle,SFO San_Francisco,LAX Los_Angeles,MIA Miami,YYZ Toronto Pearson,GRU Sao_Paulo Guarulhos,BOG Bogota,LAS Las_Vegas`
    .split(/[,\n]/)
    .map((entry) => entry.split(" ").map((word) => word.replaceAll("_", " ")))
    .map(([code, city, name = ""]) => ({ code, city, full: `${city} ${name}`.trim(), name }));
const DESIGNATORS = "BA LH AF KL UA AA DL WN FR U2 W6 SK AY IB TP AZ LX OS TK EK QR QF AC B6 6E VY DY LA G3".split(" ");

const PLACE_STYLES = [
  ({ full, code }) => `${full} (${code})`,
  ({ city, code }) => `${city} (${code})`,
  ({ city, code }) => `${city} (${code})`,
  ({ code }) => code,
  ({ full }) => full,
  ({ full }) => full.toUpperCase(),
  ({ city, code }) => `${code} ${city}`,
  ({ full, code }) => `${code} - ${full} Airport`,
  ({ city, name, code }) => `${city}, ${name || city} International (${code})`,
];
const NAME_STYLES = [
  ({ given, family }) => [`${given} ${family}`, `${given} ${family}`],
  ({ given, family }) => [`${given} ${family}`.toUpperCase(), `${given} ${family}`.toUpperCase()],
  ({ given, family }, title) => [`${title} ${given} ${family}`, `${given} ${family}`],
  ({ given, family }, title) => [`${title} ${given} ${family}`.toUpperCase(), `${given} ${family}`.toUpperCase()],
  ({ given, family }, title) => [`${family}/${given} ${title}`.toUpperCase(), `${family}/${given}`.toUpperCase()],
];

const clock = (minutes: number) => new Date(minutes * 60_000).toISOString().slice(11, 16);

function inventLegs(sender, { random, sent }) {
  const [home, hub, away] = random.several(AIRPORTS, 3);
  const journeys = random.one([
    [[home, away]],
    [[home, away]],
    [
      [home, away],
      [away, home],
    ],
    [
      [home, away],
      [away, home],
    ],
    [[home, hub, away]],
    [
      [home, hub, away],
      [away, hub, home],
    ],
  ]);
  let day = sent;
  return journeys.flatMap((stops, journey) => {
    day = addDays(day, random.between(2, journey ? 14 : 90));
    let minute = 5 * random.between(66, 270);
    return stops.slice(1).map((to, at) => {
      const [start, length] = [minute, 5 * random.between(11, 100)];
      minute += length + 5 * random.between(10, 30);
      const designator = sender.has("agency", 0.3) ? random.one(DESIGNATORS) : sender.pick("designator", DESIGNATORS);
      const dayAt = (minutes: number) => addDays(day, Math.floor(minutes / 1440));
      return {
        journey,
        isFirst: !at,
        from: stops[at],
        to,
        designator,
        number: random.between(10, random.one([999, 8999])),
        start,
        length,
        date: dayAt(start),
        endDate: dayAt(start + length),
      };
    });
  });
}

/** A leg's values as this sender writes them. */
function written(leg, position: string, datesBoth: boolean, sender, random) {
  const { pick, has, say, time } = sender;
  const place = pick("places", PLACE_STYLES);
  const terseDate = (iso: string) =>
    spellDate(iso, `{dd}{Mon}${pick("terse year", ["", iso.slice(2, 4)])}`).toUpperCase();
  const date = has("terse dates", 0.12) ? terseDate : has("no years", 0.2) ? sender.day : sender.date;
  const nextDay = !datesBoth && leg.endDate > leg.date ? pick("next day", " +1| (+1)|+1") : "";
  return {
    position,
    flight:
      (has("bare numbers", 0.15)
        ? pick("before number", ["# ", `${sender.brand} `, "#"])
        : leg.designator + pick("flight gap", "| ")) + String(leg.number).padStart(has("padded", 0.15) ? 4 : 0, "0"),
    from: place(leg.from),
    to: place(leg.to),
    fromCode: leg.from.code,
    toCode: leg.to.code,
    fromCity: leg.from.city,
    toCity: leg.to.city,
    date: date(leg.date),
    endDate: date(leg.endDate),
    leaves: time(clock(leg.start)),
    lands: time(clock(leg.start + leg.length)) + nextDay,
    closes: time(clock(leg.start - 30)),
    terse: {
      date: terseDate(leg.date),
      leaves: clock(leg.start).replace(":", ""),
      lands: clock(leg.start + leg.length).replace(":", ""),
    },
    duration: has("clock durations", 0.25) ? clock(leg.length) : `${Math.floor(leg.length / 60)}h ${leg.length % 60}m`,
    airline: sender.brand,
    operator: has("operator") ? `${say("operated")} ${sender.brand}` : "",
    cabin: random.one(["Economy", "Economy (K)", "Business", "Main Cabin", "Light"]),
    aircraft: random.one(["Airbus A320", "Boeing 737-800", "Airbus A321neo", "Embraer E190", "Boeing 787-9"]),
    seat: random.between(1, 38) + random.one([..."ABCDEF"]),
  };
}

function itinerary(legs, layout, sender, random) {
  const { has, say } = sender;
  const texts = legs.map((leg, at) =>
    written(
      leg,
      sender.language === "en" ? `${at + 1} of ${legs.length}` : `${at + 1}:`,
      layout.datesBoth,
      sender,
      random,
    ),
  );
  if (layout.all) return [layout.all(texts, sender)];
  return legs.flatMap((leg, at) =>
    present(
      leg.isFirst &&
        has("journey headings") && {
          heading:
            say(leg.journey ? "inbound" : "outbound") + (has("dated headings", 0.3) ? ` - ${texts[at].date}` : ""),
        },
      !leg.isFirst && has("layovers") && { text: `${say("layover")} ${leg.from.city}, 1h 35m` },
      { group: layout.each(texts[at], sender) },
    ),
  );
}

function passengerList(names: string[], sender, random) {
  const { say } = sender;
  const ticket = () => fill(random, sender.pick("tickets", "###-##########|#############"));
  return sender.pick("passenger list", [
    () => [{ pairs: [[say("passenger"), names]] }],
    () => [{ pairs: names.map((name) => [say("passenger"), name]) }],
    () => [{ heading: say("passenger") }, { text: names.map((name, at) => `${at + 1}. ${name} (${say("adult")})`) }],
    () => [
      {
        header: [say("passenger"), say("ticket"), say("seat")],
        rows: names.map((name) => [name, ticket(), `${random.between(1, 30)}C`]),
      },
    ],
    () => [
      { heading: say("passenger") },
      ...names.map((name) => ({ text: [`**${name}**`, labelled(say("ticket"), ticket()), "1 x 23 kg"] })),
    ],
  ])();
}

export function flightMail(sender, occasion): Draft {
  const { pick, has, say, money } = sender;
  const { random, number, sent } = occasion;
  const status = has("sends changes", 0.6) ? (["changed", "cancelled"][number - 3] ?? "confirmed") : "confirmed";
  const code = fill(random, pick("codes", "******|******|******|?*?#?*|??????|?#?????"));
  const legs = inventLegs(sender, occasion);
  const layout = LEG_LAYOUTS[sender.number % LEG_LAYOUTS.length];
  const people = [occasion, ...Array.from({ length: random.one([0, 0, 1, 2]) }, occasion.person)];
  const names = people.map((person) => pick("names", NAME_STYLES)(person, random.one(["Mr", "Ms", "Mrs"])));
  const values = { ...decoys(sender, occasion), city: legs[0].to.city, other: chance(code).one(AIRPORTS).city };
  const fare = random.between(4000, 90000) / 100;
  const listsPassengers = has("lists passengers", 0.9);
  const reference = has("code in a sentence", 0.2)
    ? [{ text: `${say("code")} ${say("is")} **${code}**.` }]
    : [
        {
          pairs: present([
            [say("code"), `**${code}**`],
            has("issued") && [say("issued"), sender.date(sent)],
            has("member", 0.3) && [say("customer"), fill(random, "??#######")],
          ]),
        },
      ];
  const before =
    status === "changed" && has("shows the old flight", 0.4) && legs.map((leg) => ({ ...leg, start: leg.start - 55 }));
  const trip = present(
    before && [{ heading: say("previous") }, ...itinerary(before, layout, sender, random), { heading: say("current") }],
    itinerary(legs, layout, sender, random),
  );
  const travellers = listsPassengers
    ? passengerList(
        names.map(([text]) => text),
        sender,
        random,
      )
    : [];
  const route = `${legs[0].from.code}-${legs.findLast((leg) => !leg.journey).to.code}`;
  return {
    from: sender.brand,
    subject:
      say(status) +
      pick("subject", [
        "",
        "",
        ` - ${code}`,
        ` (${code})`,
        `: ${route}, ${sender.date(legs[0].date)}`,
        ` | ${code} | ${route}`,
      ]),
    blocks: present(
      has("title", 0.8) && { heading: say(status), level: 1 },
      has("greets", 0.6) && {
        text: listsPassengers ? say("greeting", occasion) : say("greeting", { ...occasion, name: occasion.given }),
      },
      has("code last", 0.15) ? [] : reference,
      has("passengers first") ? [...travellers, ...trip] : [...trip, ...travellers],
      has("code last", 0.15) ? reference : [],
      shuffled(sender, "extras", [
        has("fares", 0.6) && {
          isSum: true,
          pairs: [
            [say("fare"), money(fare)],
            [say("tax"), money(fare / 5)],
            [say("total"), money(fare * 1.2)],
          ],
        },
        has("manage") && { text: `[[${say("manage")}]]` },
        has("deals", 0.4) && { text: say("deals", values) },
        has("conditions", 0.7) && { text: say("rules", values) },
      ]),
    ),
    fields: {
      status,
      confirmation_code: code,
      passengers: listsPassengers ? names.map(([, label]) => label) : null,
      legs: legs.map((leg) => ({
        flight_number: (has("bare numbers", 0.15) ? "" : leg.designator) + leg.number,
        departure_airport: leg.from.code,
        arrival_airport: leg.to.code,
        departure_date: leg.date,
        departure_time: clock(leg.start),
        arrival_date: layout.datesBoth ? leg.endDate : null,
        arrival_time: clock(leg.start + leg.length),
      })),
    },
  };
}

/** A train or a hotel: a code, a name, places and times, and yet no flight. */
export function otherBooking(sender, occasion): Draft {
  const { say, time } = sender;
  const { random, name, sent } = occasion;
  const [from, to] = random.several(AIRPORTS, 2).map(({ city }) => city + sender.pick("stations", "| Central| Hbf"));
  const [day, start] = [addDays(sent, random.between(2, 40)), random.between(400, 1100)];
  const isTrain = sender.has("train", 0.7);
  const details = isTrain
    ? [
        [say("train"), fill(random, "####")],
        [say("date"), sender.date(day)],
        [say("departs"), `${from} ${time(clock(start))}`],
        [say("arrives"), `${to} ${time(clock(start + 133))}`],
        [say("carriage"), fill(random, "#")],
      ]
    : [
        ["Hotel", `${sender.brand} ${to}`],
        ["Check-in", `${sender.date(day)} ${time("15:00")}`],
        ["Check-out", `${sender.date(addDays(day, 3))} ${time("11:00")}`],
      ];
  const title = say(isTrain ? "rail" : "hotel");
  return {
    from: sender.brand,
    subject: title,
    blocks: [
      { heading: title, level: 1 },
      {
        pairs: [
          [say("code"), fill(random, "******")],
          [say("passenger"), name],
        ],
      },
      { pairs: details },
    ],
    fields: { confirmation_code: undefined, passengers: undefined, ...(isTrain && { legs: undefined }) },
  };
}
