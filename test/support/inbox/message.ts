// Sets a mail's blocks among what senders put around them, and wraps the whole in MIME.
import { chance } from "../chance.ts";
import { pdfOf } from "../pdf.ts";
import { addDays } from "../writing.ts";
import { type Block, toHtml, toText } from "./render.ts";
import { fill } from "./sender.ts";

export interface Draft {
  subject: string;
  /** The sender's name in `From`. */
  from: string;
  blocks: Block[];
  fields: Record<string, unknown>;
}

/** The blocks that are not left out, as `cond && block` leaves them. */
export const present = (...blocks) => blocks.flat().filter(Boolean);

/** The sender's own order of some parts. */
export const shuffled = (sender, habit: string, parts) => chance(sender.seed, habit).several(parts, parts.length);

/** Values for the gaps in adverts and small print. None of them is ever a label. */
export function decoys(sender, { random, sent, to, given, name }) {
  const own = chance(sender.seed, "decoys");
  return {
    given,
    name,
    to,
    money: sender.money(own.one([5, 10, 25, 50, 75, 200])),
    date: sender.date(addDays(sent, random.between(12, 60))),
    past: sender.date(addDays("2018-01-01", own.between(0, 300))),
    year: sent.slice(0, 4),
    promo: own.one(["SAVE20", "WELCOME10", "THANKS", "SPRING25", fill(own, "******")]),
    phone: fill(own, own.one(["1-800-###-####", "+44 20 #### ####", "0### ### ####", "0800#######"])),
    digits: fill(own, own.one(["#########", "#######", "###########"])),
    email: `help@${sender.host}`,
    firm: sender.firm,
    boss: own.one(["Martin Keller", "Laura Jensen", "Paul Moreau", "Sara Lind"]),
    office: own.one([
      "410 Harbor Ave N, Seattle, WA 98109",
      "12 Mill Road, London EC1A 4HD",
      "Ringstraße 8, 60311 Frankfurt",
      "Calle Mayor 3, 28013 Madrid",
    ]),
  };
}

function surroundings(sender, occasion): { above: Block[]; below: Block[] } {
  const { has, say } = sender;
  const values = decoys(sender, occasion);
  const links = (key: string) => ({
    rows: [
      say(key)
        .split(";")
        .map((text) => `[[${text}]]`),
    ],
  });
  const maybe = (key: string, probability: number, isSmall = false) =>
    has(key, probability) && { text: say(key, values), isSmall };
  return {
    above: present(
      has("browser", 0.3) && { text: `[[${say("browser")}]]`, isSmall: true },
      has("menu", 0.35) && links("menu"),
      has("advert on top", 0.12) && maybe("advert", 1),
    ),
    below: present(
      shuffled(sender, "closing", [
        maybe("advert", 0.5),
        maybe("help", 0.6),
        maybe("app", 0.4),
        maybe("farewell", 0.5),
      ]),
      has("links") && links("links"),
      maybe("legal", 0.7, true),
      maybe("company", 0.75, true),
    ),
  };
}

const encoded = (text: string) =>
  /^[ -~]*$/.test(text) ? text : `=?utf-8?B?${Buffer.from(text).toString("base64")}?=`;
const part = (type: string, body: string) =>
  `Content-Type: ${type}; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n${body}\n`;
const multipart = (parts: string[]) =>
  `Content-Type: multipart/mixed; boundary="part"\n\n${parts.map((each) => `--part\n${each}`).join("")}--part--\n`;

export function messageOf(sender, occasion, { subject, from, blocks }: Draft, mayAttach: boolean): string {
  const { above, below } = sender.has("terse", 0.15) ? { above: [], below: [] } : surroundings(sender, occasion);
  const medium = sender.pick("medium", "html|html|html|html|html|html|html|text|text|pdf");
  const text = () => toText(sender, [...blocks, ...below]);
  let body =
    medium === "html"
      ? part("text/html", toHtml(sender, [...above, ...blocks, ...below], subject))
      : part("text/plain", text());
  // The standard fonts of PDF have only the western letters.
  if (medium === "pdf" && mayAttach && !/[^\0-\xff€\u202f]/.test(text())) {
    const note = toHtml(
      sender,
      [{ text: sender.say("greeting", occasion) }, { text: sender.say("attached") }],
      subject,
    );
    const file = pdfOf(text()).toString("base64").replace(/.{76}/g, "$&\n");
    body = multipart([
      part("text/html", note),
      `Content-Type: application/pdf\nContent-Transfer-Encoding: base64\n\n${file}\n`,
    ]);
  }
  return [
    `From: ${/^[ -~]*$/.test(from) ? from && `"${from}"` : encoded(from)} <${sender.pick("mailbox", "no-reply|info|service|notify")}@${sender.host}>`,
    `To: ${sender.has("names addressee") ? `${encoded(occasion.name)} ` : ""}<${occasion.to}>`,
    `Subject: ${encoded(subject)}`,
    `Date: ${new Date(`${occasion.sent}T09:41:00Z`).toUTCString()}`,
    ...(sender.has("declares language", 0.3) || sender.locale !== "en-US"
      ? [`Content-Language: ${sender.locale}`]
      : []),
    "MIME-Version: 1.0",
    body,
  ].join("\n");
}
