import { type Document, derived, Flag, type Node, textOf } from "../document/tree.ts";
import { maxBy } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";

const MAX_LENGTH = 300;

/** Each text without case and punctuation; empty for a long one. */
export const squeezedLeaves = derived((document: Document) =>
  document.leaves.map((leaf) => (leaf.end - leaf.start > MAX_LENGTH ? "" : squeeze(textOf(document, leaf)))),
);

/** The text that names the page's own record: a heading, the more so the more it is like the title. */
export const headlineOf = derived((document: Document): Node => {
  const { leaves, body } = document;
  const squeezed = squeezedLeaves(document);
  const title = squeeze(document.title);
  const headline = maxBy(leaves.slice(0, body.endLeaf), (leaf) => {
    const text = squeezed[leaf.firstLeaf]!;
    const at = text.length > 2 ? title.indexOf(text.slice(0, 40)) : -1;
    return (
      (at < 0 ? 0 : 0.5 + (2 * Math.min(text.length, title.length)) / title.length + (at === 0 ? 0.7 : 0)) +
      (isInside(leaf, "h1") ? 1.6 : leaf.flags & Flag.heading ? 0.8 : 0) -
      (leaf.flags & (Flag.chrome | Flag.hidden) ? 1 : 0) -
      (leaf.flags & Flag.link ? 0.5 : 0) -
      (text.length > 2 ? 0 : 2) -
      leaf.firstLeaf / leaves.length
    );
  });
  return headline ?? body;
});

export function isInside(node: Node, heading: string): boolean {
  return (
    node.tag === heading ||
    ((node.flags & Flag.heading) !== 0 && node.parent !== undefined && isInside(node.parent, heading))
  );
}
