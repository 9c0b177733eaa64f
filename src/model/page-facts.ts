import { squeeze } from "../annotate/index.ts";
import { add, memoize } from "../collections.ts";
import { type Document, elementOf, Flag, isLeaf, leafCount, type Node } from "../document/tree.ts";
import { mix } from "../hash.ts";
import { linkCounts } from "../template/crowds.ts";
import { headlineOf, squeezedLeaves } from "../template/headline.ts";
import { surroundingsOf } from "../template/surroundings.ts";

/** Words by which sites name what is not the page's own record. */
const ASIDE =
  /relat|similar|recomm|recomend|suggest|sidebar|footer|menu|(?:^|[^a-z])(?:nav|ads?(?![a-z]))|comment|review|carousel|slider|promo|advert|banner|cookie|modal|popup|newsletter|also|other|recent/i;

/** What the classifier needs to know about a document as a whole. */
export const factsOf = memoize((document: Document) => {
  const { nodes, leaves, body } = document;
  const around = surroundingsOf(document);
  const squeezed = squeezedLeaves(document);
  const title = squeeze(document.title);

  const echoes = { shown: new Map<string, number>(), embedded: new Map<string, number>() };

  const firstLeaves = new Map<string, number>();
  leaves.forEach((leaf, at) => {
    add(leaf.flags & Flag.embedded ? echoes.embedded : echoes.shown, squeezed[at]!);
    if (!firstLeaves.has(squeezed[at]!)) firstLeaves.set(squeezed[at]!, at);
  });
  const linksBefore = linkCounts(document);
  const links = (node: Node) => linksBefore[node.endLeaf]! - linksBefore[node.firstLeaf]!;

  const wordCounts = new Map<string, number>();
  for (const word of wordsOf(document.text.slice(0, Math.min(body.end, 200_000)))) add(wordCounts, word);

  const kinCounts = new Map<number, number>();
  const kinKeys = nodes.map((node) =>
    mix(mix(node.path, around.kind(node)), elementOf(node).parent ? around.kind(elementOf(node).parent!) : 0),
  );
  const kinRanks = kinKeys.map((key) => add(kinCounts, key) - 1);

  const asides = new Uint8Array(nodes.length);
  for (const node of nodes) {
    if (!node.parent) continue;
    const isPart = !isLeaf(node) && leafCount(node) < 0.6 * leafCount(body);
    const isAside = isPart && (node.classes || node.id) && ASIDE.test(`${node.classes} ${node.id}`);
    asides[node.index] = asides[node.parent.index]! + (isAside ? 1 : 0);
  }

  const headline = headlineOf(document);

  return {
    title,
    titleWords: new Set(wordsOf(document.title)),
    titleParts: document.title
      .split(/\s[-–—/]\s|[|:·•(),;»]|\s(?:at|by|in)\s/)
      .map(squeeze)
      .filter((part) => part),
    headline,
    headlineText: squeezed[headline.firstLeaf] ?? "",
    firstLeaves,
    echoes,
    wordCounts,
    asides,
    linkShare: (node: Node) => links(node) / (leafCount(node) || 1),
    kinCount: (node: Node) => kinCounts.get(kinKeys[node.index]!)!,
    kinRanks,
  };
});

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
