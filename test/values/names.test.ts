import { expect, test } from "vitest";
import { column, mentionsIn, read } from "./helpers.ts";

const airport = column("airport");

test.each([
  ["Heathrow (London)", "LHR"],
  ["Stockholm-Arlanda", "ARN"],
  ["Stockholm Bromma (BMA)", "BMA"],
  ["BERLIN, DE (TEGEL)", "TXL"],
  ["Berlin Schönefeld", "SXF"],
  ["AMSTERDAM, NL (SCHIPHOL AIRPORT)", "AMS"],
  ["Geneva Airport, CH", "GVA"],
  ["Sicily-Palermo", "PMO"],
  ["(CPH) Copenhaga", "CPH"],
  ["Aeroporto di Roma Ciampino", "CIA"],
  ["Paris Beauvais", "BVA"],
  ["Barcelona (Girona)", "GRO"],
  ["Oslo (XYZ)", "XYZ"],
  ["El Dorado International Airport", "BOG"],
  ["London", "LHR"],
  ["London, ON", "YXU"],
  ["Portland, ME", "PWM"],
  ["SAN FRANCISCO", "SFO"],
  ["Springfield", undefined],
])("%s is one mention of %s", (text, code) => {
  expect(read(airport, `08:15 ${text} 09:40`)).toEqual([[text, code]]);
});

test.each([
  ["12MAR OSLCPH HK1", ["OSL", "CPH"]],
  ["BERLIN", ["BER"]],
  ["OSL-CPH, CPH-OSL", ["OSL", "CPH", "CPH", "OSL"]],
  ["New York - Buffalo", ["JFK", "BUF"]],
  ["Manchester - Boston", ["MAN", "BOS"]],
  ["London\tGatwick", ["LHR", "LGW"]],
  ["Paris Montmartre Airport", [undefined]],
])("%s holds the airports %j", (text, codes) => {
  expect(read(airport, text).map(([, code]) => code)).toEqual(codes);
});

test("a city means the airport that it had when the mail was sent", () => {
  expect(read(airport, "Berlin", { context: { sent: "2017-05-01" } })).toEqual([["Berlin", "TXL"]]);
});

test.each([
  ["airport", ["Oslo (OSL)", "OSL", "London", "THE"]],
  ["confirmation-code", ["Booking code: K7Q2ZP", "K7Q2ZP", "KQZPXW", "482913"]],
  ["flight-number", ["Flight ZZ 123", "SK 123", "ZZ 123", "Row 123"]],
  ["person-name", ["Mrs Anna Qwerty", "Anna Qwerty", "Zxcv Qwerty", "Qwerty Airlines"]],
  ["place", ["Boise, ID 83702", "Boise", "Reading", "Qwertyville"]],
])("%s: strength falls from sure to the mere shape", (format, texts) => {
  const strengths = texts.map((text) => mentionsIn(column(format), text).at(-1).strength);
  for (let index = 1; index < strengths.length; index++) expect(strengths[index]).toBeLessThan(strengths[index - 1]);
  expect(strengths.map((strength) => strength >= 0.5)).toEqual([true, true, false, false]);
});

test.each([
  ["person-name", "Mrs Anna Berg (Adult)", ["Anna Berg"]],
  ["person-name", "Dear Joana da Costa,", ["Joana da Costa"]],
  ["person-name", "by J.R. Okafor and Mary-Jane O'Neil", ["J.R. Okafor", "Mary-Jane O'Neil"]],
  ["person-name", "VAN DER BERG/ANNA MRS", ["ANNA VAN DER BERG"]],
  ["person-name", "1.1ROE/PETERMR", ["PETER ROE"]],
  ["person-name", "ROE/WILLIAMS", ["WILLIAMS ROE"]],
  ["person-name", "Peter Roe, Jr.\tEconomy", ["Peter Roe, Jr."]],
  ["place", "Cook in Boise, ID 83702 wanted", ["Boise, ID 83702"]],
  ["place", "Head Cook, Lisboa, Portugal", ["Lisboa, Portugal"]],
  ["place", "US-OR-Tiny Creek", ["US-OR-Tiny Creek"]],
  ["place", "Qwertyville, TX", ["Qwertyville, TX"]],
  ["flight-number", "BA 0781, U2 8123 and EZY42", ["BA781", "U28123", "EZY42"]],
  ["flight-number", "Voo 4849", ["4849"]],
  ["flight-number", "DELTA 1422 and Alaska Airlines #7", ["DL1422", "AS7"]],
  ["confirmation-code", "Ref: LH/K7Q2ZP.", ["K7Q2ZP"]],
  ["phone", "Call (702) 555-0100 or 907/555-0101 ext. 12", ["(702) 555-0100", "907/555-0101 ext. 12"]],
  ["phone", "Reno, NV 89501 (775) 555-0100", ["(775) 555-0100"]],
  ["phone", "+44 (0)20 7946 0958, since 2026-03-29", ["+44 (0)20 7946 0958"]],
  ["email", "Write to <a.b+c@mail.example.org>. logo@2x.png", ["a.b+c@mail.example.org"]],
])("%s in %s", (format, text, values) => {
  expect(read(column(format), text).map(([, value]) => value)).toEqual(values);
});

test.each([
  ["airport", { "Qwerty Strip": "QWS" }, "QWS"],
  ["place", ["Qwerty Strip"], "Qwerty Strip"],
  ["person-name", ["qwerty"], "Qwerty Strip"],
])("a domain adds to the %s dictionary", (format, terms, value) => {
  const strong = (context) => read(column(format), "to Qwerty Strip", { context, minStrength: 0.5 });
  expect(strong({})).toEqual([]);
  expect(strong({ dictionaries: { [format]: terms } })).toEqual([["Qwerty Strip", value]]);
});

test.each([
  ["Departs: London Heathrow", { sent: "2026-03-03" }, []],
  ["Charles de Gaulle (CDG)", {}, []],
  ["Passenger: Anna Berg (MRS)", { sent: "2026-03-03" }, ["Anna Berg"]],
  ["Von Anna Berg", {}, ["Anna Berg"]],
  ["by Amanda", {}, ["Amanda"]],
])("%s with %o names the people %j", (text, context, names) => {
  expect(read(column("person-name"), text, { context }).map(([, value]) => value)).toEqual(names);
});

test.each(["Flight 1:", "Flight 2 of 3"])("%s holds no flight number", (text) => {
  expect(read(column("flight-number"), text, { minStrength: 0.1 })).toEqual([]);
});

test.each([
  ["1Z999AA10123456784", "1Z999AA10123456784", true],
  ["1Z 999 AA1 01 2345 6784 2 parcels", "1Z999AA10123456784", true],
  ["RR 123 456 785 GB", "RR123456785GB", true],
  ["9400 1112 0620 6406 2607 87", "9400111206206406260787", true],
  ["986578788855", "986578788855", true],
  ["986578788850", "986578788850", false],
  ["Tracking number is ZX9081726354.", "ZX9081726354", true],
  ["Invoice ZX9081726354", "ZX9081726354", false],
])("%s holds the tracking number %s, surely: %s", (text, value, isSure) => {
  const found = mentionsIn(column("tracking-number"), text);
  expect(found.map(({ key, strength }) => [key, strength >= 0.5])).toEqual([[value, isSure]]);
});
