// Finds places in a mail's HTML by what a reader sees, so that it can be cut before it is read.
import { Parser } from "htmlparser2";
import { LIMITS } from "../../schema/limits.ts";

/** What follows the quoted original is dropped as a signature only up to this length. */
const SIGNATURE_LENGTH = 2000;
const BLOCK_TAGS = new Set(["div", "p", "tr", "table", "blockquote", "hr", "li", "pre", "h1", "h2", "h3", "h4"]);
const UNSHOWN_TAGS = new Set(["style", "script", "title"]);

/** The lines that a reader would see, each with the offset at which its text ends. */
export function renderLines(html: string): { text: string; end: number }[] {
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
export function findBody(html: string, headersEnd: number): { start: number; end?: number } {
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
