// Comparing distributions of feature values: equations 1 to 3 of
// "Bootstrapping Information Extraction from Semi-structured Web Pages".
import { type Bag, countOf, idOf, totalOf } from "./bag.ts";
import { NumberMap } from "./number-map.ts";

export const ALPHA = 0.8;
/** The divergence of a field that shares nothing with the column. */
export const MAX_DIVERGENCE = -Math.log(1 - ALPHA);

/**
 * KL(c ‖ αf + (1 − α)c). Every value that the field lacks adds its share of MAX_DIVERGENCE, so the sum can run over
 * the field's few values and not over the column's many.
 */
export function skewDivergence(column: NumberMap, field: Bag): number {
  let divergence = MAX_DIVERGENCE;
  let total = 0;
  for (let at = 0; at < field.length; at++) {
    const entry = field[at]!;
    const expected = column.get(idOf(entry));
    if (!expected) continue;
    total ||= totalOf(field);
    divergence -= expected * Math.log(1 + (ALPHA * countOf(entry)) / total / ((1 - ALPHA) * expected));
  }
  return divergence;
}

/** 0 for the site's field that is least like the column, and highest for the one most like it. */
export function skewSimilarities(column: Map<number, number>, fields: Bag[]): number[] {
  const expected = NumberMap.from(column);
  const divergences = fields.map((field) => skewDivergence(expected, field));
  const highest = divergences.reduce((a, b) => Math.max(a, b), 0);
  return divergences.map((divergence) => highest - divergence);
}
