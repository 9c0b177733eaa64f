// Where the classifier cannot decide, a page is taken at its word: its own entity may state the column under a known property.

import { type Document, leafCount, type Span } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { applyCut, type Cut } from "../template/cut.ts";
import { maxBy } from "../util/collections.ts";
import type { Ranked } from "./contest.ts";
import { idOfHash } from "./features/bag.ts";
import { embeddingOf, memberOf, ownershipOf, propertyHashesOf } from "./features/entities.ts";
import type { Meaning } from "./meaning/meaning.ts";
import { STATED } from "./tuning.ts";

export function statedAmong(
  ranked: Ranked[],
  column: Column,
  { properties }: Meaning,
  documents: Document[],
): Ranked | undefined {
  const meritOf = ({ field: { spans, cut }, score }: Ranked) => {
    const at = spans.findIndex(({ length }) => length);
    const { node } = spans[at]![0]!;
    const isWhole = cut.kind !== "text" || !(cut.after || cut.before || (cut.split && cut.split !== "lines"));
    const isOwn = embeddingOf(node) >= STATED.embedding && ownershipOf(documents[at]!)[node.index]! >= STATED.ownership;
    if (!isOwn || !isWhole) return 0;
    const extent = column.shape === "list" ? spans[at]!.length : leafCount(node) > 1 ? STATED.whole : 1;
    // The picture of a recipe's author, or of one of its steps, lies deeper than the recipe's.
    const fit = Math.max(0, ...propertyHashesOf(node).map((hash) => properties.get(idOfHash(hash))));
    return fit * score * extent * STATED.perLevel ** node.depth;
  };
  const best = maxBy(ranked, meritOf);
  if (!best || !meritOf(best)) return undefined;
  if (column.shape !== "list" || best.field.isList) return best;
  const spans = best.field.spans.map(([first], at) =>
    first ? itemsBeside(documents[at]!, first, best.field.cut) : [],
  );
  return { ...best, field: { ...best.field, isList: spans.some(({ length }) => length > 1), spans } };
}

/** The members of the array that a value is in. */
function itemsBeside(document: Document, span: Span, cut: Cut): Span[] {
  const member = memberOf(span.node);
  const like = document.leaves.slice(member.parent!.firstLeaf, member.parent!.endLeaf);
  const items = like.filter(({ path }) => path === span.node.path).flatMap((leaf) => applyCut(document, leaf, cut));
  return items.length ? items : [span];
}
