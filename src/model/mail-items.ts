// The items of a receipt. An item's name may be any text, and a detail such as its colour or its seller stands nearer to
// its amount, so the classifier is easily misled. The layout is not: the name opens the row or block that the amount is in.
import { type Document, Flag, type Node, type Span, spanOf } from "../document/tree.ts";
import { stockWordsIn } from "../template/audience.ts";
import { WHOLE } from "../template/cut.ts";
import { allMentions, isStrong, lineAround, mentionsIn } from "../template/mentions.ts";
import { firstPast, maxBy } from "../util/collections.ts";
import { matchAt } from "../util/text.ts";
import { isSumLabel } from "./mail-rows.ts";
import { type Item, MIN_SCORE } from "./segment.ts";

const MAX_TEXTS = 16;
/** The share of its amount's score that a name gets, and of its own that a detail keeps. */
const SHARE = { name: 0.5, detail: 0.1 };
const WORDS = /\p{L}{2,}/gu;
/** A label, a code or a count. */
const NO_NAME = /[:：]$|^\S*\d{3}\S*$|^\d+ ?[x×]$/;
const COUNT = { before: /^\d{1,3} ?[x×] (?=\p{L})/u, after: /\s(?:×\s?|x)\d{1,3}$/ };
const COLON_AND_NO_AMOUNT = /:(?: \p{L}|\n)/uy;
const LEADING_LABEL = /^\p{L}{2,}: (?=\p{L})/u;
const LABEL = /^[^:：]+(?=[:：]\s*\S+$)/;

const isStock = (text: string) => stockWordsIn(text).length === (text.match(WORDS)?.length ?? 0);
const isShown = ({ flags }: Node) => !(flags & (Flag.hidden | Flag.struck));

export const shownAmounts = (document: Document) =>
  allMentions(document, "money").filter((span) => isStrong(span) && isShown(span.node));

/** Moves the score of the column `name` to the texts that open the blocks of likely amounts. */
export function withNamesInFront(document: Document, items: Item[], name: number): Item[] {
  const amounts = shownAmounts(document);
  const texts = items.filter(({ scores }) => scores[name]! > 0);
  for (const { span, scores } of texts) if (!mayBeName(document, span)) scores[name] = 0;

  const added = new Map<Node, Item>();
  for (const { span, scores } of items) {
    const worth = Math.max(...scores);
    const opening = span.mention?.type === "money" && worth >= MIN_SCORE && openingOf(document, span, amounts);
    if (!opening) continue;
    const inBlock = texts.slice(
      firstPast(texts, (each) => each.span.start >= opening.start),
      firstPast(texts, (each) => each.span.start >= span.start),
    );
    const own = inBlock.filter((each) => each.span.start < opening.end);
    const best = maxBy(own, (each) => each.scores[name]!) ??
      added.get(opening.node) ?? { span: opening, cut: WHOLE, scores: scores.map(() => 0) };
    if (!own.length) added.set(opening.node, best);
    // "Amount" and "Your order" open such blocks too.
    if (isStock(opening.text) && !isSumLabel(opening)) continue;
    best.scores[name] = Math.max(best.scores[name]!, SHARE.name * worth, ...inBlock.map((each) => each.scores[name]!));
    for (const detail of inBlock) if (!own.includes(detail)) detail.scores[name]! *= SHARE.detail;
  }
  return [...items, ...added.values()]
    .filter(({ scores }) => scores.some(Boolean))
    .sort((a, b) => a.span.start - b.span.start || a.span.end - b.span.end);
}

/** "2 × Mug", "Mug × 2" and "Item: Mug" name a mug. */
export function bareName(document: Document, name: Span): Span {
  const label = LEADING_LABEL.exec(name.text)?.[0];
  const before = (label && isStock(label) ? label : COUNT.before.exec(name.text)?.[0])?.length ?? 0;
  const after = COUNT.after.exec(name.text)?.[0].length ?? 0;
  return before || after ? spanOf(document, name.node, name.start + before, name.end - after) : name;
}

/** "Quantity: 2", "Placed on 3 May" and "$5 each" are none, nor is a title without its subtitle. */
export function mayBeName(document: Document, { node, text, end }: Span): boolean {
  const values = [...mentionsIn(document, node, "money"), ...mentionsIn(document, node, "date")].filter(isStrong);
  const rest = values.reduce((left, value) => left.replace(value.text, ""), text);
  const label = LABEL.exec(text)?.[0];
  if (!rest.match(WORDS) || NO_NAME.test(text) || (end < node.end && matchAt(COLON_AND_NO_AMOUNT, document.text, end)))
    return false;
  return !(label && isStock(label)) && !(rest !== text && isStock(rest));
}

/** The first name in the smallest element that has one before the amount, unless that holds another line's amount too. */
export function openingOf(document: Document, amount: Span, amounts: Span[]): Span | undefined {
  const line = lineAround(document, amount.start);
  for (let block = amount.node.parent; block?.parent; block = block.parent) {
    const { firstLeaf, endLeaf, start, end, tag } = block;
    if (endLeaf - firstLeaf > MAX_TEXTS) return undefined;
    const inside = amounts.slice(
      firstPast(amounts, (each) => each.start >= start),
      firstPast(amounts, (each) => each.start >= end),
    );
    if (tag !== "tr" && inside.some((each) => each.start < line.start || each.start > line.end)) return undefined;
    const before = document.leaves.slice(firstLeaf, amount.node.firstLeaf).filter(isShown);
    const opening = before.map((leaf) => spanOf(document, leaf)).find((span) => mayBeName(document, span));
    if (opening) return opening;
  }
  return undefined;
}
