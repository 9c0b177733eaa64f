// Finds where a page's elements begin and end. It looks at the names of tags alone, and is many times faster than a parser.

import { UNSHOWN } from "../../document/tags.ts";
import { LIMITS } from "../../schema/limits.ts";

/**
 * A `closed` element ends where its end tag begins, and an `unclosed` one at the tag that closes it in passing.
 * The others show no text, and end after their end tag.
 */
export type Kind = "closed" | "unclosed" | "silent" | "style";

const TAG = /<[^>=]*(?:=\s*(?:"[^"]*"|'[^']*'|(?![\s"']))[^>=]*)*>/y;
const COMMENT_END = /--!?>/g;
const [SLASH, GREATER] = [47, 62];
/** Elements without their end tags look deeper here than they are. */
const MAX_DEPTH = 4 * LIMITS.nesting;

/** A hash of the tag name at an offset, in lower case. It spares a string for each of a page's tags. */
function nameAt(view: string, offset: number): number {
  let hash = 0;
  for (let at = offset; at < view.length; at++) {
    const code = view.charCodeAt(at);
    if (code <= 32 || code === SLASH || code === GREATER) break;
    hash = (hash * 31 + (code | 32)) & 0xffffff;
  }
  return hash;
}

const [P, STYLE, TEMPLATE, BODY, HTML] = ["p", "style", "template", "body", "html"].map((name) => nameAt(name, 0));
/** How the parser treats a tag. The content of a `raw` one is no markup. */
const ROLES = new Map<number, "void" | "data" | "block" | "unshown" | "raw">();
for (const [role, names] of [
  ["void", "area br col embed hr img input param source track wbr"],
  ["data", "base link meta"],
  ["block", "p div ul ol dl table form section article aside header footer nav main figure blockquote pre"],
  ["block", "h1 h2 h3 h4 h5 h6 address details fieldset figcaption"],
  ["unshown", `noscript ${UNSHOWN.join(" ")}`],
  ["raw", "script style title textarea iframe xmp noembed noframes plaintext"],
] as const) {
  for (const name of names.split(" ")) ROLES.set(nameAt(name, 0), role);
}

/** Where a pattern's next match ends, or else the page. */
function past(pattern: RegExp, view: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(view) ? pattern.lastIndex : view.length;
}

export const pastTag = (view: string, offset: number) => past(TAG, view, offset);

/** Visits each element after those inside it, but none inside one that shows nothing. False if the page is not complete. */
export function walk(view: string, visit: (start: number, end: number, kind: Kind) => void): boolean {
  const [names, starts]: [number[], number[]] = [[], []];
  /** How many elements are open, and how many of them around the first that shows nothing. */
  let [depth, shown] = [0, MAX_DEPTH];
  let isFinished = false;
  for (let at = view.indexOf("<"), next = 0; at >= 0 && depth < MAX_DEPTH; at = next) {
    next = view.indexOf("<", at + 1);
    const first = view.charCodeAt(at + 1);
    if (first === SLASH) {
      const name = nameAt(view, at + 2);
      isFinished ||= name === BODY || name === HTML;
      let own = depth - 1;
      while (own >= 0 && names[own] !== name) own--;
      while (own >= 0 && depth > own) {
        if (--depth > shown) continue;
        // A template may be a shadow root, which is shown.
        if (depth > own || name === TEMPLATE) visit(starts[depth]!, at, "unclosed");
        else if (depth === shown) visit(starts[depth]!, pastTag(view, at), "silent");
        else visit(starts[depth]!, at, "closed");
        shown = MAX_DEPTH;
      }
    } else if ((first | 32) >= 97 && (first | 32) <= 122) {
      // An attribute may hold markup.
      if (next > 0 && view.charCodeAt(next - 1) !== GREATER && view.indexOf(">", at) > next)
        next = view.indexOf("<", pastTag(view, at));
      const name = nameAt(view, at + 1);
      const role = ROLES.get(name);
      const isShown = shown === MAX_DEPTH;
      // In a drawing, `<title/>` is a whole element.
      if (role === "raw" && (isShown || view.charCodeAt(pastTag(view, at) - 2) !== SLASH)) {
        while (next >= 0 && !(view.charCodeAt(next + 1) === SLASH && nameAt(view, next + 2) === name))
          next = view.indexOf("<", next + 1);
        if (next < 0) break;
        if (isShown) visit(at, pastTag(view, next), name === STYLE ? "style" : "silent");
        next = view.indexOf("<", next + 1);
      } else if (role === "data") {
        if (isShown) visit(at, pastTag(view, at), "silent");
      } else if (role !== "void") {
        if (role === "block" && isShown && names[depth - 1] === P) visit(starts[--depth]!, at, "unclosed");
        if (role === "unshown" && isShown) shown = depth;
        names[depth] = name;
        starts[depth++] = at;
      }
      // `<!-->` is a whole comment.
    } else if (view.startsWith("<!--", at)) next = view.indexOf("<", past(COMMENT_END, view, at + 2));
  }
  if (!isFinished || depth >= MAX_DEPTH) return false;
  for (depth = Math.min(depth, shown + 1); depth--; ) visit(starts[depth]!, view.length, "unclosed");
  return true;
}
