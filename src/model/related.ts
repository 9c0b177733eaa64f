// Columns that only make sense together.

import {
  commonAncestor,
  type Document,
  Flag,
  isLeaf,
  leafCount,
  type Node,
  type Span,
  textOf,
} from "../document/tree.ts";
import { isSamePlace } from "../rules/locate.ts";
import type { Column } from "../schema/columns.ts";
import type { Field } from "../template/fields.ts";
import { headlineOf, isInside } from "../template/headline.ts";
import { isStrong, mentionsIn } from "../template/mentions.ts";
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

const NOT_SHOWN = Flag.embedded | Flag.title | Flag.hidden | Flag.struck;
/** The texts that a pair of prices may have with its "25% off", and what is left of a price after the deepest discount. */
const PAIR = { texts: 3, leastShare: 0.25 };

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

export const isName = (column: Column) => column.shape === "one" && roleOf(column) === "headline";

/** Whether a field says just what the page's own `<h1>` does. */
export function isHeadline({ spans }: Field, documents: Document[]): boolean {
  return spans.every(([span], at) => {
    const headline = headlineOf(documents[at]!);
    return !span || (isInside(headline, "h1") && span.text === textOf(documents[at]!, headline));
  });
}

/** "$98 $130", alone in their element: the line through the higher one is in a style sheet that was not loaded. */
export function isUndercut({ node, mention }: Span, document: Document): boolean {
  const valueIn = (leaf?: Node) => {
    const [amount] = leaf && !(leaf.flags & NOT_SHOWN) ? mentionsIn(document, leaf, "money") : [];
    const isWhole = amount && isStrong(amount) && amount.start === leaf!.start && amount.end >= leaf!.end - 1;
    return isWhole ? { value: amountOf(amount), sign: amount.text.replace(/[\d\s.,+]/g, "") } : undefined;
  };
  const own = mention && isLeaf(node) && valueIn(node);
  return [-1, 1].some((side) => {
    const beside = document.leaves[node.firstLeaf + side];
    const other = own && valueIn(beside);
    if (!other || other.sign !== own.sign) return false;
    const around = commonAncestor(node, beside!);
    const amounts = mentionsIn(document, around, "money").filter(isStrong);
    const isPair = around.tag !== "tr" && leafCount(around) <= PAIR.texts && amounts.length === 2;
    return isPair && other.value < own.value && other.value >= PAIR.leastShare * own.value;
  });
}

/** A former price that is shown stands near the price. A shop's "free shipping from $75" does not. */
export function isNearPrice({ field }: Ranked, price: Ranked, prices: Ranked[]): boolean {
  const isShown = (each: Field) => !(each.spans.flat()[0]!.node.flags & (Flag.embedded | Flag.title));
  const places = prices.filter((each) => each.description.value === price.description.value && isShown(each.field));
  const isNear = (a: Span, b: Span) => Math.abs(a.node.firstLeaf - b.node.firstLeaf) <= ASSIGNMENT.nearPrice;
  return (
    !isShown(field) || !places.length || places.some((place) => (agreement(field, place.field, isNear) ?? 1) > 0.5)
  );
}

/** A higher amount beside the price, struck out or named as a former one, is the former price whatever labels have taught. */
export function formerPriceAmong(
  candidates: Ranked[],
  price: Ranked,
  prices: Ranked[],
  { names }: Meaning,
  documents: Document[],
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
      (isMarked(description) || field.spans.every(([span], at) => !span || isUndercut(span, documents[at]!))) &&
      places.some((place) => (agreement(field, place.field, isBeside) ?? 0) > 0.5),
  );
}
