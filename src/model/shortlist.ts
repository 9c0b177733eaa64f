// The first stage of the cascade. A linear model ranks a page's nodes by their sketches, and only the best are cut into
// fields, described and scored. The classifier learns from what it lets through.

import { type Document, derived, isLeaf, leafCount, type Node } from "../document/tree.ts";
import type { Column, Schema } from "../schema/columns.ts";
import { mentionsIn } from "../template/mentions.ts";
import { isMenu, isValueSized, isWrittenUrl } from "../template/places.ts";
import { Repetition, repetitionsOf } from "../template/repetition.ts";
import { memoize } from "../util/collections.ts";
import { isLink, strictTypeOf } from "../values/index.ts";
import { idInSlot, SKETCH_IDS, SLOT, sketchOf } from "./features/sketch.ts";
import { mapOfWeights } from "./learning/word-weights.ts";
import { type Meaning, meaningsOf } from "./meaning/meaning.ts";
import type { Profile } from "./profile.ts";
import { SHORTLIST, WORD_WEIGHTS } from "./tuning.ts";

/** A weight is kept in a byte, as so many of these. */
const STEP = 1 / 32;

/** What labels have taught, and the column's names in all languages, which the labels may not have shown. */
const weightsOf = memoize(({ sketch }: Profile) =>
  memoize(({ names }: Meaning) => {
    const weights = mapOfWeights(sketch);
    for (const [slot, worth] of Object.entries(SHORTLIST.name))
      for (const [word, weight] of names) weights.add(idInSlot(word, SLOT[slot as keyof typeof SLOT]), worth * weight);
    const table = new Int8Array(SKETCH_IDS);
    for (const [id, weight] of weights) table[id] = Math.max(-127, Math.min(127, Math.round(weight / STEP)));
    return table;
  }),
);

/** The logit of each sketch. */
export function weighSketches(meaning: Meaning, profile: Profile, sketches: number[][]): Float64Array {
  const table = weightsOf(profile)(meaning);
  const logits = new Float64Array(sketches.length);
  for (let row = 0; row < sketches.length; row++) {
    const ids = sketches[row]!;
    let total = 0;
    for (let at = 0; at < ids.length; at++) total += table[ids[at]!]!;
    logits[row] = WORD_WEIGHTS.bias + STEP * total;
  }
  return logits;
}

/** The items that go on to the classifier. The fewer sources have taught the first stage, the less it is trusted. */
export function shortlisted<T>(meaning: Meaning, profile: Profile, items: T[], sketchFor: (item: T) => number[]): T[] {
  const { size, margin } = SHORTLIST;
  const doubt = profile.sources ** -SHORTLIST.trust;
  const logits = weighSketches(meaning, profile, items.map(sketchFor));
  const floor = logits.reduce((a, b) => Math.max(a, b), -Infinity) - margin.least - margin.byDoubt * doubt;
  // The fields of one node have one logit, and count once.
  const distinct = Float64Array.from(new Set(logits.filter((logit) => logit >= floor))).sort();
  const least = distinct.at(-Math.round(size.least + size.byDoubt * doubt)) ?? floor;
  return items.filter((_, at) => logits[at]! >= least);
}

/** A list of rows has its cells in many nodes. */
export const hasShortlist = ({ shape }: Column, { sketch }: Profile) => shape !== "cell" && sketch.length > 0;

/** The nodes in which a column's value is looked for. Undefined if that is all of them. */
export function shortlistOf(
  schema: Schema,
  column: Column,
  profile: Profile,
  documents: Document[],
): Set<Node> | undefined {
  if (documents[0]!.kind !== "page" || !hasShortlist(column, profile)) return undefined;
  const meaning = meaningsOf(schema)(column);
  const bestIn = (document: Document) =>
    shortlisted(meaning, profile, nodesFor(column, document), (node) => sketchOf(document, node));
  return new Set(documents.flatMap(bestIn));
}

/** The nodes that could give the column a field. */
function nodesFor(column: Column, document: Document): Node[] {
  if (isLink(column)) return document.nodes.filter((node) => node.link || isWrittenUrl(document, node));
  const [type, texts] = [strictTypeOf(column), textNodesOf(document)];
  return type ? texts.filter((node) => isLeaf(node) && mentionsIn(document, node, type).length) : texts;
}

const textNodesOf = derived((document) => {
  const repetitions = repetitionsOf(document);
  const isSized = (node: Node) => isLeaf(node) || (leafCount(node) > 1 && isValueSized([node]));
  return document.nodes.filter(
    (node) => !isMenu(node) && repetitions[node.index] !== Repetition.filler && isSized(node),
  );
});
