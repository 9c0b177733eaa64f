import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { parseMail } from "../../src/document/mail/message.ts";
import { readParts } from "../../src/document/read.ts";
import { LIMITS, splitMailbox } from "../../src/index.ts";
import { documentHolds, holding } from "../../src/service/erasure/match.ts";
import { BOOKING, file, message, withFiles } from "../support/mime.ts";
import { pdfOf } from "../support/pdf.ts";

const field = { key: "name", label: "Passenger", value: "Anna Berg" };
const PASS = zipSync({ "pass.json": Buffer.from(JSON.stringify({ boardingPass: { primaryFields: [field] } })) });
const CALENDAR =
  "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Anna B\n erg\nDTSTART;TZID=Europe/Oslo:20260414T074500\nEND:VEVENT\nEND:VCALENDAR";

test.each([
  ["application/pdf", pdfOf("Anna Berg     12C\nOslo          OSL"), "Anna Berg\t12C\nOslo\tOSL"],
  ['application/octet-stream; name="Ticket.PDF"', pdfOf("Anna Berg"), "Anna Berg"],
  ["application/vnd.apple.pkpass", PASS, "Passenger: Anna Berg"],
  ["text/calendar", CALENDAR, "Anna Berg\nStart: 2026-04-14 07:45"],
])("an attachment of type %s is read, and searched by erasure", async (type, content, text) => {
  const raw = withFiles("Attached.", file(type, content));
  expect(await parseMail(raw)).toMatchObject({ annexes: [{ text, sent: "2026-03-03" }], warnings: [] });
  expect(await documentHolds(holding("Anna Berg"), Buffer.from(raw))).toBe(true);
});

test.each([
  ["application/pdf", "%PDF-1.4 and no more", "damaged"],
  ["application/pdf", pdfOf(" "), "no text"],
  ["application/vnd.apple.pkpass", "PK", "damaged"],
  ["application/zip", "PK", "Gleaner reads"],
])("an unreadable %s gives a warning", async (type, content, cause) => {
  const { warnings } = await parseMail(withFiles("Attached.", file(type, content)));
  expect(warnings).toEqual([{ code: "skipped", message: expect.stringContaining(cause) }]);
});

test("a mail whose lines end in a bare CR is read whole", async () => {
  const raw = withFiles("Attached.", file("application/pdf", pdfOf(BOOKING))).replaceAll("\n", "\r");
  for (const body of [raw, Buffer.from(raw)]) expect((await readParts({ body }))[1].text).toContain("K7QW2Z");
});

test("a PDF alone is a document", async () => {
  expect((await readParts({ body: pdfOf(BOOKING) }))[0].text).toContain("Booking reference: K7QW2Z\nPassenger");
});

test("a large mail loses its largest attachment alone", async () => {
  const raw = withFiles(
    "Attached.",
    file("video/mp4", Buffer.alloc(LIMITS.documentBytes)),
    file("application/pdf", pdfOf(BOOKING)),
  );
  const [body, ticket] = await readParts({ body: Buffer.from(raw) });
  expect(body.warnings).toHaveLength(1);
  expect(ticket.text).toContain("K7QW2Z");
});

test("an mbox is never read as one mail", async () => {
  const body = ["One", "Two"].map((text) => `From - Mon Dec 14 09:00:00 2026\n${message(text)}\n`).join("");
  await expect(readParts({ id: "a.eml", body })).rejects.toMatchObject({ code: "several_mails" });
  const mails = await Promise.all(splitMailbox({ body }).map((each) => parseMail(each.body)));
  expect(mails.map(({ text }) => text.trim())).toEqual(["One", "Two"]);
});

test.each([
  ["one sentence", 'Am 28.10.2025, 12:46 schrieb "Shop" <hi@shop.example>:\n\n    Hello'],
  ["a wrapped sentence", "On Tue, 28 Oct 2025 at 12:46, Shop <\nhi@shop.example> wrote:\n> Hello"],
  [
    "glued headers",
    "----- Forwarded Message ----- From: Shop <hi@shop.example>To: a@b.exampleSent: 28 October 2025, 12:46Subject: Hi\nHello",
  ],
  ["Japanese headers", "差出人：Shop <hi@shop.example>\n日付：2025年10月28日 12:46\n件名：Hi\n\nHello"],
])("a forward under %s gives the original", async (_, body) => {
  const mail = await parseMail(message(body, "Fwd: Hi"));
  expect({ ...mail, text: mail.text.trim() }).toMatchObject({
    sender: "shop.example",
    sent: "2025-10-28",
    text: "Hello",
  });
});

test("a forward whose original is not found has no day", async () => {
  expect((await parseMail(message("Flight on 14 November", "Fwd: Hi"))).sent).toBeUndefined();
});

test("a reply in HTML is parted from its history", async () => {
  const body =
    "<div>New</div><div>On 2 Mar 2026 at 10:00, Bo &lt;bo@b.example&gt; wrote:<br></div><blockquote>Old</blockquote>";
  const parts = await readParts({ body: message(body, "Re: Hi") });
  expect(parts.map(({ text, isSecondary, warnings }) => [text.split("\n")[0], isSecondary, warnings])).toEqual([
    ["New", false, []],
    ["Old", true, []],
  ]);
});
