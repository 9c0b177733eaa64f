import { Flag } from "./tree.ts";

const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|max-height\s*:\s*0(?![.\d])/i;

export function flagsOfStyle(style: string): number {
  return (
    (HIDING_STYLE.test(style) ? Flag.hidden : 0) |
    (style.includes("line-through") ? Flag.struck : 0) |
    (/font-weight\s*:\s*(?:bold|[6-9])/i.test(style) ? Flag.bold : 0)
  );
}

/**
 * The classes that a mail's own style sheet hides on a desktop, which is how the mobile copy of a row is hidden.
 * Only bare class selectors outside at-rules count.
 */
export function hiddenClassesOf(html: string): Set<string> {
  const hidden = new Set<string>();
  for (const [, sheet] of html.matchAll(/<style[^<>]*>([^<]*)/gi)) {
    let depth = 0;
    let selectors = "";
    for (const [, text, brace] of `${sheet}}`.matchAll(/([^{}]*)([{}])/g)) {
      if (brace === "{") {
        if (depth++ === 0) selectors = text!.split("*/").at(-1)!;
      } else if (depth > 0 && --depth === 0 && HIDING_STYLE.test(text!)) {
        for (const selector of selectors.split(",")) {
          const name = /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1];
          if (name) hidden.add(name);
        }
      }
    }
  }
  return hidden;
}
