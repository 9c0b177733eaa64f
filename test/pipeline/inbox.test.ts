// The shipped mail models, on short mails that they were not trained on.
import { expect, test } from "vitest";
import { decodeModel, extractAmong } from "../../src/index.ts";
import { projectFile, shared } from "../support/engine.ts";
import { BOOKING, message } from "../support/mime.ts";

const models = shared(() =>
  Object.fromEntries(
    ["flights", "shipments", "receipts"].map((name) => [name, decodeModel(projectFile(`models/${name}.msgpack`))]),
  ),
);

const OVERNIGHT = `Confirmation Number:\nK7QW2Z\nFlight 1 of 1 UA88\t\tClass: Economy\nTue, Apr 14, 2026\t\tWed, Apr 15, 2026
10:40 PM\t\t10:05 AM\nHouston, TX, US (IAH)\t\tLondon, GB (LHR)`;
const SUMS = "<tr><td>Item Subtotal:<td>£10.00<tr><td>VAT:<td>£2.00<tr><td>Order Total:<td>£12.00";
const detailed = (name, amount) =>
  `<tr><td>${name}<br>Colour: Sand<br>Gift wrapped<br>Quantity: 1<br>Sold by Wren Direct<td>${amount}`;
const traveller = (name) =>
  `<tr><td>Passenger<tr><td>${name}<tr><td>Seat<tr><td>not chosen<tr><td>Bags<tr><td>one<tr><td>Meal<tr><td>none`;

test.each([
  [
    "Your flight is cancelled",
    BOOKING.replace("is confirmed", "has been cancelled"),
    "flights",
    { status: "cancelled" },
  ],
  ["Your trip", OVERNIGHT, "flights", { legs: [{ departure_date: "2026-04-14", arrival_date: "2026-04-15" }] }],
  [
    "Your flight booking",
    BOOKING.replace("Flight:", "Date: 03.03.2026\n\nFlight:").replace("Date: 14 April 2026", "14 апр"),
    "flights",
    { legs: [{ departure_date: "2026-04-14" }] },
  ],
  [
    "Your package is out for delivery",
    "<p>Your package is out for delivery and will arrive today.<p>Tracking number: 1Z9X88W70312345678<p>Our lockers are open <b>24/7</b>.",
    "shipments",
    { tracking_number: "1Z9X88W70312345678", expected_delivery: "2026-03-03", status: "out_for_delivery" },
  ],
  [
    "Delivered: your order",
    "<p>Hello Anna,<p>Your groceries were delivered at noon.<p>Order #4000123-55512345",
    "shipments",
    { order_number: "4000123-55512345", status: "delivered" },
  ],
  ["Your order receipt", `<p>Order number: 55-1234-99<table>${SUMS}</table>`, "receipts", { total: 12, items: null }],
  [
    "Thanks for your order",
    `<p>Order number: 55-1234-99<table><tr><td>Linen Tea Towel<td>£10.00${SUMS}</table>`,
    "receipts",
    { items: [{ description: "Linen Tea Towel", amount: 10 }] },
  ],
  [
    "Your receipt",
    `<p>Order number: 55-1234-99<table>${detailed("Linen Tea Towel", "£4.00")}${detailed("Oak Egg Cup", "£6.00")}${SUMS}</table>`,
    "receipts",
    {
      items: [
        { description: "Linen Tea Towel", amount: 4 },
        { description: "Oak Egg Cup", amount: 6 },
      ],
    },
  ],
  [
    "Your bookshop receipt",
    `<p>Order number: 55-1234-99<table><tr><td>Tides: a history × 2<td>£4.00<tr><td>1914 and After<br>Paperback<td>£1.00
<tr><td>Item: Oak Egg Cup<td>£5.00${SUMS}</table>`,
    "receipts",
    {
      items: [
        { description: "Tides: a history", amount: 4 },
        { description: "1914 and After", amount: 1 },
        { description: "Oak Egg Cup", amount: 5 },
      ],
    },
  ],
  [
    "Your order confirmation",
    "<p>Order number: 55-1234-99<table><tr><td>Order total:<td>£12.00<tr><td>Total before tax:<td>£10.00</table>",
    "receipts",
    { total: 12 },
  ],
  [
    "Receipt for your subscription",
    `<p>Order number: 55-1234-99<p>Renewal date: 3 April 2026<table>${SUMS}</table>`,
    "receipts",
    { total: 12, date: null },
  ],
  [
    "Your flight receipt",
    `<p>Hello Anna,<p>Booking reference: K7QW2Z<p>Passenger: Anna Berg<p><b>Flight</b> <i>4471</i><p>14 April 2026
<p>London Heathrow (LHR) 07:45<p>Oslo (OSL) 11:00`,
    "flights",
    { passengers: ["Anna Berg"], legs: [{ flight_number: "4471" }] },
  ],
  [
    "Your e-ticket",
    `<p>Booking reference: K7QW2Z<table>${traveller("Ilse Varnhagen")}${traveller("Quirin Oddvar")}</table>
<p>BA 762<p>14 Apr 2026<p>22:45<p>London Heathrow (LHR)<p>15 Apr 2026<p>02:00<p>Oslo (OSL)`,
    "flights",
    {
      passengers: ["Ilse Varnhagen", "Quirin Oddvar"],
      legs: [{ departure_date: "2026-04-14", arrival_date: "2026-04-15" }],
    },
  ],
  [
    "Delivered: your parcel",
    "<h2>Your parcel was delivered!</h2><p><b>Delivered today</b><p>Order # 112-4418823-0091457",
    "shipments",
    { status: "delivered", expected_delivery: null },
  ],
  ["Lunch?", "Shall we meet at noon?", null, {}],
])("%s", async (subject, body, domain, record) => {
  expect(await extractAmong(models(), [{ body: message(body, subject) }])).toMatchObject([{ domain, record }]);
});

test("a payment is no parcel", async () => {
  const body = message(
    "<p>2 March 2026<p>Transaction ID: <b>8HX20417TT556201K</b><p>Thank you for donating £20.00.<p>Delivery address: 1 Mill Lane",
    "Receipt for your donation",
  );
  expect(await extractAmong({ shipments: models().shipments }, [{ body }])).toMatchObject([{ status: "no_record" }]);
});

test.each([
  ["Your flight booking", BOOKING],
  ["Your order has shipped", "<p>Order number: 55-1234-99<p>Tracking number: 1Z9X88W70312345678<p>Order total: £12.00"],
  [
    "New this spring",
    "<h1>New this spring</h1><table><tr><td>Linen Tea Towel<td>£10.00<tr><td>Oak Egg Cup<td>£6.00</table>",
  ],
])("%s is no receipt", async (subject, body) => {
  const results = await extractAmong({ receipts: models().receipts }, [{ body: message(body, subject) }]);
  expect(results).toMatchObject([{ status: "no_record" }]);
});
