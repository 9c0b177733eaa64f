import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import PostalMime, { type Address, type Attachment, addressParser, type Email } from "postal-mime";
import type { Warning } from "../schema/result.ts";
import { GleanerError, messageOf } from "../util/errors.ts";
import { readDay } from "../values/date.ts";
import { decodeText } from "./decode.ts";
import { type Original, unwrapForward } from "./forwarded.ts";

/** A mail, or the original if it was forwarded. */
export interface Mail {
  html?: string;
  text?: string;
  subject: string;
  /** The sender's domain, in lower case. */
  sender: string | undefined;
  /** `YYYY-MM-DD` as the sender wrote it, in the sender's zone. */
  sent: string | undefined;
  language?: string;
  /** The names and addresses in To and Cc. */
  addressees: string[];
  forwarded: boolean;
  /** One for each attachment that is not read. */
  warnings: Warning[];
}

const MAX_FORWARDS = 8;

/**
 * Reads a MIME message. Of several attached messages, the first is taken.
 *
 *     const { html, sender, sent } = await parseMail(bytes);
 */
export async function parseMail(body: Uint8Array | string): Promise<Mail> {
  let email = await parseMime(asSent(body));
  let forwards = 0;
  const warnings: Warning[] = [];
  for (; forwards < MAX_FORWARDS; forwards++) {
    const attached = email.attachments.find(isMessage);
    warnings.push(...email.attachments.filter((each) => each !== attached && !isDecoration(each)).map(skipped));
    if (!attached) break;
    email = await parseMime(attached.content);
  }
  let mail = fromEmail(email, forwards > 0);
  for (; forwards < MAX_FORWARDS; forwards++) {
    const original = unwrapForward(mail);
    if (!original) break;
    mail = fromOriginal(original);
  }
  return { ...mail, warnings };
}

const isDecoration = ({ mimeType, disposition }: Attachment) =>
  /signature/.test(mimeType) || (mimeType.startsWith("image/") && disposition !== "attachment");

/** A file's name may be a person's, and results are logged. */
const skipped = ({ mimeType }: Attachment): Warning => ({
  code: "skipped",
  message: `An attachment of type ${mimeType} was not read.`,
});

async function parseMime(raw: Attachment["content"]): Promise<Email> {
  try {
    return await PostalMime.parse(raw, { forceRfc822Attachments: true });
  } catch (error) {
    throw new GleanerError("invalid_mail", `The mail cannot be read: ${messageOf(error)}`);
  }
}

/** Undoes what saving a mail in an editor does: a byte-order mark, UTF-16, blank lines above the headers. */
function asSent(body: Uint8Array | string): Uint8Array | string {
  if (typeof body === "string") return declareUtf8(body.trimStart());
  if (getBOMEncoding(body)) return asSent(decodeText({ body }));
  return body.subarray(body.findIndex((byte) => byte > 0x20));
}

/** A string is decoded already and will be passed on as UTF-8, so its 8-bit parts must not be decoded as they declare. */
function declareUtf8(message: string): string {
  return message
    .split(/^(?=--\S)/m)
    .map((part) => (/\P{ASCII}/u.test(part) ? part.replace(/charset="?[\w-]+"?/i, "charset=utf-8") : part))
    .join("");
}

function isMessage({ mimeType, filename }: Attachment): boolean {
  return mimeType === "message/rfc822" || /\.eml$/i.test(filename ?? "");
}

function fromEmail(email: Email, forwarded: boolean): Omit<Mail, "warnings"> {
  const header = (key: string) => email.headers.find((line) => line.key === key)?.value;
  return {
    html: email.html,
    text: email.text,
    subject: email.subject ?? "",
    sender: domainOf(email.from ? [email.from] : []),
    sent: readDay(header("date") ?? ""),
    language: header("content-language")?.match(/[a-z]{2,3}(?:-\w+)*/i)?.[0],
    addressees: namesOf([...(email.to ?? []), ...(email.cc ?? [])]),
    forwarded,
  };
}

function fromOriginal({ headers, html, text }: Original): Omit<Mail, "warnings"> {
  return {
    html,
    text,
    subject: headers.subject ?? "",
    sender: domainOf(parseAddresses(headers.from)),
    sent: readDay(headers.date ?? ""),
    addressees: namesOf([...parseAddresses(headers.to), ...parseAddresses(headers.cc)]),
    forwarded: true,
  };
}

/** Mail programs print `Name [mailto:a@b]` and `Name <a@b <mailto:a@b>>` as well as `Name <a@b>`. */
function parseAddresses(printed = ""): Address[] {
  return addressParser(printed.replace(/\s?<mailto:[^<>]*>/g, "").replace(/\[mailto:([^[\]]*)\]/g, "<$1>"));
}

const mailboxesOf = (addresses: Address[]) => addresses.flatMap((address) => address.group ?? [address]);

function domainOf(addresses: Address[]): string | undefined {
  const address = mailboxesOf(addresses).find((mailbox) => mailbox.address?.includes("@"))?.address;
  return address?.split("@").at(-1)?.trim().toLowerCase() || undefined;
}

function namesOf(addresses: Address[]): string[] {
  return [...new Set(mailboxesOf(addresses).flatMap(({ name, address }) => [name, address ?? ""]))].filter(Boolean);
}
