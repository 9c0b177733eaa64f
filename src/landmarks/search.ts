// Finds landmarks with native searches, which pass over a page far faster than any parser.
import { memoize } from "../collections.ts";
import { bufferOf, decodeAs, encodingOf } from "../document/decode.ts";
import { UNSHOWN } from "../document/tags.ts";
import type { Stretch } from "../rules/rule.ts";
import type { InputDocument } from "../types.ts";

/** A page that is not yet decoded. */
export interface Markup {
  /** A character for each byte, so that ASCII can be searched for. */
  view: string;
  decode(start: number, end: number): string;
}

export interface Range {
  start: number;
  end: number;
}

/** In these, the bytes of `<` need not mean it. */
const UNSEARCHABLE = /^(?:UTF-16|ISO-2022)/;
/** Their content is no markup, whatever it looks like. */
const RAW_TEXT = "script style title textarea iframe xmp noembed noframes plaintext".split(" ");
const ENDS = new Map<string, RegExp>([
  ...RAW_TEXT.map((tag): [string, RegExp] => [tag, new RegExp(`</${tag}[\\s/>]`, "gi")]),
  ["!--", /--!?>/g],
]);
const CONTEXT = new RegExp(`<(?:!--|/?(?:html|${[...new Set([...RAW_TEXT, ...UNSHOWN])].join("|")})(?=[\\s/>]))`, "gi");
/** How far back the start of an attribute that holds markup is looked for. */
const LOOK_BACK = 2000;

export function markupOf({ body, contentType }: Pick<InputDocument, "body" | "contentType">): Markup | undefined {
  if (typeof body === "string") return { view: body, decode: (start, end) => body.slice(start, end) };
  const encoding = encodingOf(body, contentType);
  const view = UNSEARCHABLE.test(encoding) ? undefined : bufferOf(body)?.toString("latin1");
  return view ? { view, decode: (start, end) => decodeAs(encoding, body.subarray(start, end)) } : undefined;
}

/** One pattern for all landmarks takes one pass over the page. */
const patternOf = memoize((stretches: Stretch[]) => {
  const landmarks = [...stretches.map(({ from }) => from), ...stretches.flatMap(({ holds }) => holds)];
  return new RegExp(landmarks.map((landmark) => landmark.replace(/\W/g, "\\$&")).join("|"), "g");
});

/** Where the stretches lie, if each landmark is there once, in its turn, and stands in the page's shown markup. */
export function findStretches(view: string, stretches: Stretch[]): { ranges: Range[]; root?: Range } | undefined {
  const pattern = patternOf(stretches);
  const ranges: Range[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(view); match; match = pattern.exec(view)) {
    const { 0: landmark, index: start } = match;
    pattern.lastIndex = start + 1;
    if (start < (ranges.at(-1)?.end ?? 0)) {
      if (stretches[ranges.length - 1]!.holds.includes(landmark)) continue;
      return undefined;
    }
    const stretch = stretches[ranges.length];
    const end = landmark === stretch?.from ? view.indexOf(stretch.to, start + 1) : -1;
    if (end < 0 || isInTag(view, start)) return undefined;
    ranges.push({ start, end });
  }
  const context = ranges.length === stretches.length ? contextOf(view, ranges) : undefined;
  return context && { ranges, ...context };
}

/** The `<html>` tag that declares the language. Undefined if a range starts in a comment, a script or the like. */
function contextOf(view: string, ranges: Range[]): { root?: Range } | undefined {
  const open: string[] = [];
  let root: Range | undefined;
  let next = 0;
  CONTEXT.lastIndex = 0;
  for (;;) {
    const match = CONTEXT.exec(view);
    const at = match?.index ?? view.length;
    for (; next < ranges.length && ranges[next]!.start <= at; next++) if (open.length) return undefined;
    if (!match || next === ranges.length) return { root };
    const tag = match[0].slice(1).toLowerCase();
    const end = ENDS.get(tag);
    if (end) {
      // `<!-->` is a whole comment, and `<title/>` a whole element of a drawing.
      end.lastIndex = at + 2;
      if (open.length && view[CONTEXT.lastIndex] === "/") continue;
      if (!end.test(view) || ranges[next]!.start < end.lastIndex) return undefined;
      CONTEXT.lastIndex = end.lastIndex;
    } else if (tag === "html") root ??= { start: at, end: view.indexOf(">", at) + 1 };
    else if (tag[0] !== "/") open.push(tag);
    else if (open.at(-1) === tag.slice(1)) open.pop();
  }
}

function isInTag(view: string, offset: number): boolean {
  const before = view.slice(Math.max(0, offset - LOOK_BACK), offset);
  return before.lastIndexOf("<") > before.lastIndexOf(">") || /=(?:"[^"]*|'[^']*)$/.test(before);
}
