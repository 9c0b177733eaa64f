import { expect, test } from "vitest";
import { languageOf } from "../../src/locale/detect.ts";
import { learnConventions } from "../../src/values/index.ts";
import { column, read, sample, valuesIn } from "./helpers.ts";

const [date, time, dateTime] = [column("date"), column("time"), column("date-time")];

test.each([
  ["Wed, 23 Apr 25", "2025-04-23"],
  ["09JAN16", "2016-01-09"],
  ["Sept. 12, 2023", "2023-09-12"],
  ["1st of May 2020", "2020-05-01"],
  ["29-Mar-26", "2026-03-29"],
  ["6/30/23", "2023-06-30"],
  ["03.04.2026", "2026-04-03"],
  ["2026-03-29T23:30:00-08:00", "2026-03-29"],
  ["Sonntag, den 29. März 2026", "2026-03-29"],
  ["mar. 1er décembre 2026", "2026-12-01"],
  ["27 de enero de 2026", "2026-01-27"],
  ["segunda-feira, 2 de março de 2026", "2026-03-02"],
  ["5 giugno 2026", "2026-06-05"],
  ["lör 16 maj 2026", "2026-05-16"],
  ["3 mrt 2026", "2026-03-03"],
  ["24. desember 2026", "2026-12-24"],
  ["2026年3月29日", "2026-03-29"],
  ["May 2010", "2010-05"],
  ["2008", "2008"],
  ["2025. 10. 30", "2025-10-30"],
  ["14-го апреля 2026", "2026-04-14"],
  ["14 ΑΠΡΙΛΊΟΥ 2026", "2026-04-14"],
  ["١٤ نيسان ٢٠٢٦", "2026-04-14"],
  ["१४ अप्रैल २०२६", "2026-04-14"],
  ["14 เม.ย. 69", "2026-04-14"],
  ["２０２４年５月６日", "2024-05-06"],
  ["2023年7月9日（日）", "2023-07-09"],
  ["令和6年5月6日", "2024-05-06"],
  ["民國113年5月6日", "2024-05-06"],
  ["14 sty 2026", "2026-01-14"],
  ["14 listopada 2026", undefined],
  ["10–12 May 2026", undefined],
  ["10.–12.05.2026", undefined],
  ["10 to 12 May 2026", undefined],
  ["10/12 May 2026", undefined],
  ["30/1 May 2026", undefined],
  ["May 10-12, 2026", undefined],
  ["2026年5月10日～12日", undefined],
  ["03/04/2026", undefined],
  ["3 April", undefined],
])("the date %s is %s", (text, value) => {
  expect(read(date, `On ${text} (local)`)).toEqual([[text, value]]);
});

test.each([
  ["Terminal 2 March 29, 2026", "March 29, 2026"],
  ["07 JUN 12:10", "07 JUN"],
  ["09JAN 2015", "09JAN"],
  ["Gate 5 - 12 May 2026", "12 May 2026"],
  ["May 10 - 25 comments", "May 10"],
  ["May 5, 10 people", "May 5"],
  ["3 May\t2026", "3 May"],
])("the date in %s is %s", (text, span) => {
  expect(read(date, text, { minStrength: 0.5 }).map(([written]) => written)).toEqual([span]);
});

test.each(["31 February 2026", "3 out of 5", "$2010", "Open 24/7", "AirPods Pro 3", "192.168.1.10"])(
  "%s holds no date",
  (text) => {
    expect(read(date, text)).toEqual([]);
  },
);

test.each([
  ["03/04/2026", { language: "en" }, {}, undefined],
  ["03/04/2026", { language: "en-US" }, {}, "2026-03-04"],
  ["03/04/2026", { language: "en-GB" }, {}, "2026-04-03"],
  ["03/04/2026", { language: "pt" }, {}, "2026-04-03"],
  ["03/04/2026", { language: "en-US" }, { dayFirst: true }, "2026-04-03"],
  ["25/04/2026", { language: "en-US" }, {}, "2026-04-25"],
  ["Fri 03/04/2026", { language: "en-US" }, {}, "2026-04-03"],
  ["03/04/2026", { sent: "2026-03-20" }, { side: "after" }, "2026-04-03"],
  ["25/04/23", { language: "ja" }, {}, "2025-04-23"],
  ["09JAN", { sent: "2016-12-20" }, {}, "2017-01-09"],
  ["28 Dec", { sent: "2017-01-03" }, {}, "2016-12-28"],
  ["1 Nov", { sent: "2026-01-10" }, { side: "after" }, "2026-11-01"],
  ["1 Feb", { sent: "2026-01-10" }, { side: "before" }, "2025-02-01"],
  ["Sun, 1 Nov", { sent: "2026-01-10" }, {}, "2026-11-01"],
  ["Wed, 1 Nov", { sent: "2026-01-10" }, {}, undefined],
  ["29 Feb", { sent: "2027-12-01" }, {}, "2028-02-29"],
])("%s with %o and %o is %s", (text, context, conventions, value) => {
  expect(read(date, text, { context, conventions })).toEqual([[text, value]]);
});

const mail = { sent: "2026-01-10" };

test.each([
  ["nothing", [["03/04/2026"]], {}],
  ["one clear date", [["03/04/2026"], ["25/06/2026"]], { dayFirst: true }],
  ["a weekday", [["Wed 03/04/2026"]], { dayFirst: false }],
  ["a label before the values", [["03/04/2026", {}, "2026-03-04"], ["25/06/2026"]], { dayFirst: false }],
  ["a label's year", [["1 Nov", mail, "2026-11-01"]], { side: "after" }],
  ["a weekday's year", [["Sat 1 Nov", mail]], { side: "before" }],
  ["no side from a guessed year", [["1 Feb", mail]], {}],
  [
    "no side from dates on both",
    [
      ["1 Feb 2026", mail],
      ["1 Feb 2025", mail],
    ],
    {},
  ],
])("conventions: %s", (_, samples, conventions) => {
  const { dayFirst, side } = learnConventions(samples.map((parts) => sample(date, ...parts)));
  expect({ dayFirst, side }).toEqual(conventions);
});

const portuguese = ["Obrigado por sua compra", "Confira os dados em seu perfil, se você não tem uma conta"];
const english = ["Thank you for your order", "Print this page and bring it with the card that you paid with"];

test.each([
  [undefined, portuguese, "pt"],
  ["en-US", portuguese, "pt"],
  ["pt-BR", portuguese, "pt-BR"],
  ["en-GB", english, "en-GB"],
  ["de", english, "en"],
  ["de", ["the end"], "de"],
])("declared as %s, %j is in %s", (declared, lines, language) => {
  expect(languageOf(declared, lines.join(" "))).toBe(language);
});

test.each([
  ["7:15a", "07:15"],
  ["12:05 am", "00:05"],
  ["12 p.m.", "12:00"],
  ["5:37:00 PM", "17:37"],
  ["14h35", "14:35"],
  ["06:45 h", "06:45"],
  ["18.25 Uhr", "18:25"],
  ["0715", "07:15"],
  ["午後3時30分", "15:30"],
  ["오후 3:30", "15:30"],
  ["晚上8:15", "20:15"],
  ["8:15 вечера", "20:15"],
  ["٣:٣٠ م", "15:30"],
  ["3:30 μ.μ", "15:30"],
  ["7:00 in the evening", "19:00"],
  ["11:30 de la noche", "23:30"],
])("the time %s is %s", (text, value) => {
  expect(read(time, `Leaves ${text}, gate B`)).toEqual([[text, value]]);
});

test.each(["4h 30m", "2h30min", "Duration: 01:20", "25:10", "$12.30", "29.03.26", "24 hours"])(
  "%s is no time",
  (text) => {
    expect(read(time, text)).toEqual([]);
  },
);

test.each([
  ["5:30 - 7:00 PM", ["17:30", "19:00"]],
  ["11:30 - 1:00 PM", ["11:30", "13:00"]],
  ["10:00-12:00", ["10:00", "12:00"]],
])("%s holds two times", (text, values) => {
  expect(read(time, text).map(([, value]) => value)).toEqual(values);
});

test.each([
  ["Tue, 03 Feb 2026, 18:25", "2026-02-03T18:25"],
  ["6:25 pm on 3 Feb 2026", "2026-02-03T18:25"],
  ["2026-03-29T10:00:00+0100", "2026-03-29T10:00:00+01:00"],
  ["3 Feb 2026", "2026-02-03"],
  ["Thu Oct 30 2025 23:20:45 GMT-0700", "2025-10-30T23:20:45-07:00"],
  ["Sun, 09 Jul 2023 06:10:00 +0530", "2023-07-09T06:10:00+05:30"],
  ["2009-05-02 00:53:18 -03:00", "2009-05-02T00:53:18-03:00"],
  ["14 Apr 2026 22:40 (UTC-4)", "2026-04-14T22:40-04:00"],
  ["14 Apr 2026 10:40 PM EDT", "2026-04-14T22:40-04:00"],
  ["14 Apr 2026 10:05 -0700", "2026-04-14T10:05-07:00"],
  ["14 Apr 2026 10:05 next day", "2026-04-15T10:05"],
  ["14 Apr 2026 22:40 UTC", "2026-04-14T22:40Z"],
  ["14 Apr 2026 10:05 (+1 day)", "2026-04-15T10:05"],
  ["14 апреля 2026 г. в 10:05", "2026-04-14T10:05"],
  ["2026年4月14日 午後3:30", "2026-04-14T15:30"],
])("the moment %s is %s", (text, value) => {
  expect(read(dateTime, text)).toEqual([[text, value]]);
});

test.each([
  "14 Aibreán 2026",
  "14. apirilaren, 2026",
  "14 აპრილი 2026",
  "14 IV 2026",
  "2019–2026",
  "May–June 2026",
  "Tue 12 – Thu 14 May 2026",
  "del 10 al 12 de mayo de 2026",
])("%s gives no part of itself", (text) => {
  expect(read(date, text).at(-1)[1]).toBeUndefined();
});

test.each([
  ["30 Apr 2026 22:40 – 10:05+1", ["2026-04-30T22:40", "2026-05-01T10:05"]],
  ["14 Apr 2026 22:40 – 15 Apr 2026 10:05 (+1)", ["2026-04-14T22:40", "2026-04-15T10:05"]],
  ["14 Apr 2026 10:00-12:00", ["2026-04-14T10:00"]],
])("%s holds the moments %j", (text, values) => {
  expect(valuesIn(dateTime, text)).toEqual(values);
});

// 10 March 2026 is a Tuesday.
const [sent, fetched] = [{ sent: "2026-03-10" }, { fetchedAt: "2026-03-10T02:00:00+01:00" }];

test.each([
  ["Arriving: tomorrow", sent, "2026-03-11"],
  ["Friday", sent, "2026-03-13"],
  ["Monday", sent, "2026-03-16"],
  ["last Friday", sent, "2026-03-06"],
  ["next Friday", sent, undefined],
  ["Tuesday", sent, undefined],
  ["3 hours ago", sent, undefined],
  ["Today, 10 March", sent, "2026-03-10"],
  ["Friday", fetched, "2026-03-06"],
  ["Yesterday at 10:15", fetched, "2026-03-09"],
  ["Posted 3 days ago by Ann", fetched, "2026-03-07"],
  ["an hour ago", fetched, "2026-03-10"],
  ["3 hrs ago", fetched, "2026-03-09"],
  ["3 hours ago", { fetchedAt: "2026-03-10" }, undefined],
  ["2 weeks ago", fetched, "2026-02-24"],
  ["4 months ago", fetched, "2025-11"],
  ["vor einer Woche", { ...fetched, language: "de" }, "2026-03-03"],
  ["28 Feb", fetched, "2026-02-28"],
  ["28 Aug", fetched, undefined],
])("%s with %o is %s", (text, context, value) => {
  expect(valuesIn(date, text, context)).toEqual([value]);
});

test.each([
  ["yesterday", {}],
  ["Klicken Sie hier für mehr", sent],
  ["today's offers", sent],
  ["within 3 days", sent],
  ["2-3 days ago", sent],
])("%s with %o holds no date", (text, context) => {
  expect(read(date, text, { context })).toEqual([]);
});

test("a distance in two units does not give the smaller one", () => {
  expect(read(date, "1 day 3 hours ago", { context: fetched })).toEqual([["3 hours ago", undefined]]);
});
