// Corpora of invented mail, from which the shipped mail models learn.
import { corpusOf, type Sample } from "../writing.ts";
import { flightMail, otherBooking } from "./flights.ts";
import { messageOf } from "./message.ts";
import { notice, receiptMail, SHOP_SUFFIXES } from "./receipts.ts";
import { inventName, inventOccasion, inventSender } from "./sender.ts";
import { CARRIER_NAMES, shipmentMail } from "./shipments.ts";
import { FLIGHTS } from "./words/flights.ts";
import { RECEIPTS, SHIPMENTS } from "./words/shops.ts";

const text = (format?: string) => ({ type: "string", ...(format && { format }) });
const oneOf = (...options: string[]) => ({ type: "string", enum: options });
const money = { type: "number", format: "money" };
const objectOf = (properties) => ({ type: "object", properties });
const arrayOf = (items) => ({ type: "array", items });

/** `strangers` write the mail that is most easily taken for the kind, and whose labels only say what is absent. */
const KINDS = {
  "flights-generated": {
    write: flightMail,
    strangers: [otherBooking, otherBooking, otherBooking, notice, receiptMail],
    suffixes: [" Air", " Airways", " Airlines", "jet", " Travel"],
    schema: objectOf({
      status: oneOf("confirmed", "changed", "cancelled"),
      confirmation_code: text("confirmation-code"),
      passengers: arrayOf(text("person-name")),
      legs: arrayOf(
        objectOf({
          flight_number: text("flight-number"),
          departure_airport: text("airport"),
          arrival_airport: text("airport"),
          departure_date: text("date"),
          departure_time: text("time"),
          arrival_date: text("date"),
          arrival_time: text("time"),
        }),
      ),
    }),
  },
  shipments: {
    write: shipmentMail,
    strangers: [receiptMail, receiptMail, receiptMail, notice, flightMail],
    suffixes: SHOP_SUFFIXES,
    schema: objectOf({
      carrier: text("carrier"),
      tracking_number: text("tracking-number"),
      order_number: text("confirmation-code"),
      expected_delivery: text("date"),
      status: oneOf("shipped", "out_for_delivery", "delivered", "delayed"),
    }),
  },
  receipts: {
    write: receiptMail,
    strangers: [notice, notice, shipmentMail],
    suffixes: SHOP_SUFFIXES,
    schema: objectOf({
      merchant: text("company"),
      order_number: text("confirmation-code"),
      date: text("date"),
      total: money,
      currency: text("currency"),
      items: arrayOf(objectOf({ description: text(), amount: money })),
    }),
  },
};
const WORDS = { ...FLIGHTS, ...SHIPMENTS, ...RECEIPTS };
const STRANGER_EVERY = 8;

export const GENERATED_KINDS = Object.keys(KINDS);

/** The mails of one sender. Senders with different numbers share no layout. */
export function generatedMails(kind: string, number: number, mails = 5): Sample[] {
  const { write, strangers, suffixes, schema } = KINDS[kind];
  const stranger =
    (number + 1) % STRANGER_EVERY ? undefined : strangers[Math.floor(number / STRANGER_EVERY) % strangers.length];
  const isCarrier = write === shipmentMail && !stranger && number % 3 === 0;
  const names = isCarrier ? [" Express", " Post", " Parcel", "", " Logistics"] : stranger ? SHOP_SUFFIXES : suffixes;
  // A carrier mostly writes under a name that shops use for it too.
  const nameOf = (random) =>
    isCarrier && number % 9 ? CARRIER_NAMES[((number / 3) % CARRIER_NAMES.length) | 0] : inventName(random, names);
  const sender = {
    ...inventSender(`${kind} ${number}`, WORDS, nameOf),
    number,
    isCarrier,
  };
  // What a stranger has too, such as an order number, is left open: it is no example against the column.
  const lacking = (own) =>
    Object.fromEntries(
      Object.keys(schema.properties).flatMap((name) =>
        name in own || (stranger === shipmentMail && name !== "date") ? [] : [[name, null]],
      ),
    );
  return Array.from({ length: mails }, (_, at) => {
    const occasion = inventOccasion(sender, at);
    const draft = (stranger ?? write)(sender, occasion);
    return {
      id: `${at + 1}.eml`,
      source: sender.host,
      contentType: "message/rfc822",
      body: messageOf(sender, occasion, draft, write !== shipmentMail),
      label: { fields: stranger ? lacking(draft.fields) : draft.fields, partial: false },
    };
  });
}

/** The shipped models learn from the first senders, so those from 1000 on are unseen. */
export function generatedCorpus(kind: string, { first = 0, senders = 64, mails = 5 } = {}) {
  const all = Array.from({ length: senders }, (_, at) => generatedMails(kind, first + at, mails));
  return corpusOf(kind, KINDS[kind].schema, all.flat());
}
