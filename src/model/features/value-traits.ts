// What can be measured of one value. Traits are written into an array, since an object would box every number.

import { commonAncestor, Flag, isLeaf, leafCount } from "../../document/tree.ts";
import { isInside } from "../../template/headline.ts";
import { mentionsIn } from "../../template/mentions.ts";
import { characterAt, Is } from "../../util/characters.ts";
import { squeeze } from "../../util/squeeze.ts";
import { matchAt } from "../../util/text.ts";
import { annotatorOf, typesWhere } from "../../values/index.ts";
import type { Mention, MentionType } from "../../values/types.ts";
import { embeddingOf, ownershipOf } from "./entities.ts";
import { measureLink } from "./link-traits.ts";
import { measureNeighbours } from "./neighbours.ts";
import type { FieldValue } from "./page-facts.ts";
import { scaled, TRAIT } from "./traits.ts";
import { wordHashesOf } from "./words.ts";

const MAX = { opening: 200, key: 300, annotated: 120, annotatedWithoutMarks: 40, annotatedLeaves: 8, wordEchoes: 50 };
const COLON_FOLLOWS = /\s?:/y;
const COMMA_FOLLOWS = /\s?,/y;
const COMMA_PRECEDES = /(?<=,\s?)/y;
const NUMBER_PRECEDES = /(?<=\d\W{0,3})/y;
/** Anchored at the colon, which is quick to find. */
const LABEL = /:(?<=\p{L}\s?:)/u;
const FITTED = typesWhere(({ fitTrait }) => fitTrait);
const BRACKET = /[(|·•]| [-–—] /;

/** Writes the traits of one value, each from 0 to 1 or more. */
export function measureValue(into: Float64Array, sample: FieldValue, types: MentionType[]): void {
  into.fill(0);
  measureText(into, sample);
  measureEchoes(into, sample);
  measurePlace(into, sample);
  const { mention, text, node, start, end } = sample.span;
  if (start === end) measureLink(into, sample.document, node);
  else if (mention) {
    measureMention(into, mention);
    measureNeighbours(into, sample, mention.type, types);
  } else if (text.length < MAX.annotated && leafCount(node) < MAX.annotatedLeaves) {
    // A long run of plain words is a headline or a sentence, and no name, date, amount or address.
    if (text.length > MAX.annotatedWithoutMarks && !/[,\d]/.test(text)) return;
    for (const type of FITTED) into[TRAIT[annotatorOf(type).fitTrait!]] = coverage(sample, type);
  }
}

function measureText(into: Float64Array, { span: { text }, facts }: FieldValue): void {
  const opening = text.slice(0, MAX.opening);
  let digits = 0;
  let capitals = 0;
  let capitalised = 0;
  for (let at = 0, previous: number = Is.space; at < opening.length; at++) {
    const character = characterAt(opening, at);
    if (character & Is.digit) digits++;
    if (character & Is.upper) capitals++;
    if (character & Is.upper && previous & Is.space) capitalised++;
    previous = character;
  }
  const words = wordHashesOf(opening);
  let inTitle = 0;
  let rarest = MAX.wordEchoes;
  for (const word of words) {
    if (facts.titleWords.get(word)) inTitle++;
    rarest = Math.min(rarest, facts.wordCounts.get(word));
  }
  into[TRAIT.length] = scaled(text.length, 4000);
  into[TRAIT.words] = scaled(words.length, 40);
  into[TRAIT.digits] = digits / (opening.length || 1);
  into[TRAIT.capitals] = capitals / (opening.length || 1);
  into[TRAIT.capitalised] = capitalised / (words.length || 1);
  into[TRAIT.sentence] = Number(".!?".includes(text.at(-1) ?? " "));
  into[TRAIT.holdsLabel] = Number(LABEL.test(opening));
  into[TRAIT.lines] = scaled(countOf("\n", text, 30), 30);
  into[TRAIT.titleWords] = inTitle / (words.length || 1);
  into[TRAIT.wordEchoes] = scaled(rarest, MAX.wordEchoes);
  into[TRAIT.brackets] = Number(BRACKET.test(opening));
  into[TRAIT.commas] = scaled(countOf(",", opening, 6), 6);
  into[TRAIT.opensWithDigit] = characterAt(text, 0) & Is.digit ? 1 : 0;
}

function countOf(mark: string, text: string, most: number): number {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0 && count < most; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

/** Where else the document says the same. */
function measureEchoes(into: Float64Array, sample: FieldValue): void {
  const { node, start, end, text } = sample.span;
  const { title, titleParts, headlineText, echoes, address, siteNames } = sample.facts;
  const key = start === end ? squeeze(text.slice(0, MAX.key)) : squeezedRange(sample, start, end, MAX.key);
  const titleAt = key.length > 1 ? title.indexOf(key.slice(0, 40)) : -1;
  const part = titleParts.indexOf(key);
  const ofKey = echoes.get(key);
  into[TRAIT.inTitle] = Number(titleAt >= 0);
  into[TRAIT.opensTitle] = Number(titleAt === 0);
  into[TRAIT.titleShare] = titleAt < 0 ? 0 : key.length / title.length;
  into[TRAIT.titlePart] = part < 0 ? 0 : 1 / (1 + part / 2);
  into[TRAIT.nodeInTitle] = Number(title.includes(squeezedRange(sample, node.start, node.end, MAX.opening)));
  into[TRAIT.inHeadline] =
    key.length > 1 && headlineText.includes(key) ? 0.2 + (0.8 * key.length) / headlineText.length : 0;
  into[TRAIT.inUrl] = key.length > 2 && address.includes(key.slice(0, 20)) ? 0.4 + key.length / 30 : 0;
  into[TRAIT.siteName] =
    key.length > 2 && siteNames.some((name) => name.includes(key) || key.includes(name))
      ? 1 - 0.5 * Number(!siteNames.includes(key))
      : 0;
  into[TRAIT.echoes] = scaled(ofKey?.shown ?? 0, 20);
  into[TRAIT.embeddedEchoes] = scaled(ofKey?.embedded ?? 0, 4);
  into[TRAIT.firstOfValue] = Number(!ofKey || ofKey.firstLeaf >= node.firstLeaf);
}

/** The start of a range, squeezed. The texts that lie wholly inside it have been squeezed already. */
function squeezedRange({ document, facts, span }: FieldValue, start: number, to: number, length: number): string {
  const { leaves, text } = document;
  const end = Math.min(to, start + length);
  if (start < span.node.start) return squeeze(text.slice(start, end));
  let squeezed = "";
  for (let at = span.node.firstLeaf; at < leaves.length && leaves[at]!.start < end; at++) {
    const leaf = leaves[at]!;
    if (leaf.start >= start && leaf.end <= end) squeezed += facts.squeezed[at];
    else if (leaf.end > start) squeezed += squeeze(text.slice(Math.max(start, leaf.start), Math.min(end, leaf.end)));
  }
  return squeezed;
}

function measurePlace(into: Float64Array, { document, facts, span, line }: FieldValue): void {
  const { node, text } = span;
  const { flags, index } = node;
  const { headline, lookalikes, linksBefore } = facts;
  const toHeadline = node.firstLeaf - headline.firstLeaf;
  let block = node;
  while (block.parent && leafCount(block) < leafCount(node) + 4) block = block.parent;
  into[TRAIT.labelLike] = matchAt(COLON_FOLLOWS, document.text, span.end) ? 1 : 0;
  into[TRAIT.afterNumber] = matchAt(NUMBER_PRECEDES, document.text, span.start) ? 1 : 0;
  into[TRAIT.opensWithHeading] = Number(
    !isLeaf(node) &&
      span.start === node.start &&
      text.includes("\n") &&
      (document.leaves[node.firstLeaf]!.flags & ~flags & Flag.heading) !== 0,
  );
  into[TRAIT.lineShare] = text.length / (line.end - line.start || 1);
  into[TRAIT.nodeShare] = text.length / (node.end - node.start || 1);
  into[TRAIT.leaves] = scaled(leafCount(node) - 1, 60);
  into[TRAIT.position] = span.start / (document.body.end || 1);
  into[TRAIT.toHeadline] = 0.5 + (Math.sign(toHeadline) * scaled(Math.abs(toHeadline), 1000)) / 2;
  into[TRAIT.treeDistance] = scaled(leafCount(commonAncestor(node, headline)) - 1, 2000);
  into[TRAIT.heading] = isInside(node, "h1") ? 1 : flags & Flag.heading ? 0.5 : 0;
  into[TRAIT.link] = flags & Flag.link ? 1 : 0;
  into[TRAIT.bold] = flags & Flag.bold ? 1 : 0;
  into[TRAIT.hidden] = flags & Flag.hidden ? 1 : 0;
  into[TRAIT.struck] = flags & Flag.struck ? 1 : 0;
  into[TRAIT.embedded] = flags & Flag.embedded ? 1 : 0;
  into[TRAIT.title] = flags & Flag.title ? 1 : 0;
  into[TRAIT.embedding] = embeddingOf(node);
  into[TRAIT.ownEntity] = ownershipOf(document)[index]!;
  into[TRAIT.keyDepth] = flags & Flag.embedded ? scaled(node.depth - 3, 12) : 0;
  const toProse = node.firstLeaf - facts.firstProse;
  into[TRAIT.toProse] = 0.5 + (Math.sign(toProse) * scaled(Math.abs(toProse), 1000)) / 2;
  const isStruck = (leaf: number) => (document.leaves[leaf]?.flags ?? 0) & ~flags & Flag.struck;
  into[TRAIT.besideStruck] =
    isStruck(node.firstLeaf - 1) || isStruck(node.endLeaf)
      ? 1
      : isStruck(node.firstLeaf - 2) || isStruck(node.endLeaf + 1)
        ? 0.5
        : 0;
  into[TRAIT.opensLine] = Number(span.start === line.start);
  into[TRAIT.closesLine] = Number((document.text[span.end] ?? "\n") === "\n");
  into[TRAIT.goesOn] = Number(
    !!matchAt(COMMA_FOLLOWS, document.text, span.end) || !!matchAt(COMMA_PRECEDES, document.text, span.start),
  );
  let outer = node;
  while (outer.parent && outer.end - outer.start <= text.length) outer = outer.parent;
  into[TRAIT.parentShare] = text.length / (outer.end - outer.start || 1);
  into[TRAIT.alternative] = flags & Flag.alternative ? 1 : 0;
  into[TRAIT.chrome] = flags & Flag.chrome ? 1 : 0;
  into[TRAIT.aside] = scaled(facts.asides[index]!, 4);
  into[TRAIT.card] = facts.repetitions[index]!;
  into[TRAIT.linkShare] = (linksBefore[block.endLeaf]! - linksBefore[block.firstLeaf]!) / (leafCount(block) || 1);
  into[TRAIT.lookalikes] = scaled(lookalikes.counts.get(lookalikes.keys[index]!) - 1, 100);
  into[TRAIT.lookalikeRank] = scaled(lookalikes.ranks[index]!, 50);
  into[TRAIT.labelled] = facts.around.label(node) ? 1 : 0;
}

function measureMention(into: Float64Array, { type, strength, key }: Mention): void {
  into[TRAIT.strength] = strength;
  const { hint, fitTrait, isQuantity } = annotatorOf(type);
  if (hint && fitTrait) into[TRAIT[fitTrait]] = strength;
  if (isQuantity) into[TRAIT.magnitude] = scaled(Number(/\d+/.exec(key)?.[0] ?? 0), 1e8);
}

/** The share of a text that mentions of one type cover, weighted by their strength. */
function coverage({ document, span }: FieldValue, type: MentionType): number {
  let covered = 0;
  for (const { mention, start, end } of mentionsIn(document, span.node, type))
    covered += mention!.strength * Math.max(0, Math.min(end, span.end) - Math.max(start, span.start));
  return covered / (span.text.length || 1);
}
