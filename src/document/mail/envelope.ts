// Who wrote a mail, to whom and when: from its own headers, or from those that a forward prints.
import { type Address, addressParser, type Email } from "postal-mime";
import { readDay } from "../../values/date.ts";
import type { Headers } from "./quoted-headers.ts";

export interface Envelope {
  subject: string;
  /** The sender's domain, in lower case. */
  sender: string | undefined;
  senderName: string | undefined;
  /** `YYYY-MM-DD` as the sender wrote it, in the sender's zone. */
  sent: string | undefined;
  language?: string;
  /** The names and addresses in To and Cc. */
  addressees: string[];
  isReply?: boolean;
}

export function envelopeOf(email: Email): Envelope {
  const header = (key: string) => email.headers.find((line) => line.key === key)?.value;
  return {
    subject: email.subject ?? "",
    ...senderIn(email.from ? [email.from] : []),
    sent: readDay(header("date") ?? ""),
    language: header("content-language")?.match(/[a-z]{2,3}(?:-\w+)*/i)?.[0],
    addressees: namesOf([...(email.to ?? []), ...(email.cc ?? [])]),
    isReply: email.inReplyTo !== undefined,
  };
}

/** `subject` stands in where none is printed. */
export function printedEnvelope(headers: Headers, subject: string): Envelope {
  return {
    subject: headers.subject ?? subject,
    ...senderIn(parseAddresses(headers.from)),
    sent: readDay(headers.date ?? ""),
    addressees: namesOf([...parseAddresses(headers.to), ...parseAddresses(headers.cc)]),
  };
}

/** Mail programs print `Name [mailto:a@b]` and `Name <a@b <mailto:a@b>>` as well as `Name <a@b>`. */
function parseAddresses(printed = ""): Address[] {
  return addressParser(printed.replace(/\s?<mailto:[^<>]*>/g, "").replace(/\[mailto:([^[\]]*)\]/g, "<$1>"));
}

const mailboxesOf = (addresses: Address[]) => addresses.flatMap((address) => address.group ?? [address]);

function senderIn(addresses: Address[]): Pick<Envelope, "sender" | "senderName"> {
  const mailbox = mailboxesOf(addresses).find(({ address }) => address?.includes("@"));
  return {
    sender: mailbox?.address?.split("@").at(-1)?.trim().toLowerCase() || undefined,
    senderName: mailbox?.name.trim() || undefined,
  };
}

function namesOf(addresses: Address[]): string[] {
  return [...new Set(mailboxesOf(addresses).flatMap(({ name, address }) => [name, address ?? ""]))].filter(Boolean);
}
