import { TextDecoder } from "@exodus/bytes/encoding.js";
import { parse as parseMediaType } from "content-type";
import sniffEncoding from "html-encoding-sniffer";
import type { InputDocument } from "../schema/input.ts";
import { LIMITS } from "../schema/limits.ts";
import { GleanerError } from "../util/errors.ts";
import { opensAsMbox } from "../util/mbox.ts";
import { splitMailbox } from "./mail/mailbox.ts";

export type Medium = "html" | "mail" | "text" | "pdf";

const OPENING_LENGTH = 4096;
const MAIL_HEADERS = /^(?:From .*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*){2}/;
const MAIL_ONLY_HEADER = /^(?:from:.*@|received:|mime-version:|message-id:|return-path:|delivered-to:)/im;
// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what tells binary data from text
const CONTROL = /[\u0000-\u0008\u000e-\u001a]/g;

export type Encoded = Pick<InputDocument, "body" | "contentType">;

/** By the HTML standard: the byte-order mark, then the declared charset, then `<meta>`, then the bytes. */
export function encodingOf(body: Uint8Array, contentType = ""): string {
  const transportLayerEncodingLabel = parseMediaType(contentType).parameters.charset;
  const encoding = sniffEncoding(body, { transportLayerEncodingLabel, defaultEncoding: "undeclared" });
  if (encoding === "replacement")
    throw new GleanerError("unsupported_encoding", "The declared charset is not supported.");
  if (encoding === "undeclared") return undeclaredEncoding(body);
  // A page that a scraper or a browser has saved as UTF-8 keeps its old `<meta>`. No other encoding is valid UTF-8 by chance.
  const mayBeSavedAnew = !transportLayerEncodingLabel && encoding !== "UTF-8" && encoding !== "ISO-2022-JP";
  return mayBeSavedAnew && isUtf8(body) ? "UTF-8" : encoding;
}

/** The native check spares a page that is read by its landmarks from being decoded. */
const isUtf8 = (body: Uint8Array): boolean =>
  globalThis.process?.getBuiltinModule?.("node:buffer").isUtf8(body) ?? !decodeAs("UTF-8", body).includes("\ufffd");

/** UTF-8, unless half of what lies beyond ASCII is not: one damaged byte must not garble the rest. */
export function undeclaredEncoding(body: Uint8Array): string {
  if (isUtf8(body)) return "UTF-8";
  const beyondAscii = decodeAs("UTF-8", body).replace(/[\0-\x7f]+/g, "");
  return 2 * beyondAscii.replaceAll("\ufffd", "").length > beyondAscii.length ? "UTF-8" : "windows-1252";
}

/** The one way from bytes to text, for pages and for the files that people save. */
export function decodeText({ body, contentType }: Encoded): string {
  return typeof body === "string" ? body : decodeAs(encodingOf(body, contentType), body);
}

export function decodeAs(encoding: string, bytes: Uint8Array): string {
  // In workerd, Buffer is four times as fast as TextDecoder.
  const buffer = encoding === "UTF-8" && bufferOf(bytes);
  return buffer ? buffer.toString().replace(/^\ufeff/, "") : new TextDecoder(encoding).decode(bytes);
}

/** The same bytes as a Buffer, which a Worker without Node.js compatibility lacks. */
export function bufferOf({ buffer, byteOffset, length }: Uint8Array): Buffer | undefined {
  return typeof Buffer === "undefined" ? undefined : Buffer.from(buffer, byteOffset, length);
}

export const tooLarge = (size: number, limit: number, what = "The document") =>
  new GleanerError("document_too_large", `${what} has ${size} bytes; the limit is ${limit}.`);

/** Says what a document is, from its content type, else its name, else its opening. Refuses what is no document. */
export function mediumOf(input: InputDocument, mailBytes: number = LIMITS.documentBytes): Medium {
  const { body } = input;
  const size = typeof body === "string" && body.length * 3 > LIMITS.documentBytes ? new Blob([body]).size : body.length;
  const opening = openingOf(input);
  const medium = sniffMedium(input, opening);
  const limit = medium === "mail" ? mailBytes : LIMITS.documentBytes;
  if (size > limit) throw tooLarge(size, limit);
  if (opensAsMbox(opening) && splitMailbox(input).length > 1)
    throw new GleanerError("several_mails", "The document is an mbox of several mails. Give each mail by itself.");
  return medium;
}

function openingOf({ body, contentType }: Encoded): string {
  return decodeText({
    body: typeof body === "string" ? body.slice(0, OPENING_LENGTH) : body.subarray(0, OPENING_LENGTH),
    contentType,
  })
    .trimStart()
    .replace(/\r(?!\n)/g, "\n");
}

function sniffMedium({ body, contentType, id = "" }: InputDocument, opening: string): Medium {
  if (!opening && body.length <= OPENING_LENGTH) throw new GleanerError("empty_document", "The document is empty.");
  if (opening.startsWith("%PDF-") && typeof body !== "string") return "pdf";
  if (opening.startsWith("%PDF-") || (opening.match(CONTROL)?.length ?? 0) > opening.length / 50) {
    throw new GleanerError(
      "binary_document",
      "The document is binary data. Gleaner reads HTML, mail, PDF and plain text.",
    );
  }
  const { type } = parseMediaType(contentType ?? "");
  if (type.includes("html")) return "html";
  if (type.startsWith("message/") || /\.eml$/i.test(id)) return "mail";
  if (MAIL_HEADERS.test(opening) && MAIL_ONLY_HEADER.test(opening.split(/\r?\n\r?\n/)[0]!)) return "mail";
  // fetch() labels any string body text/plain, so a page that opens as one is still a page.
  if (type === "text/plain" || /\.txt$/i.test(id)) return /^<[!?a-z]/i.test(opening) ? "html" : "text";
  return /\.x?html?$/i.test(id) || /<[!a-z][^<>@]*>|^</i.test(opening) ? "html" : "text";
}
