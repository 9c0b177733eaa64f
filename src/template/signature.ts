import { derived, isLeaf, type Node } from "../document/tree.ts";
import { digest, mix } from "../util/hash.ts";

const LONGEST_RUN = 24;

/** For each node, the hash of its XPath with positions. */
export const xpathHashes = derived((document): Int32Array => {
  const hashes = new Int32Array(document.nodes.length);
  for (const node of document.nodes) {
    hashes[node.index] = mix(node.parent ? hashes[node.parent.index]! : 0, node.path + node.nth);
  }
  return hashes;
});

/** The Mail-Hash of "Automated Extractions for Machine Generated Mail", 3.1: a hash of the ordered XPath list. */
export const signatureOf = derived((document): string => {
  const hashes = xpathHashes(document);
  return digest(document.leaves.slice(0, document.body.endLeaf).map((leaf) => hashes[leaf.index]!));
});

/** The signature with repeats collapsed: the same for a mail with one leg and a mail with three. */
export const outlineOf = derived((document): string =>
  digest(document.body.children.length ? outlines(document.body) : []),
);

function outlines(node: Node): number[] {
  return collapseRuns(
    node.children.map((child) => (isLeaf(child) ? child.path : outlines(child).reduce(mix, child.path))),
  );
}

/** Keeps one copy of each item, or run of items, that repeats back to back. */
function collapseRuns(items: number[]): number[] {
  const kept: number[] = [];
  for (const item of items) {
    const end = kept.push(item);
    for (let run = 1; run <= LONGEST_RUN && 2 * run <= end; run++) {
      let same = 0;
      while (same < run && kept[end - 1 - same] === kept[end - 1 - same - run]) same++;
      if (same === run) {
        kept.length -= run;
        break;
      }
    }
  }
  return kept;
}
