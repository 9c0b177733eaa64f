import type { BlockContent, Blockquote, Heading, List, ListItem, PhrasingContent, Root } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import { absolute } from "./read.ts";
import { commonAncestor, type Document, type Node, type Range, TEXT } from "./tree.ts";

type Container = Root | Blockquote | List | ListItem;
const MARKS: Record<string, "strong" | "emphasis"> = { b: "strong", strong: "strong", i: "emphasis", em: "emphasis" };

/** Some blocks of a document as Markdown, with their headings, lists, quotations, code, links and emphasis. */
export function markdownOf(document: Document, blocks: (Range & { node: Node })[]): string {
  const root: Root = { type: "root", children: [] };
  const top = commonAncestor(blocks[0]!.node, blocks.at(-1)!.node);
  const made = new Map<Node, Container>();
  const containerOf = (node: Node): Container => {
    const inner = made.get(node) ?? open(node, node.depth > top.depth ? containerOf(node.parent!) : root);
    made.set(node, inner);
    return inner;
  };
  for (const block of blocks) {
    const { children } = withItem(containerOf(block.node));
    const last = children.at(-1);
    const text = document.text.slice(block.start, block.end);
    const depth = Number(/^h([1-6])$/.exec(block.node.tag)?.[1]) as Heading["depth"];
    const phrases = phrasesOf(document, block.node, block);
    if (block.node.tag !== "pre")
      children.push(depth ? { type: "heading", depth, children: phrases } : { type: "paragraph", children: phrases });
    else if (last?.type === "code" && block.start > block.node.start) last.value += `\n${text}`;
    else children.push({ type: "code", value: text });
  }
  return toMarkdown(root, { bullet: "-" }).trimEnd();
}

function open({ tag }: Node, outer: Container): Container {
  if (tag === "li" && outer.type === "list") return withItem(outer);
  let inner: (Container & BlockContent) | undefined;
  if (tag === "blockquote") inner = { type: "blockquote", children: [] };
  if (tag === "ul" || tag === "ol") inner = { type: "list", ordered: tag === "ol", spread: false, children: [] };
  if (inner) withItem(outer).children.push(inner);
  return inner ?? outer;
}

/** A list holds nothing but items. */
function withItem(container: Container): Exclude<Container, List> {
  if (container.type !== "list") return container;
  const item: ListItem = { type: "listItem", spread: false, children: [] };
  container.children.push(item);
  return item;
}

function phrasesOf(document: Document, { children }: Node, { start, end }: Range): PhrasingContent[] {
  const phrases: PhrasingContent[] = [];
  const textIn = (from: number, to: number) => document.text.slice(from, to).replaceAll("\t", " ");
  let at = start;
  const textUpTo = (to: number) => to > at && phrases.push({ type: "text", value: textIn(at, to) });
  for (const child of children) {
    const range = { start: Math.max(start, child.start), end: Math.min(end, child.end) };
    if (child.tag === TEXT || range.start >= range.end) continue;
    textUpTo(range.start);
    const inner = phrasesOf(document, child, range);
    const url = child.tag === "a" ? absolute(child.link, document.baseUrl) : undefined;
    if (child.tag === "code") phrases.push({ type: "inlineCode", value: textIn(range.start, range.end) });
    else if (url && /^(?:https?|mailto):/.test(url)) phrases.push({ type: "link", url, children: inner });
    else if (Object.hasOwn(MARKS, child.tag)) phrases.push({ type: MARKS[child.tag]!, children: inner });
    else phrases.push(...inner);
    at = range.end;
  }
  textUpTo(end);
  return phrases;
}
