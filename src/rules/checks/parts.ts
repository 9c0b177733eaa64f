// A site's menus and footer stand around its error pages too. What only a record has are the parts among its values.

import { type Document, derived, elementOf, Flag, isLeaf, type Node, type Span } from "../../document/tree.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { mean, tally } from "../../util/collections.ts";
import { hashText, mix } from "../../util/hash.ts";
import type { Template } from "../rule.ts";

const MAX = { texts: 8, parts: 12, places: 1000 };

/** An element's kind as an even number, a short text's words as an odd one, or 0. */
function partOf(document: Document, node: Node): number {
  if (node.flags & (Flag.embedded | Flag.title | Flag.chrome)) return 0;
  const around = surroundingsOf(document);
  const hash = isLeaf(node) ? (around.isShort(node) ? around.phrase(node) : 0) : around.kind(node);
  return hash && hash * 2 + Number(isLeaf(node));
}

const partCounts = derived((document) => tally(document.nodes.map((node) => partOf(document, node))));

/** What follows the value closely in every sample, and stands nowhere else in it. */
export function partsAfter(samples: { document: Document; span: Span }[]): number[] {
  const [first, ...others] = samples.map(({ document, span: { node } }) => {
    if (document.kind === "mail") return [];
    const last = document.leaves[node.endLeaf + MAX.texts - 1]?.index;
    return document.nodes
      .slice(node.index, last && last + 1)
      .filter(({ firstLeaf }) => firstLeaf >= node.endLeaf)
      .map((each) => partOf(document, each))
      .filter((part) => part && partCounts(document).get(part) === 1);
  });
  // One sample cannot show that a phrase is not data.
  const isShared = (part: number) => (others.length ? others.every((parts) => parts.includes(part)) : part % 2 === 0);
  return first!.filter(isShared).slice(0, MAX.parts);
}

/** The share of a template's classes that a page has, or of its phrases if that is more. Undefined if none is known. */
export function shareOfParts({ columns }: Template, document: Document): number | undefined {
  const parts = [
    ...new Set(Object.values(columns).flatMap(({ rules }) => rules.flatMap(({ baseline }) => baseline?.parts ?? []))),
  ];
  const shareOf = (isPhrase: number) =>
    mean(
      parts.filter((part) => part % 2 === isPhrase),
      (part) => Number(partCounts(document).has(part)),
    );
  return parts.length ? Math.max(shareOf(0), shareOf(1)) : undefined;
}

/** A text's element by its tag and kind, and by those of the element around it. */
function placeOf(document: Document, node: Node): number {
  const [around, element] = [surroundingsOf(document), elementOf(node)];
  const outer = element.parent ?? element;
  return hashText(element.tag + outer.tag, mix(around.kind(element), around.kind(outer)));
}

const shownIn = ({ leaves, body }: Document) =>
  leaves.slice(0, body.endLeaf).filter(({ flags }) => !(flags & Flag.chrome));

/** The kinds of place in which some pages have text. Undefined for mail, and if there are too many to store. */
export function placesOf(documents: Document[]): number[] | undefined {
  const places = new Set(documents.flatMap((document) => shownIn(document).map((leaf) => placeOf(document, leaf))));
  return documents[0]!.kind === "page" && places.size <= MAX.places ? [...places].sort((a, b) => a - b) : undefined;
}

/** The texts that stand where no sample of any template had one. */
export function newTexts(templates: Template[], document: Document): Node[] {
  const known = new Set(templates.flatMap(({ places = [] }) => places));
  return shownIn(document).filter((leaf) => !known.has(placeOf(document, leaf)));
}
