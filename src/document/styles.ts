// What is hidden or struck out by a style or a class.
import type { StyleRule, StyleSheet } from "./style-sheet.ts";
import { Flag, HIDDEN, isLeaf, type Node, STRUCK } from "./tree.ts";

const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|max-height\s*:\s*0(?![.\d])/i;

/** Every style and class that conceals by itself has one of these in it. */
const MAY_CONCEAL = /hid(?:e|den)|none|invisible|strike|struck|through|crossed|max-height/i;
const HIDING_CLASS =
  /^(?:(?:is|u|js|ng|tw|uk|aok?|a)-)?(?:hidden|hide|invisible)$|^(?:d|display|u)-none$|^[\w-]+--hidden$/;
const STRIKING_CLASS =
  /^(?!(?:not?|tag|category)-)[\w-]*?(?:line-?through|strike|struck|crossed-?out)(?:-?through|-?out|d)?(?![a-z])/;
/** Tailwind's and Bootstrap's classes for wider screens. */
const RESPONSIVE = /^(?:(sm|md|lg|xl):|d-(sm|md|lg|xl)-)(hidden|none|block|flex|grid|contents|(?:inline|table)[\w-]*)$/;
const BREAKPOINTS = ["", "sm", "md", "lg", "xl"];
/** A longer text with such a class is about a strike. */
const MAX_STRUCK_LENGTH = 200;
/** A headline with this much text around it is the page itself, which a script will show. */
const MIN_PAGE_LENGTH = 1000;

export function flagsOfStyle(style: string): number {
  return (
    (HIDING_STYLE.test(style) ? HIDDEN : 0) |
    (style.includes("line-through") ? STRUCK : 0) |
    (/font-weight\s*:\s*(?:bold|[6-9])/i.test(style) ? Flag.bold : 0)
  );
}

/** Flags what the style sheet conceals and, on a page, what the usual class names do. */
export function applyStyles(nodes: Node[], sheet: StyleSheet, isMail: boolean): void {
  const headline = nodes.find(({ tag }) => tag === "h1");
  const isPage = ({ start, end }: Node) =>
    headline && start <= headline.start && headline.end <= end && end - start >= MIN_PAGE_LENGTH;
  const byClasses = new Map<string, StyleRule[]>();
  for (const node of nodes) {
    let flags = sheet.isEmpty || isLeaf(node) ? 0 : sheet.flagsOf(node, byClasses);
    // A mail has no other sheets and no scripts, so what its own says is final.
    if (isMail) flags |= flags & Flag.hidden ? HIDDEN : 0;
    else if (node.classes && MAY_CONCEAL.test(node.classes)) flags |= flagsOfClasses(node);
    if (flags && !isMail && isPage(node)) flags = 0;
    node.flags |= flags | ((node.parent?.flags ?? 0) & (HIDDEN | STRUCK));
  }
}

function flagsOfClasses({ classes, start, end }: Node): number {
  let [isHidden, isStruck, widest] = [false, false, 0];
  for (const name of classes
    .replace(/(?<=[a-z])(?=[A-Z])/g, "-")
    .toLowerCase()
    .split(/\s+/)) {
    const [, tailwind, bootstrap, display] = RESPONSIVE.exec(name) ?? [];
    const width = BREAKPOINTS.indexOf(tailwind ?? bootstrap ?? "");
    if (width >= widest && (display || HIDING_CLASS.test(name)))
      [isHidden, widest] = [!display || display === "hidden" || display === "none", width];
    isStruck ||= end - start <= MAX_STRUCK_LENGTH && STRIKING_CLASS.test(name);
  }
  return (isHidden ? Flag.hidden : 0) | (isStruck ? Flag.struck : 0);
}
