import { describe, expect, test } from "vitest";
import { encodeModel, extract } from "../../src/index.ts";
import { AIRLINES } from "../support/airlines.ts";
import {
  edited,
  fieldsOf,
  formatted,
  mail,
  modelOf,
  objectOf,
  readOne,
  recordOf,
  shared,
  times,
} from "../support/engine.ts";
import { FLIGHT_SCHEMA, flightMail } from "../support/flight-mails.ts";

describe.each(Object.keys(AIRLINES))("%s, learnt from mails with one or two legs", (airline) => {
  const labelled = (count, kindOf) =>
    times(count, (at) => flightMail(airline, at + 1, { legs: 1 + (at % 2), kind: kindOf(at) }));
  const model = shared(() =>
    modelOf(
      FLIGHT_SCHEMA,
      labelled(6, (at) => (at % 3 === 2 ? "cancellation" : "booking")),
    ),
  );

  test.each([
    ["one leg", { legs: 1 }],
    ["three legs", { legs: 3 }],
    ["five legs", { legs: 5 }],
    ["a return trip", { airports: ["OSL", "MAD", "OSL"] }],
    ["a cancellation", { kind: "cancellation" }],
    ["a January flight booked in December", { sent: "2026-12-20", departure: "2027-01-04" }],
    ["a name that no dictionary holds", { passengers: ["Xqoltan Vrzybek", "Anna Mockford"] }],
    ["an airport that no dictionary holds", { airports: ["HEL", "QZX", "DUB"] }],
    ["an addressee who does not fly", { addressee: "Greta Payerson" }],
  ])("reads %s", async (_, options) => {
    const mails = times(3, (at) => flightMail(airline, 100 + at, options));
    const results = await extract(
      await model(),
      mails.map(({ body }) => ({ body })),
    );
    expect(results.map(({ record }) => anyCase(record))).toEqual(mails.map(fieldsOf).map(anyCase));
    for (const result of results) expect(result).toMatchObject({ method: "rules", source: airline });
  });

  test("a cancellation is not taken for the booking's template", async () => {
    const bookingsOnly = modelOf(
      FLIGHT_SCHEMA,
      labelled(4, () => "booking"),
    );
    const booking = await readOne(bookingsOnly, flightMail(airline, 50));
    const cancellation = await readOne(bookingsOnly, flightMail(airline, 50, { kind: "cancellation" }));
    expect(booking).toMatchObject({ method: "rules", record: { kind: "booking" } });
    expect(cancellation.template).not.toBe(booking.template);
    expect(cancellation.record.kind).not.toBe("booking");
  });

  test("a forwarded mail is read by its first sender's rules", async () => {
    const original = flightMail(airline, 60, { legs: 2 });
    const body = `From: a.friend@example.org\nSubject: Fwd: trip\nDate: 1 Jun 2029 10:00:00 +0000
Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee below.\n--b\nContent-Type: message/rfc822\n\n${original.body}\n--b--\n`;
    const { source, record } = await readOne(model(), { body, contentType: "message/rfc822" });
    expect([source, anyCase(record)]).toEqual([airline, anyCase(fieldsOf(original))]);
  });
});

/** One airline writes names in capitals. */
const anyCase = (record) => ({ ...record, passengers: record.passengers?.map((name) => name.toUpperCase()) });

describe("a missing year", () => {
  const dated = (text, sent, day) => mail(`<h1>Your trip</h1><p>Date: <b>${text}</b></p>`, { day }, { sent });
  const from = (...mails) => shared(() => modelOf(objectOf({ day: formatted("date") }), mails));
  const ahead = from(dated("2 April", "10 Mar 2026", "2026-04-02"), dated("19 July", "3 May 2026", "2026-07-19"));
  const behind = from(dated("2 March", "10 Mar 2026", "2026-03-02"), dated("19 April", "3 May 2026", "2026-04-19"));
  test.each([
    ["is next year for dates that lie ahead", ahead, dated("8 January", "14 Dec 2026", "2027-01-08")],
    ["is so even ten months ahead", ahead, dated("8 October", "14 Dec 2026", "2027-10-08")],
    ["is last year for dates that lie behind", behind, dated("28 December", "4 Jan 2027", "2026-12-28")],
    ["follows the weekday", ahead, dated("Monday 20 December", "14 Dec 2026", "2027-12-20")],
  ])("%s", async (_, model, sample) => {
    expect(await recordOf(model(), sample)).toEqual(fieldsOf(sample));
  });
});

test("a user's dictionary resolves an airport's name", async () => {
  const trip = (name, to) => mail(`<h1>Your trip</h1><p>Flying to <b>${name}</b></p>`, { to });
  const dictionaries = { airport: { "Wobblestone Field": "QWF" } };
  const model = modelOf(
    objectOf({ to: formatted("airport") }),
    [trip("Stockholm-Arlanda", "ARN"), trip("Dublin", "DUB")],
    { dictionaries },
  );
  expect(await recordOf(model, trip("Wobblestone Field", "QWF"))).toEqual({ to: "QWF" });
});

describe("privacy", () => {
  const PEOPLE = [
    { name: "Marisol Quenneville", street: "14 Tumbledown Lane", code: "ZQ7XKW" },
    { name: "Marisol Vandergriff", street: "14 Pepperwort Lane", code: "HB4MRT" },
  ];
  const mailsTo = ({ name, street, code }, count) =>
    times(count, (at) => {
      const sample = flightMail("puffinair.example", at + 1, { passengers: [name], code });
      const addressed = edited(sample, (body) =>
        body.replace("<p>Total", `<p>Billing address</p><p>${street}</p><p>Total`),
      );
      return at < 5 ? addressed : { ...addressed, label: undefined };
    });

  describe.each([2, 50])("%i mails to one person", (count) => {
    const models = shared(() => Promise.all(PEOPLE.map((person) => modelOf(FLIGHT_SCHEMA, mailsTo(person, count)))));

    test("leave no name, address or code in the model's bytes", async () => {
      const [model] = await models();
      expect(
        Buffer.from(encodeModel(model))
          .toString("latin1")
          .match(/marisol|quenneville|tumbledown|zq7xkw/gi),
      ).toBeNull();
    });

    // Whatever is hashed and however, rules that are the same for two people hold nothing of either.
    test("give the same rules as mails to another person", async () => {
      const [first, second] = await models();
      expect(first.sources).toEqual(second.sources);
    });

    test("give rules that read someone else's mail", async () => {
      const [model] = await models();
      const [other] = mailsTo({ name: "Oscar Testwood", street: "9 Mill Road", code: "PL3DNA" }, 1);
      expect(await readOne(model, other)).toMatchObject({ method: "rules", record: fieldsOf(other) });
    });
  });

  test("columns of names and codes keep their values' shapes, not their tokens", async () => {
    const [first, second] = await Promise.all(PEOPLE.map((person) => modelOf(FLIGHT_SCHEMA, mailsTo(person, 3))));
    expect(first.profiles.passengers).toEqual(second.profiles.passengers);
    expect(first.profiles.confirmation_code).toEqual(second.profiles.confirmation_code);
  });

  test("a template with too few samples keeps no wording", async () => {
    const model = await modelOf(FLIGHT_SCHEMA, mailsTo(PEOPLE[0], 2));
    expect(JSON.stringify(model.sources).match(/Booking reference|Dear|Issued/gi)).toBeNull();
  });
});
