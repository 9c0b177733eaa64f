import type { Warning } from "../schema/result.ts";
import { firstPast, groupBy } from "../util/collections.ts";
import type { Context, Mention } from "../values/types.ts";

export const TEXT = "#text";

/** States that a node passes on to everything inside it. */
export const Flag = {
  /** By tag, attribute, style, the page's own style sheet or a usual class name. */
  hidden: 1,
  struck: 2,
  /** JSON-LD, `<meta>` and state blobs. */
  embedded: 4,
  /** The page's `<title>` or the mail's subject. */
  title: 8,
  link: 16,
  bold: 32,
  heading: 64,
  /** Navigation, footers, asides and controls, as the markup declares them. */
  chrome: 128,
  /** Text that stands in for something else: an image's `alt`, what `<noscript>` holds, a boolean in embedded data. */
  alternative: 256,
  /** Set as well where the markup itself hides or strikes, so that no class had to be interpreted. */
  plainlyHidden: 512,
  plainlyStruck: 1024,
  /** The document ends inside this node, which may thus be incomplete. Not passed on. */
  unfinished: 2048,
} as const;

export const HIDDEN = Flag.hidden | Flag.plainlyHidden;
export const STRUCK = Flag.struck | Flag.plainlyStruck;

/** Stands in an excerpt's text wherever the page was cut, so that whatever reaches the cut is seen to be incomplete. */
export const CUT = "\u0001";

/** Offsets into a text; the end is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** What only few elements have. */
export interface Details {
  /** Of an anchor, or of a `<link>` under the head. */
  rel?: string;
  /** What a link without text shows: the label, `alt` or class of its icon. */
  icon?: string;
  /** Set for a button that cannot be pressed. */
  isDisabled?: boolean;
  itemprop?: string;
  /** The type of the item that the element opens. Under the head: of the item that the value belongs to. */
  itemtype?: string;
  /** The machine-readable form of a date, time or duration. */
  datetime?: string;
  /** Where a cell lies, from a table's first merged cell on. Without it, cells are simply counted. */
  cell?: { column: number; colspan: number; rowspan: number };
}

export interface Node {
  tag: string;
  /** The node's position in `Document.nodes`. */
  index: number;
  parent: Node | undefined;
  children: Node[];
  depth: number;
  /** The position among siblings with the same tag, counting the empty ones that the tree leaves out. */
  nth: number;
  /** The node's range of `Document.text`. */
  start: number;
  end: number;
  /** The node's range of `Document.leaves`; the end is exclusive. */
  firstLeaf: number;
  endLeaf: number;
  flags: number;
  classes: string;
  id: string;
  /** What `itemprop`, `aria-label` and the like call an element; for a text, the icon just before it. */
  name: string;
  /** An anchor's `href`, or the address of the picture that an image shows. */
  link: string;
  details: Details | undefined;
  /** The hash of the tags from the root down to here. */
  path: number;
  /** Where its start tag stands in a page's markup. A text has the place of the tag that ends it. */
  offset: number;
}

/** A page or mail as one compact tree: only elements that hold text or a link. */
export interface Document {
  kind: "page" | "mail";
  /** Set if some of the page's elements were emptied. */
  isExcerpt: boolean;
  /** A page's HTML. */
  markup: string | undefined;
  /** All the text. "\n" parts blocks, and "\t" parts numbers that merely stand side by side. */
  text: string;
  /** In document order. The first is the root; the title and embedded data follow the body. */
  nodes: Node[];
  leaves: Node[];
  /** The leaves with `Flag.alternative`. */
  alternatives: Node[];
  /** Embedded data that is not yet in the tree: the tags of its blocks, and what appends it. See `readRest`. */
  unread: { tags: Set<string>; mayHold(text: string): boolean; read(): void } | undefined;
  body: Node;
  title: string;
  /** What relative links are resolved against. */
  baseUrl: string | undefined;
  /** The sender's domain, or the host that the page names as its own. */
  host: string | undefined;
  addressees: string[];
  /** Set for a part of a mail that says only what the other parts do not, as quoted history does. */
  isSecondary: boolean;
  /** What the reader could not read. */
  warnings: Warning[];

  context: Context;
  /** What `derived` has computed so far. */
  derived: unknown[];
}

let derivedCount = 0;

/** Computes a value once for each document. A WeakMap would do, but is slow to ask and to collect. */
export function derived<V>(compute: (document: Document) => V): (document: Document) => V {
  const slot = derivedCount++;
  return (document) => {
    document.derived[slot] ??= compute(document);
    return document.derived[slot] as V;
  };
}

/** A range of a document's text, or a node's link, that may be a value. */
export interface Span {
  node: Node;
  start: number;
  end: number;
  text: string;
  mention?: Mention;
  /** For a long text: the lines of the range that are its value, each with its element. */
  blocks?: (Range & { node: Node })[];
}

/** A range's text. Alternatives count only where there is nothing else. */
export function textOf({ text, alternatives }: Document, { start, end }: Range): string {
  let at = firstPast(alternatives, (leaf) => leaf.end > start);
  if (at === alternatives.length || alternatives[at]!.start >= end) return text.slice(start, end);
  let shown = "";
  let from = start;
  for (; at < alternatives.length && alternatives[at]!.start < end; at++) {
    shown += text.slice(
      from,
      Math.max(from, alternatives[at]!.start - (/\s/.test(text[alternatives[at]!.start - 1]!) ? 1 : 0)),
    );
    from = alternatives[at]!.end;
  }
  return (from > start && (shown + text.slice(from, end)).trim()) || text.slice(start, end);
}

export function spanOf(document: Document, node: Node, start = node.start, end = node.end): Span {
  return { node, start, end, text: textOf(document, { start, end }) };
}

/** Appends the embedded data that was put off. All nodes and offsets stay valid. */
export function readRest(document: Document): boolean {
  const { unread } = document;
  if (!unread) return false;
  document.unread = undefined;
  document.derived = [];
  unread.read();
  return true;
}

/** Whether the document ends so close to a value that more of it may have followed. */
export function isCutShort(document: Document, { node, start, end }: Span): boolean {
  if (start === end) return false;
  return Boolean((leafAt(document, end - 1).flags | (end >= node.end - 1 ? node.flags : 0)) & Flag.unfinished);
}

export function isLeaf(node: Node): boolean {
  return node.tag === TEXT;
}

/** The node itself, or the element around a text. */
export function elementOf(node: Node): Node {
  return isLeaf(node) ? node.parent! : node;
}

export function leafCount(node: Node): number {
  return node.endLeaf - node.firstLeaf;
}

export function commonAncestor(first: Node, second: Node): Node {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.depth >= b.depth) a = a.parent!;
    else b = b.parent!;
  }
  return a;
}

/** The first text that ends after `offset`. */
export function leafAt(document: Document, offset: number): Node {
  return document.leaves[firstPast(document.leaves, (leaf) => leaf.end > offset)] ?? document.leaves.at(-1)!;
}

/** The smallest node that holds the whole range. */
export function nodeAround(document: Document, start: number, end: number): Node {
  let node = leafAt(document, start);
  while (node.end < end && node.parent) node = node.parent;
  return node;
}

export const nodesByPath = derived(({ nodes }) => groupBy(nodes, ({ path }) => path));

export function xpathOf(node: Node): string {
  const steps: string[] = [];
  for (let step: Node | undefined = elementOf(node); step; step = step.parent) {
    steps.push(step.nth ? `${step.tag}[${step.nth + 1}]` : step.tag);
  }
  return `/${steps.reverse().join("/")}`;
}
