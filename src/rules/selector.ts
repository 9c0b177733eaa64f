import { parseHTML } from "linkedom";
import { type Document, elementOf, Flag, type Node, type Span, xpathOf } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { applyCut, LINK, WHOLE } from "../template/cut.ts";
import { entry, topBy } from "../util/collections.ts";
import { isLink, strictTypeOf } from "../values/index.ts";
import type { Select } from "./examples.ts";
import { locate } from "./locate.ts";

interface Element {
  localName: string;
  textContent: string | null;
  getAttribute(name: string): string | null;
  parentElement: Element | null;
  previousElementSibling: Element | null;
}

const IMPLIED = new Set(["html", "body", "tbody"]);

/** Resolves CSS selectors in a page's markup to places in its compact tree. */
export function selectorOver(html: string, document: Document): Select {
  const dom = (parseHTML(html) as unknown as { document: { querySelectorAll(selector: string): Element[] } }).document;
  const byPath = new Map<string, Node>();
  for (const node of document.nodes) entry(byPath, xpathOf(node), () => node);
  return (selector, column) => {
    let elements: Element[];
    try {
      // A browser adds <tbody>, so a selector copied from one names it even where the markup has none.
      elements = [...dom.querySelectorAll(selector)];
      if (!elements.length) elements = [...dom.querySelectorAll(selector.replace(/\btbody\s*>?/g, ""))];
    } catch {
      return [];
    }
    const type = strictTypeOf(column);
    return elements.slice(0, column.shape === "one" ? 1 : undefined).flatMap((element) => {
      const node = byPath.get(pathOf(element));
      if (!node) return outsideTree(document, column, element);
      const cut = type
        ? ({ kind: "mention", type } as const)
        : node.link && (isLink(column) || node.start === node.end)
          ? LINK
          : WHOLE;
      const spans = applyCut(document, node, cut);
      return spans.toSorted((a, b) => (b.mention?.strength ?? 0) - (a.mention?.strength ?? 0)).slice(0, 1);
    });
  };
}

/** The tree holds `<title>`, `<meta>` and `<link>` in a place of its own, so they are found by their value. */
function outsideTree(document: Document, column: Column, element: Element): Span[] {
  const value = element.getAttribute("content") ?? (element.textContent || element.getAttribute("href") || "");
  const name = ["property", "name", "itemprop", "rel"].map((key) => element.getAttribute(key)).find(Boolean);
  const isInHead = ["title", "meta", "link"].includes(element.localName);
  const likeness = ({ node }: Span) =>
    Number(isInHead && (node.flags & (Flag.embedded | Flag.title)) > 0) +
    Number(elementOf(node).tag === (name ?? element.localName));
  return topBy(value.trim() ? locate(document, column, value) : [], likeness, 1);
}

function pathOf(element: Element): string {
  let path = "";
  for (let step: Element | null = element; step; step = step.parentElement) {
    const tag = step.localName.toLowerCase();
    if (IMPLIED.has(tag)) continue;
    let nth = 0;
    for (let other = step.previousElementSibling; other; other = other.previousElementSibling) {
      if (other.localName === step.localName) nth++;
    }
    path = `/${nth ? `${tag}[${nth + 1}]` : tag}${path}`;
  }
  return `/html/body${path}`;
}
