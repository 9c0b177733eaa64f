// Columns that only make sense together.

import type { Span } from "../document/tree.ts";
import { Flag } from "../document/tree.ts";
import { isSamePlace } from "../rules/locate.ts";
import type { Column } from "../schema/columns.ts";
import type { Field } from "../template/fields.ts";
import type { Ranked } from "./contest.ts";
import { agreement, hasSameValue } from "./contest.ts";
import { idOf } from "./features/bag.ts";
import { NAMING } from "./features/bag-likeness.ts";
import type { Description } from "./features/describe.ts";
import { BAGS } from "./features/describe.ts";
import { TRAIT, TRAIT_SCALE } from "./features/traits.ts";
import type { Meaning } from "./meaning/meaning.ts";
import { roleOf } from "./meaning/meaning.ts";
import { ASSIGNMENT, HINT_WEIGHT } from "./tuning.ts";

const amountOf = ({ mention }: Span) => Number(mention?.key);

/** A column that depends on another is settled after it. */
export const isDependent = (column: Column) => roleOf(column) === "former price";

/** Whether a field could be the column, given the fields that other columns have taken. */
export function fitsWith(column: Column, field: Field, taken: Map<Column, Field>): boolean {
  return [...taken].every(([other, theirs]) => {
    if (isDependent(column) && roleOf(other) === "price")
      return (agreement(field, theirs, (a, b) => !(amountOf(a) <= amountOf(b))) ?? 1) > 0.5;
    // Two numbers or dates may well be equal, and so may a brand and its seller. A heading again in the title is that column.
    const isText =
      field.kind === "text" && theirs.kind === "text" && (!roleOf(column) || roleOf(column) !== roleOf(other));
    return (agreement(field, theirs, isText ? hasSameValue : isSamePlace) ?? 0) <= 0.5;
  });
}

/** A higher amount beside the price, struck out or named as a former one, is the former price whatever labels have taught. */
export function formerPriceAmong(
  candidates: Ranked[],
  price: Ranked,
  prices: Ranked[],
  { names }: Meaning,
): Ranked | undefined {
  const places = prices.filter(({ description }) => description.value === price.description.value);
  const isBeside = ({ node: ours }: Span, { node: theirs }: Span) =>
    !((ours.flags | theirs.flags) & (Flag.embedded | Flag.hidden)) &&
    Math.abs(ours.firstLeaf - theirs.firstLeaf) <= ASSIGNMENT.besidePrice;
  const isMarked = ({ traits, bags }: Description) =>
    traits[TRAIT.struck]! > TRAIT_SCALE / 2 ||
    NAMING.some((bag) => bags[BAGS.indexOf(bag)]!.some((word) => names.get(idOf(word)) >= HINT_WEIGHT.synonym));
  return candidates.find(
    ({ field, description }) =>
      isMarked(description) && places.some((place) => (agreement(field, place.field, isBeside) ?? 0) > 0.5),
  );
}
