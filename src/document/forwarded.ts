// Finds the original inside a mail that was forwarded inline. Mail programs agree on little but this: a block of
// header lines, in the forwarder's language, and then the original's body.

import { Parser } from "htmlparser2";
import { anyOf, wordsFor } from "../locale/words.ts";
import { LIMITS } from "../schema/limits.ts";

const HEADERS = ["from", "to", "cc", "date", "subject", "other"] as const;
const HEADER_LINE = /^\*?([^:*]{1,20}):\*?(.*)$/;
const FORWARD_PREFIX = new RegExp(`^(?:\\[[^\\]]{0,40}\\] ?)?\\[?${anyOf("mail", "forward")} ?:`, "i");
const REPLY_PREFIX = new RegExp(`^${anyOf("mail", "reply")} ?:`, "i");

/** What mail programs write above the header block. It tells a forward whose subject was retyped. */
const INTRODUCTION = new RegExp(`${anyOf("mail", "introduction")}|divRplyFwdMsg|\\n_{32}\\r?\\n`, "i");

/** The forwarder's note and the header block end within this many characters, styles included. */
const PREAMBLE_LENGTH = 100_000;
/** What follows the quoted original is dropped as a signature only up to this length. */
const SIGNATURE_LENGTH = 2000;
/** Plain text is wrapped at 72 to 78 columns, so a header line this long may go on. */
const WRAPPED_LENGTH = 60;
const BLOCK_TAGS = new Set(["div", "p", "tr", "table", "blockquote", "hr", "li", "pre", "h1", "h2", "h3", "h4"]);
const UNSHOWN_TAGS = new Set(["style", "script", "title"]);

type HeaderName = (typeof HEADERS)[number];
type Headers = Partial<Record<HeaderName, string>>;

export interface Original {
  headers: Headers;
  html?: string;
  text?: string;
}

const HEADER_NAMES = new Map(HEADERS.flatMap((name) => wordsFor("headers", name).map((label) => [label, name])));

/** Takes off one layer of inline forwarding, or gives `undefined` for a mail that is no forward. */
export function unwrapForward(mail: { subject: string; html?: string; text?: string }): Original | undefined {
  const announced = FORWARD_PREFIX.test(mail.subject);
  if (!announced) {
    const introduces = (body = "") => INTRODUCTION.test(body.slice(0, PREAMBLE_LENGTH));
    if (REPLY_PREFIX.test(mail.subject) || !introduces(mail.text ?? mail.html)) return undefined;
  }
  const fromHtml = mail.html ? unwrapHtml(mail.html, announced) : undefined;
  const fromText = mail.text ? unwrapText(mail.text, announced) : undefined;
  if (!fromHtml && !fromText) return undefined;
  return { headers: { ...fromText?.headers, ...fromHtml?.headers }, html: fromHtml?.html, text: fromText?.text };
}

function parseHeaderLine(line: string): { name: HeaderName; value: string } | undefined {
  const [, label, value] = line.trim().match(HEADER_LINE) ?? [];
  const name = HEADER_NAMES.get(label?.trim().toLowerCase() ?? "");
  return name && { name, value: value!.trim() };
}

/** The first run of header lines that describes a mail. "From: Berlin, To: Riga, Date: …" does not. */
function findHeaderBlock(lines: string[], announced: boolean, wrapped: boolean) {
  for (let index = 0; index < lines.length; ) {
    const start = index;
    const headers: Headers = {};
    let last: HeaderName | undefined;
    for (; lines[index]?.trim(); index++) {
      const header = parseHeaderLine(lines[index]!);
      if (header && (header.name === "other" || headers[header.name] === undefined)) {
        last = header.name;
        headers[last] = header.value;
      } else if (!header && last && wrapped && continues(lines[index - 1]!, lines[index]!)) {
        headers[last] += ` ${lines[index]!.trim()}`;
      } else if (header || !last || !isUnknownHeader(lines[index]!, lines[index + 1] ?? "", headers)) break;
    }
    const hasAddress = headers.from?.includes("@");
    const hasSubject = headers.subject !== undefined;
    if (hasAddress ? hasSubject || (headers.date && headers.to) : announced && hasSubject && headers.from) {
      return { headers, last: index - 1 };
    }
    if (index === start) index++;
  }
  return undefined;
}

/** A label that is not in the table does not end a block that goes on below it. */
function isUnknownHeader(line: string, nextLine: string, headers: Headers): boolean {
  const next = parseHeaderLine(nextLine);
  return HEADER_LINE.test(line.trim()) && next !== undefined && headers[next.name] === undefined;
}

function continues(previous: string, line: string): boolean {
  return previous.length >= WRAPPED_LENGTH || /[<,;:]$/.test(previous.trimEnd()) || /^[\t<]/.test(line);
}

function unwrapText(text: string, announced: boolean): Original | undefined {
  const lines = text.split(/\r?\n/);
  const quotes = lines.map((line) => line.match(/^(?:> ?){0,16}/)![0]);
  const bare = lines.map((line, index) => line.slice(quotes[index]!.length));
  const block = findHeaderBlock(bare, announced, true);
  if (!block) return undefined;
  const depth = quotes[block.last]!.replaceAll(" ", "").length;
  const end = depth ? quotes.findLastIndex(Boolean) + 1 : lines.length;
  const marks = new RegExp(`^(?:> ?){0,${depth}}`);
  const body = lines.slice(block.last + 1, end).map((line) => line.replace(marks, ""));
  const firstFilled = body.findIndex((line) => line.trim());
  return { headers: block.headers, text: body.slice(Math.max(firstFilled, 0)).join("\n") };
}

function unwrapHtml(html: string, announced: boolean): Original | undefined {
  const lines = renderLines(html.slice(0, PREAMBLE_LENGTH));
  const texts = lines.map((line) => line.text);
  const block = findHeaderBlock(texts, announced, false);
  if (!block) return undefined;
  const { start, end } = findBody(html, lines[block.last]!.end);
  const body = html.slice(start, end);
  // Mail programs move the original's styles to their own head, and these say what is hidden.
  const styles = html.slice(0, start).match(/<style\b[^<>]*>(?:<!--)?[^<]*<\/style>/gi) ?? [];
  return { headers: block.headers, html: body.replace(/^(?:\s|<br\b[^<>]*>)+/i, "") + styles.join("") };
}

/** The lines that a reader would see, each with the offset at which its text ends. */
function renderLines(html: string): { text: string; end: number }[] {
  const lines: { text: string; end: number }[] = [];
  let text = "";
  let end = 0;
  let shown = true;
  const breakLine = (evenIfEmpty: boolean) => {
    if (evenIfEmpty || text.trim()) lines.push({ text: text.replace(/\s+/g, " "), end });
    text = "";
  };
  const parser: Parser = new Parser({
    onopentagname(name) {
      shown = !UNSHOWN_TAGS.has(name);
      if (name === "br" || BLOCK_TAGS.has(name)) breakLine(name === "br");
    },
    onclosetag(name) {
      shown = true;
      if (BLOCK_TAGS.has(name)) breakLine(text.includes("\u00a0"));
    },
    ontext(data) {
      if (!shown) return;
      text += data;
      if (data.trim()) end = parser.endIndex + 1;
    },
  });
  parser.end(html);
  breakLine(false);
  return lines;
}

/** The original begins where the header block's own elements have closed, and ends with the element around both. */
function findBody(html: string, headersEnd: number): { start: number; end?: number } {
  const openedAt: number[] = [];
  let start = headersEnd;
  let end: number | undefined;
  let around = "";
  let begun = false;
  const parser: Parser = new Parser({
    onopentagname() {
      // The parser slows down with depth, and the reader will refuse this nesting anyway.
      if (openedAt.push(parser.startIndex) > LIMITS.nesting) parser.pause();
    },
    ontext(data) {
      if (parser.startIndex >= headersEnd && data.trim()) begun = true;
    },
    onclosetag(name, implied) {
      if (openedAt.pop()! >= headersEnd || parser.startIndex < headersEnd || implied) return;
      if (!begun) start = parser.endIndex + 1;
      else if (end === undefined) [end, around] = [parser.startIndex, name];
    },
  });
  parser.end(html);
  // A stray closing tag in the original ends that element early. Then the rest is kept, signature and all.
  const count = (tag: string) => html.toLowerCase().split(tag).length;
  const isSound = html.length - (end ?? 0) <= SIGNATURE_LENGTH && count(`</${around}`) <= count(`<${around}`);
  return { start, end: isSound ? end : undefined };
}
