import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseMail } from "../../src/document/mail/message.ts";

const HTML = "<table><tr><td>From: Berlin</td></tr><tr><td>To: Riga</td></tr></table>";
const TEXT = "From: Berlin\nTo: Riga\nDate: 8 January 2027\n\n> Gate closes early";

function message({ subject = "Your trip", type = "text/plain", body = TEXT, ...headers }: Record<string, string> = {}) {
  const all = {
    From: "Puffin Air <Bookings@PuffinAir.example>",
    To: "Anna Testwood <anna@example.com>",
    Date: "Mon, 14 Dec 2026 23:30:00 -0800",
    Subject: subject,
    "Content-Type": `${type}; charset=utf-8`,
    ...headers,
  };
  return `${Object.entries(all)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join("")}\n${body}\n`;
}

const forward = (subject: string, type: string, body: string) =>
  message({
    subject,
    type,
    body,
    From: "anna@example.com",
    To: "trips@example.org",
    Date: "Fri, 1 Jan 2027 10:00:00 +0100",
  });

const attach = (inner: string, type = "message/rfc822") =>
  forward(
    "Look",
    'multipart/mixed; boundary="b"'.replace('b"', `b${inner.length}"`),
    [
      `--b${inner.length}\nContent-Type: text/plain\n\nSee the attachment.`,
      `--b${inner.length}\nContent-Type: ${type}\n\n${inner}`,
      `--b${inner.length}--`,
    ].join("\n"),
  );

const quote = (text: string) => text.replace(/^/gm, "> ");

const ORIGINAL = {
  subject: "Your trip",
  sender: "puffinair.example",
  sent: "2026-12-14",
  addressees: ["Anna Testwood", "anna@example.com"],
  forwarded: true,
};

describe("a mail", () => {
  test("gives its sender's domain, and its date in the sender's zone", async () => {
    const mail = await parseMail(message({ "Content-Language": "en-GB, de" }));
    expect(mail).toMatchObject({ ...ORIGINAL, forwarded: false, language: "en-GB", text: `${TEXT}\n` });
  });

  test.each([
    ["Fri, 1 Jan 2027 00:10:00 +1300 (NZDT)", "2027-01-01"],
    ["4 Mar 26 09:00 GMT", "2026-03-04"],
    ["Wed,  4 Mar 2026 09:00:00 +0000", "2026-03-04"],
    ["2026-03-04T23:00:00-05:00", "2026-03-04"],
    ["03/04/2026 09:00", undefined],
    ["soon", undefined],
  ])("dated %s was sent on %s", async (header, sent) => {
    expect((await parseMail(message({ Date: header }))).sent).toBe(sent);
  });

  test("lists everyone in To and Cc", async () => {
    const mail = await parseMail(
      message({ To: "Team: a@example.com, b@example.com;", Cc: "=?utf-8?Q?J=C3=B6rg?= <j@example.com>" }),
    );
    expect(mail.addressees).toEqual(["a@example.com", "b@example.com", "Jörg", "j@example.com"]);
  });

  test("is decoded once, whether it comes as bytes or as a string", async () => {
    const latin = message({ body: "Zürich" }).replace("utf-8", "iso-8859-1");
    const quoted = message({ body: "Z=FCrich", "Content-Transfer-Encoding": "quoted-printable" }).replace(
      "utf-8",
      "iso-8859-1",
    );
    for (const body of [latin, Buffer.from(latin, "latin1"), quoted])
      expect((await parseMail(body)).text).toBe("Zürich\n");
  });

  test.each([
    ["a byte-order mark", "\ufeff"],
    ["blank lines", "\r\n\r\n"],
    ["an mbox line", "From MAILER-DAEMON Mon Dec 14 23:30:00 2026\n"],
  ])("may start with %s", async (_, start) => {
    const clean = await parseMail(message());
    expect(await parseMail(start + message())).toEqual(clean);
    expect(await parseMail(Buffer.from(start + message()))).toEqual(clean);
  });

  test.each([
    ["a route", message()],
    ["a route in HTML", message({ type: "text/html", body: HTML })],
    ["a route under a rule", message({ body: `Hello\n${"_".repeat(32)}\n${TEXT}` })],
    ["a route that a mail server passed on", message({ subject: "Fwd: Your trip" })],
    ["a contact form", message({ body: "From: bo@example.net\nSubject: Help\n\nHello" })],
    [
      "a reply",
      message({
        subject: "RE: Hi",
        body: "Yes\n-----Original Message-----\nFrom: bo@example.net\nSubject: Hi\n\nHello",
      }),
    ],
  ])("with %s is no forward", async (_, raw) => {
    expect(await parseMail(raw)).toMatchObject({ forwarded: false, sender: "puffinair.example" });
  });
});

const FROM = "Puffin Air <bookings@puffinair.example>";
const TO = "Anna Testwood <anna@example.com>";
const gmailText = (body: string, subject = "Your trip", from = FROM) =>
  `FYI\n\n---------- Forwarded message ---------\nFrom: ${from}\nDate: Mon, Dec 14, 2026 at 9:15\u202fAM\nSubject: ${subject}\nTo: ${TO}\n\n\n${body}`;

describe("a forward in plain text gives the original", () => {
  test.each([
    ["Gmail", "Fwd: Your trip", gmailText(TEXT)],
    ["Gmail, with a retyped subject", "January", gmailText(TEXT)],
    [
      "Gmail, with a wrapped address",
      "Fwd: Your trip",
      gmailText(TEXT, "Your trip", "Puffin Air <\nbookings@puffinair.example>"),
    ],
    ["Gmail, twice", "Fwd: Your trip", gmailText(gmailText(TEXT), "Fwd: Your trip", "bo@example.net")],
    [
      "Outlook",
      "FW: Your trip",
      `Hi\n\n-----Original Message-----\nFrom: Puffin Air [mailto:bookings@puffinair.example]\nSent: Monday, December 14, 2026 9:15 AM\nTo: ${TO}\nSubject: Your trip\n\n${TEXT}`,
    ],
    [
      "Outlook in German",
      "WG: Your trip",
      `${"_".repeat(32)}\nVon: Puffin Air <bookings@puffinair.example<mailto:bookings@puffinair.example>>\nGesendet: Montag, 14. Dezember 2026 09:15\nAn: ${TO}\nBetreff: Your trip\n\n${TEXT}`,
    ],
    [
      "Outlook in Spanish",
      "RV: Your trip",
      `De: ${FROM}\nEnviado el: lunes, 14 de diciembre de 2026 9:15\nPara: ${TO}\nAsunto: Your trip\n\n${TEXT}`,
    ],
    [
      "Apple Mail in French",
      "Tr: Your trip",
      `Voilà\n\n${quote(`Début du message réexpédié :\n\nDe : ${FROM}\nObjet : Your trip\nDate : 14 décembre 2026 à 09:15:00 UTC+1\nÀ : ${TO}\n\n${TEXT}`)}\n\nAnna`,
    ],
    [
      "Apple Mail in Swedish",
      "Fwd: Your trip",
      quote(`Från: ${FROM}\nÄmne: Your trip\nDatum: 14 december 2026 09:15:00 CET\nTill: ${TO}\n\n${TEXT}`),
    ],
    [
      "Thunderbird in Italian",
      "Fwd: Your trip",
      `-------- Messaggio Inoltrato --------\nOggetto: \tYour trip\nData: \tMon, 14 Dec 2026 09:15:00 +0100\nMittente: \t${FROM}\nX-Campaign: \thelp@example.net\nA: \t${TO}\n\n${TEXT}`,
    ],
  ])("%s", async (_, subject, body) => {
    const mail = await parseMail(forward(subject, "text/plain", body));
    expect(mail).toMatchObject(ORIGINAL);
    expect(mail.text?.trimEnd()).toBe(TEXT);
  });
});

const [from, to] = [FROM, TO].map((address) => address.replace(/<(.*)>/, '&lt;<a href="mailto:$1">$1</a>&gt;'));
const gmailHtml = (body: string, subject = "Your trip", sender = from) =>
  `<div dir="ltr">FYI<br><br><div class="gmail_quote"><div class="gmail_attr">---------- Forwarded message ---------<br>From: <span>${sender}</span><br>Date: Mon, 14 Dec 2026 at 09:15<br>Subject: ${subject}<br>To: ${to}<br></div><br><br>${body}</div><br>-- <br><div>Anna</div></div>`;
const HEADERS = [
  ["Subject", "Your trip"],
  ["Date", "14 December 2026 at 09:15:00 CET"],
  ["From", from],
  ["To", to],
];
const bold = HEADERS.map(([name, value]) => `<b>${name}:</b> ${value}`).join("<br>\n");

describe("a forward in HTML gives the original", () => {
  test.each([
    ["Gmail", gmailHtml(HTML)],
    ["Gmail, twice", gmailHtml(gmailHtml(HTML), "Fwd: Your trip", "bo@example.net")],
    [
      "Outlook on the web",
      `<html><body><div>Hi</div><hr><div id="divRplyFwdMsg"><font>${bold}</font><div>&nbsp;</div></div>${HTML}</body></html>`,
    ],
    [
      "Outlook for Windows",
      `<body><div class=WordSection1><p>Hi</p><div><div><p><span>${bold}<o:p></o:p></span></p></div></div>${HTML}</div></body>`,
    ],
    [
      "Apple Mail",
      `Hi<div><blockquote type="cite"><div>Begin forwarded message:</div><br>${HEADERS.map(([name, value]) => `<div><span><b>${name}: </b></span><span>${value}<br></span></div>`).join("")}<br>${HTML}</blockquote></div>`,
    ],
    ["Apple Mail on a phone", `<body>Hi<blockquote type="cite"><div>${bold}<br><br></div></blockquote>${HTML}</body>`],
    [
      "Thunderbird",
      `<p>Hi</p><div>-------- Forwarded Message --------<table><tbody>${HEADERS.map(([name, value]) => `\n<tr><th>${name}:\n</th>\n<td>${value}</td></tr>`).join("")}</tbody></table>\n<br>\n<br>${HTML}</div>`,
    ],
  ])("%s", async (_, body) => {
    expect(await parseMail(forward("Fwd: Your trip", "text/html", body))).toMatchObject({ ...ORIGINAL, html: HTML });
  });

  test("with the styles that say what is hidden", async () => {
    const style = "<style>td > .mobile { display: none }</style>";
    const mail = await parseMail(forward("Fwd: Your trip", "text/html", `<head>${style}</head>${gmailHtml(HTML)}`));
    expect(mail.html).toBe(HTML + style);
  });

  test("whole, though its tags close in the wrong order", async () => {
    const rest = HTML.repeat(40);
    const body = gmailHtml(`<section><div>Hello</section></div>${rest}`);
    expect((await parseMail(forward("Fwd: Your trip", "text/html", body))).html).toContain(rest);
  });

  test("whole, though it has a stray closing tag", async () => {
    const mail = await parseMail(forward("Fwd: Your trip", "text/html", gmailHtml(`<p>Hello</p></div>${HTML}`)));
    expect(mail.html).toContain(HTML);
  });
});

test.each([
  ["once", attach(message())],
  ["twice", attach(attach(message()))],
  ["as a file", attach(message(), 'application/octet-stream; name="trip.eml"')],
  ["after it was forwarded inline", attach(forward("Fwd: Your trip", "text/plain", gmailText(TEXT)))],
])("a mail attached %s gives the original", async (_, raw) => {
  const mail = await parseMail(raw);
  expect(mail).toMatchObject(ORIGINAL);
  expect(mail.text?.trimEnd()).toBe(TEXT);
});

test("any jumble of a forward's parts is read", async () => {
  const parts = [
    "\n",
    "> ",
    "<br>",
    "<div>",
    "</div>",
    "<style>",
    "From: a@b.example",
    "Subject: Fwd: x",
    "To: <",
    "Date: 1/2/3",
  ];
  const bodies = fc.array(fc.constantFrom(...parts), { maxLength: 40 }).map((chosen) => chosen.join(""));
  await fc.assert(
    fc.asyncProperty(bodies, fc.constantFrom("text/html", "text/plain"), async (body, type) => {
      const { html, text } = await parseMail(forward("Fwd: x", type, body));
      expect((html ?? text ?? "").length).toBeLessThanOrEqual(body.length + 1);
    }),
    { seed: 1, numRuns: 300 },
  );
});
