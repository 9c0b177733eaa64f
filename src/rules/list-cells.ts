// A list in a row is found by its first item, as any other cell is. The rest are the like things that follow it.
import {
  commonAncestor,
  type Document,
  elementOf,
  Flag,
  isLeaf,
  type Node,
  type Span,
  spanOf,
} from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { applyCut, LINK, WHOLE } from "../template/cut.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import { strictTypeOf } from "../values/index.ts";
import type { Cells } from "./row-context.ts";

/** What holds a whole list, and never just one item of it. */
const HOLDERS = new Set(["td", "th", "dd", "ul", "ol"]);
const WRAPPED = new Set(["a", "img"]);

/** All the items of a list cell. `others` are the other cells of its row and of the next, where the list must end. */
export function itemsFrom(document: Document, column: Column, first: Span, others: Span[]): Span[] {
  const type = strictTypeOf(column);
  const isLink = first.start === first.end;
  const end = Math.min(
    ...others
      .filter(({ node, start }) => node.index > first.node.index || start > first.start)
      .map(({ start }) => start),
  );
  const like = likeNodes(document, first.node, others);
  const valuesIn = (node: Node) => applyCut(document, node, isLink ? LINK : type ? { kind: "mention", type } : WHOLE);
  if (like.length || isLink || first.node.flags & Flag.embedded || elementOf(first.node).tag === "li")
    return [first, ...like.flatMap((node) => valuesIn(node).slice(0, 1))];
  if (type) return valuesIn(first.node).filter(({ start }) => start >= first.start && start < end);
  return applyCut(document, first.node, { ...WHOLE, split: "commas" })
    .filter((part) => part.end > first.start && part.start < end)
    .map((part) => spanOf(document, part.node, Math.max(part.start, first.start), part.end));
}

/** The nodes that lie in the following siblings of an item as this one lies in the item. */
function likeNodes(document: Document, node: Node, others: Span[]): Node[] {
  const around = surroundingsOf(document);
  const mayRise = (from: Node) => isLeaf(from) || WRAPPED.has(from.tag) || from.parent!.tag === "li";
  for (let item = node; !HOLDERS.has(item.tag) && item.parent; item = item.parent) {
    if (!isLeaf(item) && others.some(({ node }) => commonAncestor(node, item) === item)) break;
    const siblings = item.parent.children.filter(
      (each) => each.path === item.path && around.kind(each) === around.kind(item),
    );
    const holdsOther = (sibling: Node) =>
      others.some((other) => other.node === sibling || descendant(sibling, other.node.path) === other.node);
    // Siblings of which one is another cell are the row's columns.
    if (siblings.length > 1)
      return siblings.some(holdsOther)
        ? []
        : siblings.filter(({ index }) => index > item.index).flatMap((each) => descendant(each, node.path) ?? []);
    if (!mayRise(item)) break;
  }
  return [];
}

function descendant(node: Node, path: number): Node | undefined {
  return node.path === path ? node : node.children.map((child) => descendant(child, path)).find(Boolean);
}

/** Rules learnt from lists of one item find every item, and each further one opens a row. Joins those again. */
export function withoutSplitRows<T extends { span: Span }>(
  document: Document,
  columns: Column[],
  rows: Cells<T>[],
): Cells<T>[] {
  const lists = columns.filter(({ isListCell }) => isListCell);
  if (!lists.length || lists.length === columns.length) return rows;
  const joined: Cells<T>[] = [];
  for (const row of rows) {
    const last = joined.at(-1);
    const isItemOfLast = ([key, { span }]: [string, T]) => {
      const [column, first] = [lists.find((each) => each.key === key), last!.get(key)];
      return (
        column &&
        first &&
        itemsFrom(document, column, first.span, []).some(
          ({ node, start }) => node === span.node && start === span.start,
        )
      );
    };
    const repeated = [...row].filter(([key]) => last?.has(key));
    if (repeated.length && repeated.every(isItemOfLast)) joined[joined.length - 1] = new Map([...row, ...last!]);
    else joined.push(row);
  }
  return joined;
}
