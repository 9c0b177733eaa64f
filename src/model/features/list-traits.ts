// Whether the items of a list belong together. Its other traits are mostly those of its first item, and say nothing of
// a job title or a link to the comments that follows an author's name in the same markup.

import { type Document, elementOf, leafAt, type Span } from "../../document/tree.ts";
import { wordsFor } from "../../locale/words.ts";
import type { Field } from "../../template/fields.ts";
import { maxBy, mean } from "../../util/collections.ts";
import { lazy } from "../../util/text.ts";
import { sectionOf } from "./markup.ts";
import { TRAIT } from "./traits.ts";

const MAX = { items: 12, gap: 80 };
const MIN_FOR_CONSTANT = 3;
const WORD = /\p{L}{2,}/gu;
const conjunctions = lazy(() => new Set(wordsFor("grammar", "and")));

export function measureItems(into: Float64Array, spans: Span[][], documents: Document[]): void {
  into[TRAIT.unlikeItems] = into[TRAIT.wordsBetween] = into[TRAIT.constantItems] = 0;
  const at = maxBy(spans.keys(), (each) => spans[each]!.length)!;
  if (spans[at]!.length < 2) return;
  const items = spans[at]!.slice(0, MAX.items);
  const [first, ...later] = items.map(lookOf);
  into[TRAIT.unlikeItems] = mean(later, (look) =>
    mean([...look.keys()], (part) => Number(look[part] !== first![part])),
  );
  const gaps = items.slice(1).map(({ start }, before) => documents[at]!.text.slice(items[before]!.end, start));
  into[TRAIT.wordsBetween] = mean(gaps, (gap) => Number(hasOwnWords(gap.slice(0, MAX.gap))));
  const lists = spans.filter(({ length }) => length);
  const isConstant = ({ text }: Span) =>
    lists.every((list) => list.slice(0, MAX.items).some((item) => item.text === text));
  if (lists.length >= MIN_FOR_CONSTANT) into[TRAIT.constantItems] = mean(items, (item) => Number(isConstant(item)));
}

const INCOHERENT = [TRAIT.unlikeItems, TRAIT.wordsBetween, TRAIT.constantItems];

/** Whether each item has like markup of its own, with only marks or an "and" between them. */
export function isCoherent({ isList, spans }: Field, traits: number[], documents: Document[]): boolean {
  const areAlike = (items: Span[], at: number) => {
    const leaves = items.map(({ start }) => leafAt(documents[at]!, start));
    const looks = leaves.map((node, item) => `${node.path} ${lookOf({ ...items[item]!, node })}`);
    return new Set(leaves).size === items.length && new Set(looks).size < 2;
  };
  return isList && !INCOHERENT.some((trait) => traits[trait]) && spans.every(areAlike);
}

function lookOf({ node, text }: Span): unknown[] {
  const element = elementOf(node);
  const classOf = (classes = "") => /\D*/.exec(classes)![0];
  const isCapitalised = !/\s\p{Ll}{3}/u.test(text.slice(0, MAX.gap));
  return [classOf(element.classes) + classOf(element.parent?.classes), sectionOf(element), isCapitalised];
}

const hasOwnWords = (gap: string) => (gap.match(WORD) ?? []).some((word) => !conjunctions().has(word.toLowerCase()));
