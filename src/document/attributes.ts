// What an element's attributes say about it and about the page.
import type { LeanParser } from "./parser.ts";
import { flagsOfStyle } from "./styles.ts";
import { type Details, Flag, HIDDEN, type Node } from "./tree.ts";

const CHROME_ROLES = new Set("navigation contentinfo complementary menu menubar dialog search".split(" "));
const NOTED_LINKS = /\b(?:next|prev|previous|canonical)\b/i;
export const MAX_NAME = 60;

/** A value in an attribute. `offset` is that of its start tag in the markup. */
export interface Entry {
  name: string;
  content: string;
  offset: number;
  classes?: string;
  details?: Details;
}

/** What a page holds besides its shown text. */
export interface Head {
  title?: { text: string; offset: number };
  language?: string;
  base?: string;
  canonical?: string;
  /** `<meta>`, and microdata that is not shown. */
  metas: Entry[];
  /** `<link>` to the next page and the like, or with an `itemprop`. */
  links: Entry[];
  /** Each `alt`, `title` and `aria-label` that did not become text. */
  captions: Entry[];
  scripts: { type: string; text: string; offset: number }[];
  styles: string[];
  isCutShort?: boolean;
}

/** React sends the late parts of a page in hidden elements, and a script shows them at once. */
const STREAMED = /S:[\da-f]+$/;

export const emptyHead = (): Head => ({ metas: [], links: [], captions: [], scripts: [], styles: [] });

function note(node: Node, details: Details): void {
  node.details = { ...node.details, ...details };
}

/** Gives a node what the tag just opened says. Returns its `alt`, `aria-label` or `title`. */
export function readAttributes(tag: LeanParser, node: Node): string {
  let caption = "";
  // Backwards, so that the first of two wins.
  for (let at = tag.count - 1; at >= 0; at--) {
    const name = tag.nameAt(at);
    switch (name) {
      case "class":
        node.classes = tag.valueAt(at);
        break;
      case "href":
        if (node.tag === "a") node.link = tag.valueAt(at).trim();
        break;
      case "style":
        node.flags |= flagsOfStyle(tag.attribute(name)!);
        break;
      case "id":
        node.id = tag.valueAt(at);
        break;
      case "hidden":
        if (!STREAMED.test(tag.attribute("id") ?? "")) node.flags |= HIDDEN;
        break;
      case "disabled":
      case "aria-disabled":
        if (tag.valueAt(at) !== "false") note(node, { isDisabled: true });
        break;
      case "role":
        if (CHROME_ROLES.has(tag.valueAt(at))) node.flags |= Flag.chrome;
        break;
      case "rel":
      case "itemprop":
      case "itemtype":
        note(node, { [name]: tag.valueAt(at) });
        break;
      case "datetime":
      case "data-datetime":
        // On these two it says when the text was edited.
        if (node.tag !== "ins" && node.tag !== "del") note(node, { datetime: tag.valueAt(at) });
        break;
      case "title":
      case "alt":
      case "aria-label":
      case "data-testid":
      case "data-test":
      case "data-qa":
      case "data-cy":
      case "data-label": {
        const value = tag.attribute(name)!;
        if (value && value.length <= MAX_NAME) node.name = value;
        if (name[0] !== "d" && (name !== "title" || !caption)) caption = value.trim() || caption;
      }
    }
  }
  if (!caption && !node.details) return "";
  const { itemprop, datetime } = node.details ?? {};
  if (itemprop && itemprop.length <= MAX_NAME) node.name = itemprop;
  const tooltip = (itemprop && tag.attribute("content")) || caption;
  if (!datetime && tooltip.length <= MAX_NAME && /\d{4}\D.*\d|\d\D.*\d{4}/.test(tooltip))
    note(node, { datetime: tooltip });
  return caption;
}

export function noteMetadata(tag: LeanParser, node: Node, head: Head): void {
  if (!node.details && node.tag !== "meta" && node.tag !== "base") return;
  const { offset, details: { itemprop, rel } = {} } = node;
  if (node.tag === "base") head.base ??= tag.attribute("href");
  const href = node.tag === "link" && (itemprop || NOTED_LINKS.test(rel ?? "")) ? tag.attribute("href") : undefined;
  if (href && rel?.toLowerCase() === "canonical") head.canonical ??= href;
  const name = node.tag === "meta" ? (itemprop ?? tag.attribute("property") ?? tag.attribute("name")) : itemprop;
  const content = name && (tag.attribute("content") ?? tag.attribute("datetime"));
  if (!content && !href) return;
  const details = itemprop || rel ? { itemprop, rel, itemtype: itemprop && itemtypeAround(node) } : undefined;
  if (content) head.metas.push({ name, content, offset, details });
  else head.links.push({ name: itemprop ?? rel!.toLowerCase(), content: href!.trim(), offset, details });
}

function itemtypeAround(node: Node): string | undefined {
  let item = node.parent;
  while (item && !item.details?.itemtype) item = item.parent;
  return item?.details?.itemtype;
}
