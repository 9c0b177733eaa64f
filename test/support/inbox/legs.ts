// The ways in which airlines and agencies set out a leg. Each takes the leg as the sender writes its values.
import { present } from "./message.ts";
import { labelled } from "./render.ts";

/** `each` writes one leg and `all` a table of them. With `datesBoth`, the day of arrival is written as well. */
export const LEG_LAYOUTS = [
  {
    each: (leg, { say }) => [
      { rows: [[`${say("flight")} ${leg.position}`, leg.date, labelled(say("duration"), leg.duration)]] },
      {
        rows: [
          [
            [say("flight"), leg.flight],
            [say("departs"), `**${leg.fromCode} ${leg.leaves}**`, leg.fromCity],
            [say("arrives"), `**${leg.toCode} ${leg.lands}**`, leg.toCity],
          ],
        ],
      },
    ],
  },
  {
    datesBoth: true,
    each: (leg, { say }) => [
      {
        text: [
          `${say("flight")} ${leg.flight} ${leg.from} ${say("towards")} ${leg.to}`,
          `Start: ${leg.date} ${leg.leaves}`,
          `End: ${leg.endDate} ${leg.lands}`,
        ],
      },
    ],
  },
  {
    each: (leg, { say }) => [
      {
        pairs: [
          [say("flight"), leg.flight],
          [say("date"), leg.date],
          [say("departs"), `${leg.from} ${leg.leaves}`],
          [say("arrives"), `${leg.to} ${leg.lands}`],
        ],
      },
    ],
  },
  {
    datesBoth: true,
    each: (leg, { say, has }) => [
      {
        pairs: present([
          [say("flight"), leg.flight],
          [say("from"), leg.from],
          [say("to"), leg.to],
          [say("departs"), `${leg.date} ${leg.leaves}`],
          [say("arrives"), `${leg.endDate} ${leg.lands}`],
          has("gate") && [say("closes"), leg.closes],
          [say("cabin"), leg.cabin],
        ]),
      },
    ],
  },
  {
    all: (legs, { say }) => ({
      header: ["date", "flight", "from", "to", "departs", "arrives"].map((key) => say(key)),
      rows: legs.map((leg) => [leg.date, leg.flight, leg.from, leg.to, leg.leaves, leg.lands]),
    }),
  },
  {
    datesBoth: true,
    all: (legs, { say }) => ({
      header: ["flight", "departs", "arrives", "cabin"].map((key) => say(key)),
      rows: legs.map((leg) => [
        [`**${leg.flight}**`, leg.operator],
        [leg.from, leg.date, leg.leaves],
        [leg.to, leg.endDate, leg.lands],
        [leg.cabin, leg.aircraft],
      ]),
    }),
  },
  {
    each: (leg) => [
      { text: `**${leg.date}**` },
      {
        rows: [
          [
            [`**${leg.leaves}**`, leg.fromCode, leg.fromCity],
            [leg.flight, leg.duration],
            [`**${leg.lands}**`, leg.toCode, leg.toCity],
          ],
        ],
      },
    ],
  },
  {
    datesBoth: true,
    each: (leg, { say }) => [
      {
        rows: [
          [`${say("flight")} ${leg.position} ${leg.flight}`, labelled(say("cabin"), leg.cabin)],
          [leg.date, leg.endDate],
          [`**${leg.leaves}**`, `**${leg.lands}**`],
          [leg.from, leg.to],
        ],
      },
    ],
  },
  {
    each: (leg, { say }) => [
      { heading: `${leg.fromCity} ${say("towards")} ${leg.toCity}` },
      { text: leg.date },
      {
        rows: [
          [leg.leaves, leg.from],
          [leg.lands, leg.to],
        ],
      },
      {
        text: [
          `${leg.airline} ${leg.flight} · ${leg.cabin} · ${leg.aircraft}`,
          labelled(say("duration"), leg.duration),
        ],
      },
    ],
  },
  {
    each: (leg, { say }) => [
      { text: `${leg.date}: ${leg.flight}, ${leg.from} ${say("towards")} ${leg.to}, ${leg.leaves} - ${leg.lands}` },
    ],
  },
  {
    datesBoth: true,
    each: (leg, { say }) => [
      {
        rows: [
          [say("flight"), `${leg.flight} - ${leg.airline}`, leg.date],
          [say("departs"), leg.from, `${leg.date} ${leg.leaves}`],
          [say("arrives"), leg.to, `${leg.endDate} ${leg.lands}`],
        ],
      },
      {
        text: [labelled(say("cabin"), leg.cabin), labelled(say("duration"), leg.duration), leg.aircraft, leg.operator],
      },
    ],
  },
  {
    all: (legs, { say }) => ({
      header: ["from", "to", "flight", "cabin", "date", "departs", "arrives", "seat"].map((key) => say(key)),
      rows: legs.map((leg) => [
        [leg.from, "Terminal 1"],
        leg.to,
        leg.flight,
        leg.cabin[0],
        leg.date,
        leg.leaves,
        leg.lands,
        leg.seat,
      ]),
    }),
  },
  {
    all: (legs) => ({
      fixed: legs.map(
        (leg, at) =>
          ` ${at + 1}  ${leg.flight.padEnd(8)} ${leg.cabin[0]}  ${leg.terse.date}  ${leg.fromCode} ${leg.toCode}  HK1  ${leg.terse.leaves}  ${leg.terse.lands}`,
      ),
    }),
  },
  {
    each: (leg, { say }) => [
      { rows: [[`**${leg.from} ${say("towards")} ${leg.to}**`, leg.flight]] },
      {
        text: [
          leg.date,
          `${say("departs")} ${leg.leaves}`,
          `${say("arrives")} ${leg.lands}`,
          `${say("closes")} ${leg.closes}`,
        ],
      },
    ],
  },
  {
    each: (leg, { say }) => [
      {
        rows: [
          [`**${leg.date}**`, say("departs"), say("arrives")],
          [
            [leg.flight, leg.cabin],
            [leg.from, leg.leaves],
            [leg.to, leg.lands],
          ],
        ],
      },
    ],
  },
  {
    each: (leg, { say }) => [
      {
        rows: [
          [
            [leg.fromCity, `**${leg.fromCode}**`],
            [leg.toCity, `**${leg.toCode}**`],
          ],
        ],
      },
      {
        header: ["flight", "date", "closes", "departs", "arrives", "seat"].map((key) => say(key)),
        rows: [[leg.flight, leg.date, leg.closes, leg.leaves, leg.lands, leg.seat]],
      },
    ],
  },
  {
    datesBoth: true,
    each: (leg) => [
      {
        rows: [
          [[`**${leg.leaves}**`, leg.date], leg.from],
          [leg.duration, [leg.airline, leg.flight]],
          [[`**${leg.lands}**`, leg.endDate], leg.to],
        ],
      },
    ],
  },
  {
    each: (leg, { say }) => [
      { text: leg.date },
      {
        rows: [
          [`**${leg.fromCode}**`, `**${leg.toCode}**`, leg.flight],
          [leg.leaves, leg.lands, labelled(say("seat"), leg.seat)],
          [leg.fromCity, leg.toCity, leg.cabin],
        ],
      },
    ],
  },
  {
    datesBoth: true,
    each: (leg, { say }) => [
      { text: `**${leg.airline} ${leg.flight}**` },
      {
        text: [
          labelled(say("departs"), `${leg.leaves}, ${leg.date}, ${leg.from}`),
          labelled(say("arrives"), `${leg.lands}, ${leg.endDate}, ${leg.to}`),
        ],
      },
    ],
  },
  {
    each: (leg) => [
      {
        text: [
          `**${leg.date}**`,
          `${leg.leaves} ${leg.from} - ${leg.lands} ${leg.to}`,
          `${leg.flight} | ${leg.aircraft} | ${leg.airline}`,
        ],
      },
    ],
  },
];
