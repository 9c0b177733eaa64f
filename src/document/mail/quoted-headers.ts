// What stands above a forwarded or quoted mail. Mail programs agree on little but this: a block of header lines in the
// writer's language, or one sentence that says who wrote and when.
import { anyOf, wordsFor } from "../../locale/words.ts";
import { lazy } from "../../util/text.ts";

const HEADERS = ["from", "to", "cc", "date", "subject", "other"] as const;
const HEADER_LINE = /^\*?([^:：*]{1,20})[:：]\*?(.*)$/;
const ADDRESS = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/;
const ATTRIBUTION = /^(?=.*\d[:.]\d\d)(?=.*\d{4}|.*\d\/\d).{20,250}[:：]$/;
/** Plain text is wrapped at 72 to 78 columns, so a header line this long may go on. */
const WRAPPED_LENGTH = 60;
const MAX_GLUED_LENGTH = 2000;

type HeaderName = (typeof HEADERS)[number];
export type Headers = Partial<Record<HeaderName, string>>;

/** The headers, and the first and last of their lines. */
export interface HeaderBlock {
  headers: Headers;
  first: number;
  last: number;
}

const headerNames = lazy(
  () => new Map(HEADERS.flatMap((name) => wordsFor("headers", name).map((label) => [label, name]))),
);
const anyLabel = lazy(() => new RegExp(`(?=${HEADERS.map((name) => `${anyOf("headers", name)} ?:`).join("|")})`, "gi"));

/** The first lines that describe a mail. "From: Berlin, To: Riga, Date: …" does not. */
export function findHeaders(lines: string[], isAnnounced: boolean, isWrapped: boolean): HeaderBlock | undefined {
  const block = findBlock(lines, isAnnounced, isWrapped);
  for (let at = 0; at < (block?.first ?? lines.length); at++) {
    const found = gluedAt(lines, at) ?? attributionAt(lines, at);
    if (found) return found;
  }
  return block;
}

/** `On 2 March 2026 at 10:00, Finch Air <trips@finchair.example> wrote:`, in any language and perhaps on two lines. */
function attributionAt(lines: string[], first: number): HeaderBlock | undefined {
  if (!/\d|@/.test(lines[first]!)) return undefined;
  for (const last of [first, first + 1]) {
    const sentence = lines
      .slice(first, last + 1)
      .join(" ")
      .trim();
    const from = sentence.length <= 250 && ATTRIBUTION.test(sentence) && ADDRESS.exec(sentence)?.[0];
    const standsAlone = last > first && ATTRIBUTION.test(lines[last]?.trim() ?? "") && ADDRESS.test(lines[last]!);
    if (!from || standsAlone) continue;
    const name = /"([^"]+)" ?</.exec(sentence)?.[1] ?? "";
    return { headers: { from: `"${name}" <${from}>`, date: sentence }, first, last };
  }
  return undefined;
}

/** Yahoo's plain text runs the headers together: `From: a@b.exampleTo: c@d.exampleSent: …`. */
function gluedAt(lines: string[], at: number): HeaderBlock | undefined {
  const line = lines[at]!;
  if (line.length > MAX_GLUED_LENGTH || !/-{3}.*@/.test(line)) return undefined;
  const starts = Array.from(line.matchAll(anyLabel()), ({ index }) => index).filter((index) =>
    /\p{Lu}/u.test(line[index]!),
  );
  const apart = starts.map((start, nth) => line.slice(start, starts[nth + 1]));
  const block = findBlock(apart, false, false);
  return block && { headers: block.headers, first: at, last: at };
}

function parseHeaderLine(line: string): { name: HeaderName; value: string } | undefined {
  const [, label, value] = line.trim().match(HEADER_LINE) ?? [];
  const name = headerNames().get(label?.trim().toLowerCase() ?? "");
  return name && { name, value: value!.trim() };
}

function findBlock(lines: string[], announced: boolean, wrapped: boolean): HeaderBlock | undefined {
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
      return { headers, first: start, last: index - 1 };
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
