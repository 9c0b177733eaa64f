import { describe, expect, test } from "vitest";
import { decodeModel, encodeModel } from "../../src/index.ts";
import { formatted, mail, modelOf, objectOf, projectFile, readOne, STRING, shared, times } from "../support/engine.ts";
import { BOOKING, file, message, withFiles } from "../support/mime.ts";
import { pdfOf } from "../support/pdf.ts";

const flights = shared(() => decodeModel(projectFile("models/flights.msgpack")));
const read = (body: string) => readOne(flights(), { body });
const ticket = (text: string) => file("application/pdf", pdfOf(text));
const numbersOf = ({ record }) => record.legs.map((leg) => leg.flight_number);

const LEG = {
  flight_number: "BA762",
  departure_airport: "LHR",
  arrival_airport: "OSL",
  departure_date: "2026-04-14",
  departure_time: "07:45",
  arrival_time: "11:00",
};
const RECORD = { confirmation_code: "K7QW2Z", passengers: ["Anna Berg"], legs: [LEG] };
const LATER = BOOKING.replace("762", "768")
  .replace("14 April", "21 April")
  .replace("07:45", "15:10")
  .replace("11:00", "18:25");

describe("the parts of a mail", () => {
  test.each([
    ["a body", message(BOOKING)],
    ["a PDF", withFiles("The ticket is attached.", ticket(BOOKING))],
    ["a body and a PDF that agree", withFiles(BOOKING, ticket(BOOKING))],
  ])("%s give one record", async (_, body) => {
    expect(await read(body)).toMatchObject({ record: RECORD, warnings: [] });
  });

  test("two tickets of one booking give both legs", async () => {
    expect(numbersOf(await read(withFiles("Attached.", ticket(BOOKING), ticket(LATER))))).toEqual(["BA762", "BA768"]);
  });

  test("two bookings are not mixed", async () => {
    const result = await read(withFiles("Attached.", ticket(BOOKING), ticket(LATER.replace("K7QW2Z", "P3XN8R"))));
    expect(result).toMatchObject({ record: RECORD, warnings: [{ code: "several_records" }] });
  });

  test("history fills columns and adds no rows", async () => {
    const history = `On Mon, 2 Mar 2026 at 10:00, Finch Air <trips@finchair.example> wrote:\n${BOOKING.replace(/^/gm, "> ")}`;
    const result = await read(
      message(`We moved you to this flight:\n\n${LATER.split("\n\n")[1]}\n\n${history}`, "Re: Your booking"),
    );
    expect([result.record.confirmation_code, numbersOf(result)]).toEqual(["K7QW2Z", ["BA768"]]);
  });

  test("labels are found in an attachment", async () => {
    const bill = (code: string) => ({
      ...mail("", { code }),
      body: withFiles("Attached.", ticket(`Invoice\nReference: ${code}`)),
    });
    const model = modelOf(objectOf({ code: STRING }), [bill("A-101"), bill("A-202")]);
    expect(await readOne(model, bill("A-303"))).toMatchObject({ method: "rules", record: { code: "A-303" } });
  });
});

describe("schema.org", () => {
  const reservation = (name: string, flightNumber: string) => ({
    "@type": "FlightReservation",
    reservationNumber: "K7QW2Z",
    underName: { "@type": "Person", name },
    reservationFor: {
      "@type": "Flight",
      flightNumber,
      airline: { iataCode: "BA" },
      departureAirport: { name: "Heathrow", iataCode: "LHR" },
      departureTime: "2026-04-14T07:45:00+01:00",
      arrivalAirport: { iataCode: "OSL" },
      arrivalTime: "2026-04-14T11:00:00+02:00",
    },
  });
  const asMicrodata = (item, name = "") =>
    typeof item === "string"
      ? `<meta itemprop="${name}" content="${item}">`
      : `<div itemscope ${name && `itemprop="${name}"`}>${Object.entries(item)
          .map(([key, value]) => asMicrodata(value, key))
          .join("")}</div>`;
  const items = ["Anna Berg", "Bo Berg"].flatMap((name) => [reservation(name, "762"), reservation(name, "768")]);

  test.each([
    ["JSON-LD", `<script type="application/ld+json">${JSON.stringify(items)}</script>`],
    ["microdata", items.map((item) => asMicrodata(item)).join("")],
    [
      "microdata beside a comment",
      `<!-- ${asMicrodata(reservation("Cy Berg", "770"))} -->${items.map((item) => asMicrodata(item)).join("<br>")}`,
    ],
  ])("as %s gives a row for each flight", async (_, markup) => {
    expect((await read(message(`${markup}<p>Your booking is confirmed.`))).record).toMatchObject({
      ...RECORD,
      passengers: ["Anna Berg", "Bo Berg"],
      legs: [LEG, { ...LEG, flight_number: "BA768" }],
    });
  });

  test("fills a schema of the user's own", async () => {
    const money = { type: "number", format: "money" };
    const schema = objectOf({
      shop: STRING,
      order_number: STRING,
      total: money,
      items: { type: "array", items: objectOf({ description: STRING, amount: money }) },
    });
    const offer = (name: string, price: string) => ({ "@type": "Offer", itemOffered: { name }, price });
    const order = {
      "@type": "Order",
      merchant: { name: "Finch" },
      orderNumber: "A-7",
      price: "12.50",
      acceptedOffer: [offer("Tea", "4.50"), offer("Mug", "8.00")],
    };
    const { record } = await readOne(
      modelOf(schema, []),
      mail(`<script type="application/ld+json">${JSON.stringify(order)}</script><p>Thanks`),
    );
    expect(record).toEqual({
      shop: "Finch",
      order_number: "A-7",
      total: 12.5,
      items: [
        { description: "Tea", amount: 4.5 },
        { description: "Mug", amount: 8 },
      ],
    });
  });
});

test("a train is no flight", async () => {
  const body =
    "Ticket code: K7QW2Z\nPassenger: Anna Berg\nTrain no. 9410\nDate: 14 April 2026\nDeparture: Firenze 07:45\nArrival: Venezia 09:58";
  expect((await read(message(body, "Your train booking"))).status).toBe("no_record");
});

test("of two amounts that labels cannot tell apart, a rule takes the one with the column's name", async () => {
  const bill = (price: number, tax = "", total = price) =>
    mail(`<table><tr><td>Price<td>£${price}.00${tax}<tr><td>Total debited<td>£${total}.00</table>`, { total });
  const model = modelOf(objectOf({ total: { type: "number", format: "money" } }), [bill(4), bill(19)]);
  expect((await readOne(model, bill(10, "<tr><td>VAT<td>£2.00", 12))).record.total).toBe(12);
});

test.each([
  [4, true],
  [5, false],
])("a word that %i people were sent leaves the model as it would be with another: %s", async (people, isSame) => {
  const schema = objectOf({ finding: STRING, date: formatted("date") });
  const learnt = async (secret: string) => {
    const letters = times(6, (at) =>
      mail(
        `<h1>Your ${secret} test</h1><p>The ${secret} clinic has written to you.<p>${secret} result: <b>${secret} ${"clear unclear".split(" ")[at % 2]}</b><p>Seen for ${secret} on ${at + 1} May 2026`,
        { finding: `${secret} ${at % 2 ? "unclear" : "clear"}`, date: `2026-05-0${at + 1}` },
        { to: `patient${at % people}@example.com` },
      ),
    );
    return Buffer.from(encodeModel(await modelOf(schema, letters)));
  };
  expect((await learnt("herpes")).equals(await learnt("angina"))).toBe(isSame);
});
