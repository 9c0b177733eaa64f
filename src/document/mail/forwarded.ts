// Cuts a mail that quotes another, as a forward or a reply does, into what its writer added and the original.
import { anyOf } from "../../locale/words.ts";
import { findBody, renderLines } from "./html-lines.ts";
import { findHeaders, type Headers } from "./quoted-headers.ts";

const FORWARD_PREFIX = new RegExp(`^(?:\\[[^\\]]{0,40}\\] ?)?\\[?${anyOf("mail", "forward")} ?[:：]`, "i");
const REPLY_PREFIX = new RegExp(`^${anyOf("mail", "reply")} ?[:：]`, "i");

/** What mail programs write above the header block. It tells a forward whose subject was retyped. */
const INTRODUCTION = new RegExp(`${anyOf("mail", "introduction")}|divRplyFwdMsg|\\n_{32}\\r?\\n`, "i");

/** The forwarder's note and the header block end within this many characters, styles included. */
const PREAMBLE_LENGTH = 100_000;

export interface Body {
  html?: string;
  text?: string;
}

export interface Quotation {
  headers: Headers;
  above: Body;
  original: Body;
}

interface Cut {
  headers: Headers;
  above: string;
  original: string;
}

/** How a mail says that it stands to another. `introduced` is a forward that only its text shows. */
export function relationOf(mail: Body & { subject: string; isReply?: boolean }) {
  if (FORWARD_PREFIX.test(mail.subject)) return "forward";
  if (REPLY_PREFIX.test(mail.subject)) return "reply";
  if (INTRODUCTION.test((mail.text ?? mail.html ?? "").slice(0, PREAMBLE_LENGTH))) return "introduced";
  return mail.isReply ? "reply" : undefined;
}

export const withoutPrefix = (subject: string) => subject.replace(FORWARD_PREFIX, "").replace(REPLY_PREFIX, "").trim();

/** Takes off one layer of quotation. */
export function splitQuotation({ html, text }: Body, isAnnounced: boolean): Quotation | undefined {
  const inHtml = html ? cutHtml(html, isAnnounced) : undefined;
  const inText = text ? cutText(text, isAnnounced) : undefined;
  if (!inHtml && !inText) return undefined;
  return {
    headers: { ...inText?.headers, ...inHtml?.headers },
    above: { html: inHtml?.above, text: inText?.above },
    original: { html: inHtml?.original, text: inText?.original },
  };
}

function cutText(text: string, isAnnounced: boolean): Cut | undefined {
  const lines = text.split(/\r?\n/);
  const quotes = lines.map((line) => line.match(/^(?:> ?){0,16}/)![0]);
  const bare = lines.map((line, index) => line.slice(quotes[index]!.length));
  const block = findHeaders(bare, isAnnounced, true);
  if (!block) return undefined;
  const opening = lines.findIndex((line, index) => index > block.last && line.trim());
  // The original is quoted as deeply as its headers, or else begins with the marks.
  const depth = quotes[block.last]!.replaceAll(" ", "").length || Number(Boolean(quotes[opening]));
  const end = depth ? quotes.findLastIndex(Boolean) + 1 : lines.length;
  const marks = new RegExp(`^(?:> ?){0,${depth}}`);
  const body = lines.slice(block.last + 1, end).map((line) => line.replace(marks, ""));
  const firstFilled = body.findIndex((line) => line.trim());
  return {
    headers: block.headers,
    above: [...lines.slice(0, block.first), ...lines.slice(end)].join("\n"),
    original: body.slice(Math.max(firstFilled, 0)).join("\n"),
  };
}

function cutHtml(html: string, isAnnounced: boolean): Cut | undefined {
  const lines = renderLines(html.slice(0, PREAMBLE_LENGTH));
  const texts = lines.map((line) => line.text);
  const block = findHeaders(texts, isAnnounced, false);
  if (!block) return undefined;
  const { start, end } = findBody(html, lines[block.last]!.end);
  // Mail programs move the original's styles to their own head, and these say what is hidden.
  const styles = html.slice(0, start).match(/<style\b[^<>]*>(?:<!--)?[^<]*<\/style>/gi) ?? [];
  return {
    headers: block.headers,
    above: `${html.slice(0, lines[block.first - 1]?.end ?? 0)}</body></html>`,
    original: html.slice(start, end).replace(/^(?:\s|<br\b[^<>]*>)+/i, "") + styles.join(""),
  };
}
