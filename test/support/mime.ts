export const BOOKING = `Your flight booking is confirmed.
Booking reference: K7QW2Z
Passenger: Mrs Anna Berg

Flight: BA 762
Date: 14 April 2026
Departs: London Heathrow (LHR) 07:45
Arrives: Oslo (OSL) 11:00`;

const headers = (subject: string) =>
  `From: Finch Air <trips@finchair.example>\nTo: orders@inbox.example\nMessage-ID: <1@finchair.example>\nDate: Tue, 3 Mar 2026 09:00:00 +0000\nSubject: ${subject}\n`;

export const message = (body: string, subject = "Your flight booking") =>
  `${headers(subject)}Content-Type: text/${body.startsWith("<") ? "html" : "plain"}; charset=utf-8\n\n${body}\n`;

export const file = (type: string, content: string | Uint8Array) =>
  `Content-Type: ${type}\nContent-Disposition: attachment\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\n")}`;

export const withFiles = (text: string, ...files: string[]) =>
  `${headers("Your flight booking")}Content-Type: multipart/mixed; boundary=b\n\n${[`Content-Type: text/plain\n\n${text}`, ...files].map((part) => `--b\n${part}\n`).join("")}--b--\n`;
