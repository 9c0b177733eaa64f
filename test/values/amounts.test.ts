import { expect, test } from "vitest";
import { learnConventions } from "../../src/values/index.ts";
import { column, read, sample, valuesIn } from "./helpers.ts";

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
  ["3M views", {}, 3e6],
  ["3 m", {}, 3],
  ["1.4B", {}, 1.4e9],
  ["1.2 gazillion", {}, undefined],
  ["2 dozen", {}, undefined],
  ["3 Dutzend Eier", {}, undefined],
  ["Flat 3B", {}, undefined],
  ["1,2 Mio. Aufrufe", { language: "de" }, 1.2e6],
  ["500 Bio Eier", { language: "de" }, 500],
  ["5 t", { language: "da" }, 5],
  ["1,5 тыс.", {}, 1500],
  ["10 rb", { language: "id" }, 1e4],
  ["2 bin liners", { language: "en" }, 2],
  ["3千5百万", {}, 35e6],
  ["5千克", {}, 5],
  ["١٬٢٣٤٫٥", {}, 1234.5],
  ["๑๒๓", {}, 123],
  ["1 hour 10 minutes", {}, undefined],
  ["2 to 3 rooms", {}, undefined],
])("the number in %s with %o is %s", (text, context, value) => {
  expect(read(number, text, { context }).map(([, found]) => found)).toEqual([value]);
});

test("an ISO duration holds no number", () => {
  expect(read(number, "PT2H8M")).toEqual([]);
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
  ["89¢", 0.89],
  ["89p", 0.89],
  ["$.75", 0.75],
  ["5 руб. 50 коп", 5.5],
  ["$1.4B", 1.4e9],
  ["1,2 mld zł", 1.2e9],
  ["2,5 млн ₽", 2.5e6],
  ["₹2 crore 50 lakh", 25e6],
  ["1 tỷ 200 triệu ₫", 1.2e9],
  ["1億2,800万円", 128e6],
  ["1億2千万円", 12e7],
  ["9万8000円", 98000],
  ["3억 5,000만원", 35e7],
  ["１，２８０円", 1280],
  ["KD 3.100", 3.1],
  ["KD 1,058.400", 1058.4],
  ["٣٫١٠٠ د.ك", 3.1],
  ["Rp 1.500", 1500],
  ["–$74.99", -74.99],
  ["$-74.99", -74.99],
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
  ["50 000 до 70 000 руб. в месяц", 50000, 70000, "RUB", "month"],
  ["1,200円/時間", 1200, 1200, "JPY", "hour"],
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
  ["$12 99", [undefined]],
  ["$12 99 per month", [undefined]],
  ["12 99 €", [undefined]],
  ["$12 99 sold", [12]],
  ["$12.50 10", [12.5]],
  ["$5\t-\t$9", [5, 9]],
  ["- $31.00", [-31]],
  ["Balance: ($58.40)", [-58.4]],
  ["$12.10-", [-12.1]],
  ["12,10 €-", [-12.1]],
  ["Discount -€5", [-5]],
  ["▲1,200円", [-1200]],
  ["Oak table - $31.00", [31]],
  ["Oak table ($58.40)", [58.4]],
  ["$5 T-shirt", [5]],
  ["£50pp", [50]],
  ["BD 3.100", [3.1]],
  ["3 BD", []],
  ["S $20 M $22 L", [20, 22]],
  ["₹45 L", [45e5]],
  ["1억 2천원", [undefined]],
  ["1万5円", [undefined]],
  ["12元5角", [undefined]],
  ["$2Q", [undefined]],
  ["$1.4 zillion", [undefined]],
  ["1,2 miliwn €", [undefined]],
  ["$12.10 CR", [undefined]],
  ["TOP 10 in 1080p", []],
])("%s holds the prices %j", (text, values) => {
  expect(read(price, text, { minStrength: 0.5 }).map(([, value]) => value)).toEqual(values);
});

const at = (host, currency?) => ({ site: () => ({ host, currency }) });

test.each([
  ["$400", {}, "USD"],
  ["$400", { language: "en-AU" }, "AUD"],
  ["$400", { language: "es" }, undefined],
  ["$400", { language: "en-US", ...at("shop.example.ca") }, "CAD"],
  ["$400", { language: "en-NZ", ...at("shop.example.com.au") }, "NZD"],
  ["$400", { language: "en-AU", ...at("shop.example.ca", "SGD") }, "SGD"],
  ["$400", at("shop.example", "EUR"), "USD"],
  ["$400", at("example.co"), "USD"],
  ["$400", at("example.com.co"), "COP"],
  ["$20 CAD", {}, "CAD"],
  ["400 kr", { language: "sv" }, "SEK"],
  ["400 kr", { language: "no" }, "NOK"],
  ["400 kr", {}, undefined],
  ["¥400", { language: "ja" }, "JPY"],
  ["R 400", { language: "en-ZA" }, "ZAR"],
  ["4 000 Ft", { language: "hu" }, "HUF"],
  ["400 บาท", {}, "THB"],
  ["GEL 40.00", {}, "GEL"],
])("the currency of %s with %o is %s", (text, context, code) => {
  expect(valuesIn(range, text, context).map(({ currency }) => currency)).toEqual([code ?? null]);
  expect(valuesIn(column("currency"), text, context)[0]).toBe(code);
});

test.each([
  ["1 hour 10 minutes", "PT1H10M"],
  ["1 hr, 10 mins", "PT1H10M"],
  ["1½ hours", "PT1H30M"],
  ["90 min", "PT1H30M"],
  ["1h30", "PT1H30M"],
  ["2h 5m", "PT2H5M"],
  ["1 Std. 10 Min", "PT1H10M"],
  ["1 час 10 минут", "PT1H10M"],
  ["1時間10分", "PT1H10M"],
  ["2 days and 3 hours", "P2DT3H"],
  ["18 months", "P1Y6M"],
  ["PT70M", "PT1H10M"],
  ["1:10:05", "PT1H10M5S"],
  ["1:10", undefined],
  ["10–15 min", undefined],
  ["45 min to 1 hour", undefined],
])("the duration %s is %s", (text, value) => {
  expect(read(column("duration"), `Takes ${text}.`)).toEqual([[text, value]]);
});

test.each([
  ["duration", "length", 4200],
  ["duration", "total_minutes", 70],
  [undefined, "cookMinutes", 70],
  [undefined, "length", undefined],
])("an integer column of format %s named %s takes 1 h 10 min as %s", (format, name, value) => {
  expect(valuesIn({ ...column(format, "integer"), name }, "1 h 10 min")).toEqual([value]);
});

test.each(["(58.40)", "$ (58.40)"])("%s in a statement is negative", (text) => {
  expect(read(price, text)).toEqual([[text, -58.4]]);
});

test("a duration that goes on in words has no value", () => {
  expect(valuesIn(column("duration"), "1 hour and a half")).toEqual([undefined]);
});

test("a string column keeps the text", () => {
  expect(read(column("money"), "Rent £350 pw.")).toEqual([["£350 pw", "£350 pw"]]);
});

test("the decimal mark is learnt from other values and from labels", () => {
  expect(learnConventions([sample(number, "1.299")])).toEqual({});
  expect(learnConventions([sample(number, "1.299", {}, 1.299)])).toMatchObject({ decimalComma: false });
  const conventions = learnConventions([sample(number, "1.299"), sample(number, "12,5")]);
  expect(read(number, "1.299", { conventions, context: { language: "en" } })).toEqual([["1.299", 1299]]);
});
