// Whether a text or a document holds a value, however it is spelt or encoded there.
import { decodeHTML } from "entities";
import PostalMime from "postal-mime";
import { decodeAs, decodeText, undeclaredEncoding } from "../../document/decode.ts";
import { type AttachedFile, readAttachment } from "../../document/mail/attachments.ts";
import { GleanerError } from "../../util/errors.ts";
import { fold } from "../../util/text.ts";

export type Holds = (text: string | null | undefined) => boolean;

/** Four Latin letters or two Chinese characters. Less would be found nearly everywhere. */
const MIN_BYTES = 4;
const MAX_ATTACHMENT_DEPTH = 10;
const WINDOW = { length: 2 ** 18, overlap: 2 ** 13 };

/** The characters of scripts that part their words with spaces. */
const SPACED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;
const TAG = /<[^<>]*>/g;

const plain = (text: string) => fold(text.replace(/\p{Cf}/gu, ""));

/** Undoes the escapes of HTML, URLs and JSON. */
function unescaped(text: string): string {
  return decodeHTML(text)
    .replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString())
    .replace(/\\u([0-9a-f]{4})|\\[nrt]/gi, (_, code) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : " "));
}

/** Whole words only, so that erasing Ann Lee spares Joann Leeds, and ann@example.com spares jo.ann@example.com. */
function patternFor(value: string): RegExp {
  const wanted = plain(value).trim();
  const words = wanted.match(/[\p{L}\p{N}]+/gu) ?? [];
  if (Buffer.byteLength(words.join("")) < MIN_BYTES)
    throw new GleanerError("invalid_request", "The value is too short to erase by. Give a whole name or address.");
  if (/^\S+@\S+$/.test(wanted)) return new RegExp(`(?<!\\w[.+-]?)${wanted.replace(/[^\w]/g, "\\$&")}(?![.-]?\\w)`);
  // Lists and tickets put the family name first.
  const orders = words.length === 2 ? [words, words.toReversed()] : [words];
  const forms = orders.map((order) => {
    const joined = order.join("[^\\p{L}\\p{N}]{0,40}");
    const before = SPACED.test(joined[0]!) ? `(?<!${SPACED.source})` : "";
    return before + joined + (SPACED.test(joined.at(-1)!) ? `(?!${SPACED.source})` : "");
  });
  return new RegExp(forms.join("|"), "u");
}

export function holding(value: string): Holds {
  const pattern = patternFor(value);
  const isIn = (text: string) => pattern.test(plain(text).replace(/\s\s+/g, " "));
  function isInWindow(text: string): boolean {
    const decoded = unescaped(text);
    if (isIn(decoded) || (decoded !== text && isIn(text))) return true;
    // A tag may stand between two words, or inside one.
    return text.includes("<") && [" ", ""].some((gap) => isIn(unescaped(text.replace(TAG, gap))));
  }
  return (text) => windowsOf(text ?? "").some(isInWindow);
}

/** Overlapping stretches, cut at spaces. Replacing all through a long text would take many times its memory. */
function windowsOf(text: string): string[] {
  const cutNear = (at: number) => at + Math.max(0, text.slice(at, at + WINDOW.overlap / 2).search(/\s/));
  return Array.from({ length: Math.ceil(text.length / WINDOW.length) }, (_, index) =>
    text.slice(index && cutNear(index * WINDOW.length), cutNear((index + 1) * WINDOW.length + WINDOW.overlap)),
  );
}

/** PDFs and passes are compressed, and calendars fold their lines. What cannot be read was never learnt from. */
async function showsPacked(holds: Holds, file: AttachedFile): Promise<boolean> {
  const parts = await readAttachment(file).catch(() => []);
  return parts.some(({ text }) => holds(text));
}

/** Searches all of a stored document, not only what the reader takes from it: markup, headers and attachments too. */
export async function documentHolds(holds: Holds, body: Uint8Array, contentType?: string, depth = 0): Promise<boolean> {
  const text = decodeText({ body, contentType });
  if (holds(text)) return true;
  // It may have been stored as UTF-8 whatever it declares, or declare nothing and be in a Western encoding.
  const other = decodeAs(undeclaredEncoding(body), body);
  if (other !== text && holds(other)) return true;
  if (text.trimStart().startsWith("%PDF-"))
    return showsPacked(holds, { mimeType: "application/pdf", filename: null, content: body });
  if (!/^\s*(?:From |[\w-]+:)/.test(text) || depth >= MAX_ATTACHMENT_DEPTH) return false;

  const raw = /^[\w-]/.test(other) ? body : text.trimStart();
  const mail = await PostalMime.parse(raw, { forceRfc822Attachments: true });
  const { headers: _, attachments, html, text: written, ...envelope } = mail;
  if ([html, written, JSON.stringify(envelope)].some(holds)) return true;
  for (const attachment of attachments) {
    const bytes = new Uint8Array(attachment.content as ArrayBuffer);
    if (holds(attachment.filename) || (await documentHolds(holds, bytes, undefined, depth + 1))) return true;
    if (await showsPacked(holds, attachment)) return true;
  }
  return false;
}
