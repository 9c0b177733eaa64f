// Where the classifier cannot decide, a page is taken at its word: its own entity may state the column under a known property.

import { type Document, leafCount } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import { maxBy } from "../util/collections.ts";
import type { Ranked } from "./contest.ts";
import { idOfHash } from "./features/bag.ts";
import { embeddingOf, ownershipOf, propertyHashesOf } from "./features/entities.ts";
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
  return best && meritOf(best) > 0 ? best : undefined;
}
