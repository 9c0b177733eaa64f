// A page as blocks of text, the units of which a long text is chosen.

import { Gap } from "../document/builder.ts";
import { tagNamed } from "../document/tags.ts";
import type { Span } from "../document/tree.ts";
import {
  commonAncestor,
  type Document,
  derived,
  Flag,
  type Node,
  nodeAround,
  type Range,
  spanOf,
  TEXT,
  textOf,
} from "../document/tree.ts";
import { add, groupBy, maxBy, sum } from "../util/collections.ts";
import { squeeze } from "../util/squeeze.ts";

/** A paragraph, heading, list item, cell or line. */
export interface Block extends Range {
  /** The element that makes it a line of its own. */
  node: Node;
  firstLeaf: number;
  /** How many of its characters are in links. */
  linked: number;
  /** How many of its characters count as running text. */
  prose: number;
}

/** Shorter lines are labels, menus and captions as often as not. */
const MIN_PROSE = 40;
/** The share of an element's prose that counts for each of the elements around its block. */
const CREDIT = [1, 1, 0.6, 0.35, 0.2];

export const blocksOf = derived((document: Document): Block[] => {
  const { text, leaves, body } = document;
  const blocks: Block[] = [];
  for (let firstLeaf = 0, at = 0, linked = 0; at < body.endLeaf; at++) {
    const { start } = leaves[firstLeaf]!;
    const { end, flags } = leaves[at]!;
    if (flags & Flag.link) linked += end - leaves[at]!.start;
    if (at + 1 < body.endLeaf && text[end] !== "\n") continue;
    let node = nodeAround(document, start, end);
    while (node.depth > body.depth && !isBlockElement(node)) node = node.parent!;
    const isProse = !(flags & (Flag.chrome | Flag.hidden)) && linked < (end - start) / 2;
    blocks.push({
      start,
      end,
      node,
      firstLeaf,
      linked,
      prose: isProse ? Math.max(0, end - start - linked - MIN_PROSE) : 0,
    });
    [firstLeaf, linked] = [at + 1, 0];
  }
  return blocks;
});

/** Says what a picture shows, or stands in for one. */
export function isCaption({ leaves }: Document, { node, firstLeaf, end }: Block): boolean {
  const first = leaves[firstLeaf]!;
  return (
    node.tag === "figcaption" || node.parent?.tag === "figcaption" || (first.parent!.tag === "img" && first.end === end)
  );
}

const isBlockElement = ({ tag }: Node) => tag !== TEXT && tagNamed(tag).gap === Gap.line;

/** By node, how much prose it holds; and the element that holds most of it most directly. */
export const proseOf = derived((document: Document): { amounts: Float64Array; container: Node } => {
  const amounts = new Float64Array(document.nodes.length);
  const credits = new Map<Node, number>();
  for (const { node, prose } of blocksOf(document)) {
    for (let around: Node | undefined = node, level = 0; around && prose; around = around.parent) {
      amounts[around.index]! += prose;
      if (level < CREDIT.length) add(credits, around, CREDIT[level]! * Math.min(prose, 4 * Math.sqrt(100 * prose)));
      // A wrapper with one child is no level.
      if (around.children.length > 1 || around === node) level++;
    }
  }
  return { amounts, container: maxBy(credits, ([, credit]) => credit)?.[0] ?? document.body };
});

/** A block is known by this much of its opening or its end. */
const TELLING_LENGTH = 24;

const squeezedBlocks = derived((document) => blocksOf(document).map((block) => squeeze(textOf(document, block))));

/** The blocks that a long label is made of. It may leave some out, and differ a little in the others. */
export function blocksOfLabel(document: Document, label: string): Block[] {
  const wanted = squeeze(label);
  const blocks = blocksOf(document);
  const found = squeezedBlocks(document).map((text) => {
    if (text.length < TELLING_LENGTH && text !== wanted) return { text, at: -1 };
    const tail = wanted.indexOf(text.slice(-TELLING_LENGTH));
    const head = wanted.indexOf(text.slice(0, TELLING_LENGTH));
    return { text, at: head >= 0 || tail < 0 ? head : Math.max(0, tail + TELLING_LENGTH - text.length) };
  });
  // A teaser or a pull quote says again what the text says. Of such copies, the one among the others counts.
  const matched = [...found.keys()].filter((index) => found[index]!.at >= 0);
  const supportOf = (index: number) =>
    sum(matched, (other) =>
      other !== index && other < index === found[other]!.at < found[index]!.at && found[other]!.at !== found[index]!.at
        ? 1 / Math.abs(other - index)
        : 0,
    );
  const kept = new Set(
    [...groupBy(matched, (index) => found[index]!.at).values()].map((copies) =>
      copies.length > 1 ? maxBy(copies, supportOf)! : copies[0]!,
    ),
  );
  // A short block counts where the label has it next to a block that does.
  for (const step of [1, -1]) {
    let edge: number | undefined;
    for (let index = step > 0 ? 0 : blocks.length - 1; found[index]; index += step) {
      const each = found[index]!;
      if (!kept.has(index) && edge !== undefined && each.text && each.text.length < TELLING_LENGTH) {
        const at = step > 0 ? edge : edge - each.text.length;
        if (at >= 0 && wanted.startsWith(each.text, at)) {
          each.at = at;
          kept.add(index);
        }
      }
      if (kept.has(index)) edge = step > 0 ? each.at + each.text.length : each.at;
    }
  }
  const chosen = blocks.filter((_, index) => kept.has(index));
  return sum(kept, (index) => found[index]!.text.length) >= wanted.length / 2 ? chosen : [];
}

/** The element around the blocks, which is what a rule can find again, with the blocks as its value. */
export function spanOfBlocks(document: Document, blocks: Block[]): Span {
  const around = commonAncestor(blocks[0]!.node, blocks.at(-1)!.node);
  // Where one page has one paragraph, the next has several.
  return { ...spanOf(document, around.tag === "p" ? around.parent! : around), blocks };
}
