import { expect, test } from "vitest";
import { learnConventions } from "../../src/values/index.ts";
import { column, read, sample } from "./helpers.ts";

const [number, integer] = [column(undefined, "number"), column(undefined, "integer")];
const [price, range] = [column("money", "number"), column("money", "money-range")];

test.each([
  ["1.5 baths", {}, 1.5],
  ["1,5 kg", { language: "en" }, 1.5],
  ["1,299 reviews", {}, 1299],
  ["1,299 kg", { language: "de" }, 1.299],
  ["1.299", { language: "de" }, 1299],
  ["1.299", { language: "en" }, 1.299],
  ["1.299", {}, undefined],
  ["0.125", {}, 0.125],
  ["1 1/2 cups", {}, 1.5],
  ["2½", {}, 2.5],
  ["-5 °C", {}, -5],
  ["12k", {}, 12000],
  ["120 m²", {}, 120],
  ["2 to 3 rooms", {}, undefined],
])("the number in %s with %o is %s", (text, context, value) => {
  expect(read(number, text, { context }).map(([, found]) => found)).toEqual([value]);
});

test("an integer column takes no fraction, and three digits as thousands", () => {
  expect(read(integer, "2.5 or so, 1.299")).toEqual([
    ["2.5", undefined],
    ["1.299", 1299],
  ]);
});

test.each([
  ["1.299,00 €", 1299],
  ["$1,299", 1299],
  ["1 299 kr", 1299],
  ["R$ 1.299", 1299],
  ["CHF 1'299.50", 1299.5],
  ["Rs. 12,34,567", 1234567],
  ["12,- €", 12],
  ["19€99", 19.99],
  ["$1.2M", 1200000],
  ["-$5.00", -5],
  ["KWD 1.250", 1.25],
  ["752.000,00", 752000],
  ["$52,400 - $58,250", undefined],
  ["£1.459", undefined],
])("the price %s is %s, though the page says it is English", (text, value) => {
  expect(read(price, `Now: ${text} only`, { context: { language: "en" } })).toEqual([[text, value]]);
});

test.each([
  ["$52,400 - $58,250 a year", 52400, 58250, "USD", "year"],
  ["45–55k €", 45000, 55000, "EUR", null],
  ["£45-55k per annum", 45000, 55000, "GBP", "year"],
  ["$25/hr - $30/hr", 25, 30, "USD", "hour"],
  ["£350 pw", 350, 350, "GBP", "week"],
  ["£1,200 pcm", 1200, 1200, "GBP", "month"],
  ["R$ 1.299,00/mês", 1299, 1299, "BRL", "month"],
  ["from $20 CAD", 20, null, "CAD", null],
  ["up to €50k", null, 50000, "EUR", null],
  ["$90k+", 90000, null, "USD", null],
  ["400 kr", 400, 400, null, null],
])("the range %s", (text, min, max, currency, period) => {
  expect(read(range, text)).toEqual([[text, { min, max, currency, period }]]);
});

test.each([
  ["Qty 2 $30.00", [30]],
  ["Room 2 - $300", [300]],
  ["$10 - 20% off", [10]],
  ["12,50 € 15,00 €", [12.5, 15]],
  ["$5 100 sold", [5]],
  ["$5\t-\t$9", [5, 9]],
])("%s holds the prices %j", (text, values) => {
  expect(read(price, text, { minStrength: 0.5 }).map(([, value]) => value)).toEqual(values);
});

test("the language settles a shared sign", () => {
  expect(read(range, "400 kr", { context: { language: "sv" } })[0][1].currency).toBe("SEK");
  expect(read(range, "$400", { context: { language: "en-AU" } })[0][1].currency).toBe("AUD");
});

test("a string column keeps the text", () => {
  expect(read(column("money"), "Rent £350 pw.")).toEqual([["£350 pw", "£350 pw"]]);
});

test("the decimal mark is learnt from other values and from labels", () => {
  expect(learnConventions([sample(number, "1.299")])).toEqual({});
  expect(learnConventions([sample(number, "1.299", {}, 1.299)])).toEqual({ decimalComma: false });
  const conventions = learnConventions([sample(number, "1.299"), sample(number, "12,5")]);
  expect(read(number, "1.299", { conventions, context: { language: "en" } })).toEqual([["1.299", 1299]]);
});
