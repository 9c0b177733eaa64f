// What can be measured of a block, to tell whether it belongs to a long text.

import type { Document, Node, Range } from "../../document/tree.ts";
import { commonAncestor, derived, Flag, leafCount, textOf } from "../../document/tree.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import type { Block } from "../../template/blocks.ts";
import { blocksOf, isCaption, proseOf } from "../../template/blocks.ts";
import { add, firstPast } from "../../util/collections.ts";
import type { Bag } from "../features/bag.ts";
import { bagOf, idOf, saltedIds } from "../features/bag.ts";
import { factsOf } from "../features/page-facts.ts";
import { scaled } from "../features/traits.ts";
import { addStems } from "../features/words.ts";
import { sigmoid } from "../learning/softmax.ts";
import type { Feature } from "../learning/trees.ts";
import { LEVELS, levelOf } from "../learning/trees.ts";
import { weightsIn, weighWords } from "../learning/word-weights.ts";
import { conceptOf, meaningsOf } from "../meaning/meaning.ts";
import { BLOCK_START } from "../tuning.ts";

/** A block with all that its features look up. */
interface Subject {
  block: Block;
  at: number;
  text: string;
  flags: number;
  page: Page;
}

type Measure = [name: string, direction: Feature["direction"], measure: (subject: Subject) => number | boolean];
type Page = ReturnType<typeof pageOf>;

const END_MARK = /[.!?。！？…:]["”’»)]?$/;
const lengthOf = (block: Block | undefined) => (block ? scaled(block.end - block.start, 1500) : 0);
const linkShareOf = (block: Block | undefined) => (block ? block.linked / (block.end - block.start) : 1);
const signedLog = (count: number, top: number) => 0.5 + (Math.sign(count) * scaled(Math.abs(count), top)) / 2;
const isIn = (block: Block | undefined, { start, end }: Range) => !!block && block.start >= start && block.end <= end;

/** Elements that say what their blocks are, by a bit each. */
const SETTINGS = [
  ["li", "dl"],
  ["table"],
  ["pre", "code"],
  ["blockquote"],
  ["figure", "figcaption"],
  ["article"],
  ["main"],
  ["header"],
  ["form"],
];
const SETTING_BITS = new Map(SETTINGS.flatMap((tags, at) => tags.map((tag) => [tag, 1 << at])));

function settingsOf({ nodes }: Document): Uint16Array {
  const settings = new Uint16Array(nodes.length);
  for (const { index, parent, tag, children } of nodes)
    if (children.length) settings[index] = (parent ? settings[parent.index]! : 0) | (SETTING_BITS.get(tag) ?? 0);
  return settings;
}

/** The element around a block's, `levels` up, not counting wrappers. */
function outer({ node }: Block, levels: number): Node {
  let [each, left] = [node, levels];
  while (each.parent && left > 0) {
    if (each.parent.children.length > 1) left--;
    each = each.parent;
  }
  return each;
}

const pageOf = derived((document: Document) => {
  const [blocks, facts] = [blocksOf(document), factsOf(document)];
  const { amounts, container } = proseOf(document);
  const proseByKind = new Map<number, number>();
  const proseBefore = [0];
  for (const { node, prose } of blocks) {
    add(proseByKind, facts.lookalikes.keys[node.index]!, prose);
    proseBefore.push(proseBefore.at(-1)! + prose);
  }
  const headline = firstPast(blocks, ({ end }) => end > facts.headline.start);
  const isProse = (block: Block) => block.prose > 0 && isIn(block, container);
  const [first, last] = [blocks.findIndex(isProse), blocks.findLastIndex(isProse)];
  const embedded = document.text.slice(document.body.end, document.body.end + 60_000);
  return {
    blocks,
    facts,
    amounts,
    container,
    proseByKind,
    proseBefore,
    total: proseBefore.at(-1)! + 1,
    headline,
    first,
    last,
    embedded,
    settings: settingsOf(document),
  };
});

const MEASURES: Measure[] = [
  ["length", 0, ({ block }) => lengthOf(block)],
  ["link share", -1, ({ block }) => linkShareOf(block)],
  ["end mark", 0, ({ text }) => END_MARK.test(text)],
  ["commas", 0, ({ text }) => scaled(text.match(/[,，、]/g)?.length ?? 0, 12)],
  ["digits", 0, ({ text }) => (text.match(/\d/g)?.length ?? 0) / text.length],
  ["signs", 0, ({ text }) => /[|©@•»]/.test(text)],
  ["paragraph", 0, ({ block }) => block.node.tag === "p"],
  ...SETTINGS.map(
    ([tag], at): Measure => [`in ${tag}`, 0, ({ block, page }) => (page.settings[block.node.index]! >> at) & 1],
  ),
  ["heading", 0, ({ flags }) => !!(flags & Flag.heading)],
  ["bold", 0, ({ flags }) => !!(flags & Flag.bold)],
  ["hidden", -1, ({ flags }) => !!(flags & Flag.hidden)],
  ["alternative", 0, ({ flags }) => !!(flags & Flag.alternative)],
  ["chrome", -1, ({ flags }) => !!(flags & Flag.chrome)],
  ["named", 0, ({ block }) => block.node.classes !== ""],
  ["aside", -1, ({ block, page }) => scaled(page.facts.asides[block.node.index]!, 4)],
  ["card", 0, ({ block, page }) => page.facts.repetitions[block.node.index]! / 2],
  [
    "echoes",
    0,
    ({ block, page }) => scaled(page.facts.echoes.get(page.facts.squeezed[block.firstLeaf]!)?.shown ?? 0, 10),
  ],
  ["in embedded data", 0, ({ text, block, page }) => block.prose > 0 && page.embedded.includes(text.slice(0, 50))],
  ["position", 0, ({ at, page }) => at / page.blocks.length],
  ["to the headline", 0, ({ at, page }) => signedLog(at - page.headline, 300)],
  ["to the first prose", 0, ({ at, page }) => signedLog(at - page.first, 300)],
  ["to the last prose", 0, ({ at, page }) => signedLog(at - page.last, 300)],
  ["prose before", 0, ({ at, page }) => page.proseBefore[at]! / page.total],
  [
    "prose since the headline",
    0,
    ({ at, page }) => signedLog(page.proseBefore[at]! - page.proseBefore[page.headline]!, 40_000),
  ],
  ["the page's prose", 0, ({ page }) => scaled(page.total / 100, 600)],
  ["in the container", 1, ({ block, page }) => isIn(block, page.container)],
  [
    "levels into the container",
    0,
    ({ block, page }) => scaled(block.node.depth - commonAncestor(block.node, page.container).depth, 12),
  ],
  [
    "levels out of the container",
    -1,
    ({ block, page }) => scaled(page.container.depth - commonAncestor(block.node, page.container).depth, 12),
  ],
  [
    "levels from the headline",
    0,
    ({ block, page }) => scaled(leafCount(commonAncestor(block.node, page.facts.headline)), 3000),
  ],
  ["the container's prose", 0, ({ page }) => page.amounts[page.container.index]! / page.total],
  [
    "its kind's prose",
    1,
    ({ block, page }) => Math.sqrt(page.proseByKind.get(page.facts.lookalikes.keys[block.node.index]!)! / page.total),
  ],
  ...[1, 2, 3].flatMap((levels): Measure[] => [
    [`prose ${levels} out`, 1, ({ block, page }) => Math.sqrt(page.amounts[outer(block, levels).index]! / page.total)],
    [
      `density ${levels} out`,
      0,
      ({ block, page }) =>
        page.amounts[outer(block, levels).index]! / (outer(block, levels).end - outer(block, levels).start),
    ],
  ]),
  ...[-2, -1, 1, 2].flatMap((step): Measure[] => [
    [`length at ${step}`, 0, ({ at, page }) => lengthOf(page.blocks[at + step])],
    [`link share at ${step}`, 0, ({ at, page }) => linkShareOf(page.blocks[at + step])],
    [`sibling at ${step}`, 0, ({ at, block, page }) => page.blocks[at + step]?.node.parent === block.node.parent],
  ]),
];

const MEASURE_FUNCTIONS = MEASURES.map(([, , measure]) => measure);

/** The last three depend on the column. */
export const BLOCK_FEATURES: Feature[] = [
  ...MEASURES.map(([name, direction]) => ({ name, direction })),
  { name: "the column's name around it", direction: 1 },
  { name: "the column is the page's main text", direction: 0 },
  { name: "its words", direction: 1 },
];
export const BLOCK_WIDTH = BLOCK_FEATURES.length;

/** A document's blocks, or some of them, as the block model sees them: hashes and numbers, no text. */
export interface BlockDescriptions {
  rows: Uint8Array;
  words: number[][];
}

/** Outside the element with most prose, a block needs prose within so many blocks of it. */
const REACH = 8;

/** The positions of the blocks that are worth describing. Most of a page's are menu entries, far from its prose. */
export function candidateBlocks(document: Document): number[] {
  const { blocks, container, proseBefore } = pageOf(document);
  const isApart = (block: Block) =>
    linkShareOf(block) > 0.5 || document.leaves[block.firstLeaf]!.flags & (Flag.chrome | Flag.alternative);
  const isNearProse = (at: number) =>
    proseBefore[Math.min(blocks.length, at + REACH + 1)]! > proseBefore[Math.max(0, at - REACH)]!;
  return [...blocks.keys()].filter((at) => {
    const block = blocks[at]!;
    return !isCaption(document, block) && (isIn(block, container) || (isNearProse(at) && !isApart(block)));
  });
}

const OPENING_LENGTH = 40;

/** All but the feature that the word weights give. */
export function describeBlocks(
  schema: Schema,
  column: Column,
  document: Document,
  chosen: number[],
): BlockDescriptions {
  const page = pageOf(document);
  const { markup, wording } = page.facts;
  const { names } = meaningsOf(schema)(column);
  const strongestName = (bag: Bag) => bag.reduce((best, word) => Math.max(best, names.get(idOf(word))), 0);
  const isMainText = Number(conceptOf(column) !== "description");
  const rows = new Uint8Array(chosen.length * BLOCK_WIDTH);
  const words = chosen.map((at, row) => {
    const block = page.blocks[at]!;
    const leaf = document.leaves[block.firstLeaf]!;
    const subject = { block, at, page, flags: leaf.flags, text: textOf(document, block).slice(0, 2000) };
    let cell = row * BLOCK_WIDTH;
    for (const measure of MEASURE_FUNCTIONS) rows[cell++] = levelOf(Math.min(1, +measure(subject)));
    const naming = [markup.classWords(block.node), markup.outerWords(block.node), markup.headingWords(leaf)];
    rows[cell++] = levelOf(Math.max(...naming.map(strongestName)));
    rows[cell] = levelOf(isMainText);
    const opening = bagOf(
      [wording.slice(block.start, Math.min(block.end, block.start + OPENING_LENGTH))],
      (into, text) => addStems(into, text),
    );
    return saltedIds([...naming, markup.tags(block.node), opening]);
  });
  return { rows, words };
}

const [IN_CONTAINER, LINK_SHARE, ASIDE, CHROME, HIDDEN] = [
  "in the container",
  "link share",
  "aside",
  "chrome",
  "hidden",
].map((name) => BLOCK_FEATURES.findIndex((feature) => feature.name === name));

/** Completes the rows by the word weights, and gives each block's logit before any tree has spoken. */
export function startOf({ rows, words }: BlockDescriptions, weights: Bag): Float64Array {
  return weighWords(weightsIn(weights), words).map((logit, row) => {
    const level = (feature: number | undefined) => rows[row * BLOCK_WIDTH + feature!]! / (LEVELS - 1);
    rows[(row + 1) * BLOCK_WIDTH - 1] = levelOf(weights.length ? sigmoid(logit / 3) : 0.5);
    const { inside, outside, clutter } = BLOCK_START;
    return (
      (level(IN_CONTAINER) ? inside : outside) +
      clutter * Math.max(level(LINK_SHARE), level(CHROME), level(HIDDEN), level(ASIDE))
    );
  });
}
