// The kinds of attachment that are read. Each reader is loaded when the first such file comes.
import type { Attachment } from "postal-mime";
import { LIMITS } from "../../schema/limits.ts";
import { GleanerError } from "../../util/errors.ts";
import { decodeText } from "../decode.ts";
import type { Body } from "./forwarded.ts";

export type AttachedFile = Pick<Attachment, "mimeType" | "filename" | "content">;
type Texts = (Body & { isSecondary?: boolean })[];

/** By a pattern for the media type or the name's ending, since many senders call every file `octet-stream`. */
const KINDS: { pattern: RegExp; read(body: Uint8Array): Promise<Texts> }[] = [
  { pattern: /[/.-]pdf$/, read: async (body) => [{ text: await (await import("../pdf.ts")).readPdf(body) }] },
  { pattern: /[/.]x?html?$/, read: async (body) => [{ html: decodeText({ body }) }] },
  { pattern: /^text\/plain$|\.txt$/, read: async (body) => [{ text: decodeText({ body }) }] },
  { pattern: /\.pkpass$/, read: async (body) => [{ text: (await import("./pass.ts")).readPass(body) }] },
  {
    pattern: /\/calendar$|[/.]ics$/,
    read: async (body) => [
      { text: (await import("./calendar.ts")).readCalendar(decodeText({ body })), isSecondary: true },
    ],
  },
];

export function kindOf({ mimeType, filename }: AttachedFile) {
  const by = (name: string) => KINDS.find(({ pattern }) => pattern.test(name.toLowerCase()));
  return by(filename ?? "") ?? by(mimeType);
}

export const isMessage = ({ mimeType, filename }: Attachment) =>
  mimeType === "message/rfc822" || /\.eml$/i.test(filename ?? "");

export const isDecoration = ({ mimeType, disposition }: Attachment) =>
  /signature/.test(mimeType) || (mimeType.startsWith("image/") && disposition !== "attachment");

/** Throws an error that says why a file cannot be read. */
export async function readAttachment(attachment: AttachedFile): Promise<Texts> {
  const kind = kindOf(attachment);
  const body = new Uint8Array(attachment.content as ArrayBuffer);
  if (!kind) throw new GleanerError("binary_document", "Gleaner reads PDF, HTML, text, mail, calendars and passes.");
  if (!body.length)
    throw new GleanerError("empty_document", `It is empty, or takes the mail past ${LIMITS.documentBytes} bytes.`);
  return kind.read(body).catch((error) => {
    throw error instanceof GleanerError ? error : new GleanerError("binary_document", "It is damaged.");
  });
}
