// What a page's embedded data says of a choice: schema.org's enumerations, in JSON-LD, microdata and Open Graph.

import { type Document, elementOf, Flag, isLeaf, type Node, type Span, spanOf, textOf } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { headlineOf } from "../../template/headline.ts";
import { repetitionsOf } from "../../template/repetition.ts";
import { firstPast, maxBy } from "../../util/collections.ts";
import { squeeze } from "../../util/squeeze.ts";
import { meaningOf, optionIn, topicOf, wordsOfName } from "./meaning.ts";

/** Keys and types under which other things than the page's own stand. */
const OTHER_THINGS =
  /^(?:isRelatedTo|isSimilarTo|isAccessoryOrSparePartFor|itemListElement|ItemList|OfferCatalog|review|addOn)$/;
const BLOCKS = new Set(["json-ld", "meta", "link"]);
const MAX_LENGTH = 60;

/** Of several things of one type, the page's own is the one that its heading names, or else the first. */
function ownThings(document: Document, things: Node[]): Node[] {
  const headline = squeeze(textOf(document, headlineOf(document)));
  const isNamed = ({ children }: Node) => {
    const name = children.find(({ tag }) => tag === "name");
    return (
      name &&
      squeeze(textOf(document, name)) &&
      (headline.includes(squeeze(textOf(document, name))) || squeeze(textOf(document, name)).includes(headline))
    );
  };
  return things.filter((thing) => {
    const like = things.filter(({ tag }) => tag === thing.tag);
    return like.some(isNamed) ? isNamed(thing) : thing === like[0];
  });
}

/** Microdata stands where it is shown, so a teaser's is known by the card around it. */
function isInTeaser(document: Document, { offset }: Node): boolean {
  const { leaves, body } = document;
  const next = firstPast(leaves, (leaf) => leaf.firstLeaf >= body.endLeaf || leaf.offset > offset);
  return [leaves[next - 1], leaves[next]].every((leaf) => leaf && repetitionsOf(document)[leaf.index]);
}

export function markupStatements(document: Document, column: Column): { span: Span; option: number }[] {
  const blocks =
    document.nodes[0]!.children[1]?.children.filter(({ tag, flags }) => flags & Flag.embedded && BLOCKS.has(tag)) ?? [];
  const [linked, others] = [true, false].map((is) =>
    blocks.filter(({ tag }) => (tag === "json-ld") === is).flatMap(({ children }) => children),
  );
  const stock = topicOf(column)?.topic === "stock" ? topicOf(column)!.options : undefined;
  const name = squeeze(column.name.replace(/^is_?/, ""));
  const found: { span: Span; option: number }[] = [];
  const visit = (node: Node) => {
    if (OTHER_THINGS.test(node.tag)) return;
    if (!isLeaf(node) && !node.link) return node.children.forEach(visit);
    if (node.end - node.start > MAX_LENGTH) return;
    const [key, text] = [squeeze(elementOf(node).tag), node.link || textOf(document, node)];
    const isOwnKey = key.endsWith(name) || (stock && key.endsWith("availability"));
    // An enumeration's members are named after it: `NewCondition`, `EventCancelled`.
    const isMember = /schema\.org\/[A-Z]/.test(text) && !key.endsWith("availability");
    const option = isOwnKey
      ? optionIn(column, wordsOfName(text))
      : isMember && !stock
        ? meaningOf(column, text)?.option
        : undefined;
    if (option !== undefined)
      found.push({
        option,
        span: node.link ? { node, start: node.start, end: node.start, text } : spanOf(document, node),
      });
  };
  ownThings(document, linked!).forEach(visit);
  if (!found.length) others!.filter((node) => !(node.details?.itemprop && isInTeaser(document, node))).forEach(visit);
  // Any variant that is in stock puts the product in stock.
  const best = maxBy(found, ({ option }) => Number(option === stock?.get("inStock")));
  return best ? [best] : [];
}
