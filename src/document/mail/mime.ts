// Bytes to MIME parts.
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import PostalMime, { type Email } from "postal-mime";
import { LIMITS } from "../../schema/limits.ts";
import { sum, topBy } from "../../util/collections.ts";
import { GleanerError, messageOf } from "../../util/errors.ts";
import { decodeText, tooLarge } from "../decode.ts";

const [LINE_FEED, CARRIAGE_RETURN, HYPHEN] = [0x0a, 0x0d, 0x2d];
const MAX_PART_HEADERS = 4096;

export async function parseMime(body: Uint8Array | string): Promise<Email> {
  const raw = lightened(asSent(body));
  try {
    return await PostalMime.parse(raw, { forceRfc822Attachments: true });
  } catch (error) {
    throw new GleanerError("invalid_mail", `The mail cannot be read: ${messageOf(error)}`);
  }
}

/** Undoes what saving a mail in an editor does: a byte-order mark, UTF-16, blank lines above the headers, bare CRs. */
function asSent(body: Uint8Array | string): Uint8Array | string {
  if (typeof body === "string")
    return declareUtf8(body.includes("\n") ? body.trimStart() : body.trimStart().replaceAll("\r", "\n"));
  if (getBOMEncoding(body)) return asSent(decodeText({ body }));
  const raw = body.subarray(body.findIndex((byte) => byte > 0x20));
  return raw.includes(LINE_FEED) ? raw : raw.map((byte) => (byte === CARRIAGE_RETURN ? LINE_FEED : byte));
}

/** A string is decoded already and will be passed on as UTF-8, so its 8-bit parts must not be decoded as they declare. */
function declareUtf8(message: string): string {
  return message
    .split(/^(?=--\S)/m)
    .map((part) => (/\P{ASCII}/u.test(part) ? part.replace(/charset="?[\w-]+"?/i, "charset=utf-8") : part))
    .join("");
}

/**
 * Empties a large mail's largest attachments until it is no larger than a page may be. Parsing holds four copies of
 * every part, which a Worker has no room for.
 */
function lightened(raw: Uint8Array | string): Uint8Array | string {
  if (raw.length <= LIMITS.documentBytes) return raw;
  const bytes = typeof raw === "string" ? new TextEncoder().encode(raw) : raw;
  const parts = partsOf(bytes);
  let size = bytes.length;
  for (const at of topBy([...parts.keys()], (each) => parts[each]!.length)) {
    if (size <= LIMITS.documentBytes) break;
    const opening = String.fromCharCode(...parts[at]!.subarray(0, MAX_PART_HEADERS));
    const headers = /^[\s\S]*?\n\r?\n/.exec(opening)?.[0] ?? "";
    if (
      !/^content-transfer-encoding:\s*base64/im.test(headers) ||
      !/name\*?\d?\*?=|^content-type:\s*(?!\s|text)/im.test(headers)
    )
      continue;
    size -= parts[at]!.length - headers.length;
    parts[at] = parts[at]!.subarray(0, headers.length);
  }
  if (size > LIMITS.documentBytes) throw tooLarge(size, LIMITS.documentBytes, "Without its attachments the mail");
  const light = new Uint8Array(sum(parts, ({ length }) => length));
  let end = 0;
  for (const part of parts) {
    light.set(part, end);
    end += part.length;
  }
  return light;
}

/** Cuts before each line that may be a boundary. Base64 has no hyphens, so an attachment stays in one piece. */
function partsOf(bytes: Uint8Array): Uint8Array[] {
  const starts = [0];
  for (let at = bytes.indexOf(HYPHEN); at >= 0; at = bytes.indexOf(HYPHEN, at + 1))
    if (bytes[at - 1] === LINE_FEED && bytes[at + 1] === HYPHEN && starts.length < LIMITS.nodes) starts.push(at);
  return starts.map((start, at) => bytes.subarray(start, starts[at + 1]));
}
