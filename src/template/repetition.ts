import { type Document, derived, Flag, isLeaf, leafCount, type Node } from "../document/tree.ts";
import { groupBy } from "../util/collections.ts";
import { mix } from "../util/hash.ts";
import { surroundingsOf } from "./surroundings.ts";

/** How a node stands among its like. Each level implies that the page's own record is less likely to be there. */
export const Repetition = {
  none: 0,
  /** In one of several like siblings, each with a link and more: perhaps a teaser for another record. */
  card: 1,
  /** Past the first few of many teasers, comments or menu entries. */
  filler: 2,
} as const;

const MIN = { cards: 3, comments: 6, menuEntries: 8 };
const LEADING = 2;

/** For each number of texts, how many of the first so many are links. */
export const linkCounts = derived(({ leaves }: Document) => {
  const counts = new Int32Array(leaves.length + 1);
  for (const { firstLeaf, flags } of leaves) counts[firstLeaf + 1] = counts[firstLeaf]! + (flags & Flag.link ? 1 : 0);
  return counts;
});

/** The Repetition of each node. */
export const repetitionsOf = derived((document: Document): Uint8Array => {
  const around = surroundingsOf(document);
  const counts = linkCounts(document);
  const links = (node: Node) => counts[node.endLeaf]! - counts[node.firstLeaf]!;
  const opensWithLabel = (node: Node) =>
    around.label(document.leaves[node.firstLeaf + 1] ?? node)?.firstLeaf === node.firstLeaf;
  const repetitions = new Uint8Array(document.nodes.length);
  for (const node of document.nodes) {
    if (node.parent) repetitions[node.index] = Math.max(repetitions[node.index]!, repetitions[node.parent.index]!);
    if (node.children.length < MIN.cards || repetitions[node.index] === Repetition.filler) continue;
    for (const like of groupBy(node.children, (child) => mix(child.path, around.kind(child))).values()) {
      if (like.length < MIN.cards || isLeaf(like[0]!)) continue;
      const size = like.map(leafCount).sort((a, b) => a - b)[like.length >> 1]!;
      const twins = like.filter((each) => Math.abs(leafCount(each) - size) <= size / 3);
      const areCards =
        size >= 2 &&
        twins.filter((each) => (size > 2 ? links(each) && !opensWithLabel(each) : each.flags & Flag.link)).length >=
          MIN.cards;
      const areComments = size >= 4 && twins.length >= MIN.comments;
      const areMenu = twins.length >= MIN.menuEntries && twins.every((each) => links(each) === leafCount(each));
      twins.forEach((each, rank) => {
        if (rank >= LEADING && ((areCards && size >= 4) || areComments || areMenu))
          repetitions[each.index] = Repetition.filler;
        else if (areCards && links(each)) repetitions[each.index] = Repetition.card;
      });
    }
  }
  return repetitions;
});
