// Finds landmarks with native searches, which pass over a page far faster than any parser.

import { bufferOf, decodeAs, type Encoded, encodingOf } from "../../document/decode.ts";
import { UNSHOWN } from "../../document/tags.ts";
import type { Range } from "../../document/tree.ts";
import { memoize } from "../../util/collections.ts";
import type { Fragment } from "../rule.ts";
import { OpenTags } from "./open-tags.ts";

/** A page that is not yet decoded. */
export interface Markup {
  /** A character for each byte, so that ASCII can be searched for. */
  view: string;
  decode(start: number, end: number): string;
}

/** In these, the bytes of `<` need not mean it. */
const UNSEARCHABLE = /^(?:UTF-16|ISO-2022)/;
/** Their content is no markup, whatever it looks like. */
const RAW_TEXT = "script style title textarea iframe xmp noembed noframes plaintext".split(" ");
const ENDS = new Map<string, RegExp>([
  ...RAW_TEXT.map((tag): [string, RegExp] => [tag, new RegExp(`</${tag}[\\s/>]`, "gi")]),
  ["!--", /--!?>/g],
]);
const CONTEXT = `<(!--|/?(?:html|body|noscript|${[...new Set([...RAW_TEXT, ...UNSHOWN])].join("|")})(?=[\\s/>]))`;
/** How far back the start of an attribute that holds markup is looked for. */
const LOOK_BACK = 2000;

export function markupOf({ body, contentType }: Encoded): Markup | undefined {
  if (typeof body === "string") return { view: body, decode: (start, end) => body.slice(start, end) };
  const encoding = encodingOf(body, contentType);
  const view = UNSEARCHABLE.test(encoding) ? undefined : bufferOf(body)?.toString("latin1");
  return view ? { view, decode: (start, end) => decodeAs(encoding, body.subarray(start, end)) } : undefined;
}

/** One pattern, for the landmarks and for the tags that can hide them, takes one pass over the page. */
const searchFor = memoize((fragments: Fragment[]) => {
  const landmarks = [...fragments.map(({ from }) => from), ...fragments.flatMap(({ holds }) => holds)];
  const escaped = landmarks.map((landmark) => landmark.replace(/\W/g, "\\$&"));
  return { landmarks, pattern: new RegExp([CONTEXT, ...escaped].join("|"), "gi") };
});

interface Survey {
  /** Where the fragments lie, each with the start tags of the elements that are open where it begins. */
  ranges: (Range & { around: Range[] })[];
  /** The `<html>` tag, which declares the language. */
  root?: Range;
  /** The `<style>` elements that apply to the page. */
  styles: Range[];
}

/** Undefined unless the page is complete, and its shown markup has each landmark once and in its turn. */
export function findFragments(view: string, fragments: Fragment[]): Survey | undefined {
  const { landmarks, pattern } = searchFor(fragments);
  const { ranges, styles }: Survey = { ranges: [], styles: [] };
  const open = new OpenTags();
  let passed = 0;
  let isFinished = false;
  const unshown: string[] = [];
  let root: Range | undefined;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(view); match; match = pattern.exec(view)) {
    const start = match.index;
    const tag = match[1]?.toLowerCase();
    const landmark = landmarks.find((each) => view.startsWith(each, start));
    pattern.lastIndex = start + 1;
    if (ranges.length < fragments.length) open.pass(view, passed, start);
    passed = start;
    if (landmark && start < (ranges.at(-1)?.end ?? 0)) {
      if (!fragments[ranges.length - 1]!.holds.includes(landmark)) return undefined;
    } else if (landmark || !tag) {
      const next = fragments[ranges.length];
      const end = next && landmark === next.from ? view.indexOf(next.to, start + 1) : -1;
      if (end < 0 || unshown.length || isInTag(view, start)) return undefined;
      ranges.push({ start, end, around: open.startTags(view) });
    }
    if (!tag) continue;
    if (ENDS.has(tag)) {
      passed = pattern.lastIndex = endOfRawText(view, start, tag, unshown.length > 0);
      if (tag === "style" && !unshown.length) styles.push({ start, end: passed });
    } else if (tag === "/html" || tag === "/body") isFinished = true;
    else if (tag === "html") root ??= { start, end: view.indexOf(">", start) + 1 };
    else if (tag[0] !== "/" && tag !== "body") unshown.push(tag);
    else if (unshown.at(-1) === tag.slice(1)) unshown.pop();
  }
  return isFinished && ranges.length === fragments.length ? { ranges, root, styles } : undefined;
}

function endOfRawText(view: string, start: number, tag: string, mayBeDrawing: boolean): number {
  if (mayBeDrawing && view[start + tag.length + 1] === "/") return start + 1;
  const end = ENDS.get(tag)!;
  // `<!-->` is a whole comment.
  end.lastIndex = start + 2;
  return end.test(view) ? end.lastIndex : view.length;
}

function isInTag(view: string, offset: number): boolean {
  const before = view.slice(Math.max(0, offset - LOOK_BACK), offset);
  const isQuoted = (quote: string) => before.includes(quote) && before[before.lastIndexOf(quote) - 1] === "=";
  return before.lastIndexOf("<") > before.lastIndexOf(">") || isQuoted('"') || isQuoted("'");
}
