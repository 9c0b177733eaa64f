import { expect, test } from "vitest";
import { documentHolds, holding } from "../../src/service/erasure/match.ts";

test.each([
  ["Zoë Quill", "Dear ZOE  QUILL,", true],
  ["Zoë Quill", "QUILL/ZOE", true],
  ["Zoë Quill", "Zo&euml;&nbsp;Qu&shy;ill", true],
  ["Zoë Quill", "<td><b>Zoë</b></td>\n<td class=last>Quill</td>", true],
  ["Zoë Quill", "<b>Z</b>oë Quill", true],
  ["Zoë Quill", '<a href="/u?name=Zo%C3%AB+Quill">', true],
  ["Zoë Quill", '{"name": "Dear\\nZo\\u00eb Quill"}', true],
  ["Ann Lee", "Joann Lee and Ann Leeds", false],
  ["Ann Lee", "Ann met Lee", false],
  ["ann@example.com", "Write to ANN%40example.com.", true],
  ["ann@example.com", "jo.ann@example.com, joann@example.com, ann@example.com.au", false],
  ["12 Mill Lane, Leeds", "12 Mill Lane<br>Leeds", true],
  ["12 Mill Lane, Leeds", "112 Mill Lane, Leeds", false],
  ["山田太郎", "ご予約者は山田太郎様です", true],
  ["a(b)c.*d", "abbbbd", false],
])("%s in %s: %s", (value, text, isHeld) => expect(holding(value)(text)).toBe(isHeld));

test("a long text is searched across the places where it is cut", () => {
  for (let at = 2 ** 18 - 12; at <= 2 ** 18; at++) {
    const around = (name) => `${".".repeat(at)}${name} ${"and so on ".repeat(2000)}`;
    expect([around("Ann Lee"), around("Joann Lee")].map(holding("Ann Lee"))).toEqual([true, false]);
  }
});

test.each(["", "Al", " .* "])("%j is too short to erase by", (value) => expect(() => holding(value)).toThrow(/short/));

const base64 = (text) => Buffer.from(text).toString("base64");
const mail = (...lines) => Buffer.from(["From: a@shop.example", ...lines].join("\r\n"));
const attached = (type, content) =>
  mail(
    ...["Content-Type: multipart/mixed; boundary=b", "", "--b", "", "See attached.", "--b", `Content-Type: ${type}`],
    ...["Content-Disposition: attachment", "Content-Transfer-Encoding: base64", "", base64(content), "--b--"],
  );

test.each([
  ["UTF-16", Buffer.from("\ufeff<p>Zoë Quill", "utf16le")],
  ["windows-1252 that is not declared", Buffer.from("<p>Zoë Quill", "latin1")],
  ["UTF-8 that declares another charset", Buffer.from("<meta charset=windows-1252><p>Zoë Quill")],
  ["a base64 mail", mail("Content-Transfer-Encoding: base64", "", base64("Hello Zoë Quill"))],
  ["a quoted-printable mail", mail("Content-Transfer-Encoding: quoted-printable", "", "Zo=C3=AB Qu=", "ill")],
  ["an encoded header", mail(`To: =?utf-8?B?${base64("Zoë Quill")}?= <z@example.com>`, "", "Hello")],
  ["a calendar file", attached("text/calendar", "ATTENDEE;CN=Zoë Quill")],
  ["an attached mail", attached("message/rfc822", mail("Content-Transfer-Encoding: base64", "", base64("Zoë Quill")))],
])("a name is found in %s", async (_, body) => {
  expect(await documentHolds(holding("Zoë Quill"), body)).toBe(true);
  expect(await documentHolds(holding("Zoë Quince"), body)).toBe(false);
});
