// A rule finds the element around a long text. This says which of the blocks inside it belong to the text.

import { type Document, Flag, type Node, type Span, textOf } from "../document/tree.ts";
import { type Block, blocksOf, isCaption } from "../template/blocks.ts";
import { add } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { squeeze } from "../util/squeeze.ts";
import type { Clutter } from "./rule.ts";

const MAX = { kinds: 200, wording: 80 };
const ASIDE = Flag.chrome | Flag.hidden | Flag.alternative;
const TEXT_TAGS = /^(?:p|h[1-6]|[uod]l|li|d[td]|blockquote|pre|table|t(?:head|body|foot|[rdh]))$/;
const CLUTTER_NAMES = /\b(?:ads?|advert\w*|promo|sponsor\w*|share|sharing|social|related|newsletter|caption|credit)\b/;

const blocksIn = (document: Document, { start, end }: Span) =>
  blocksOf(document).filter((block) => block.start >= start && block.end <= end);

/** The elements from a block up to the one that holds the text, which is left out. */
function stepsTo(container: Node, { node }: Block): Node[] {
  const steps: Node[] = [];
  for (let step = node; step.depth > container.depth; step = step.parent!) steps.push(step);
  return steps;
}

const isLinks = ({ start, end, linked }: Block) => linked > 0.7 * (end - start);

function kindOf(container: Node, block: Block): number {
  const steps = stepsTo(container, block).map(({ tag, classes }) => `${tag}.${classes.replace(/\d+/g, "")}`);
  return hashText(`${steps.join(" ")} ${isLinks(block)}`);
}

const wordingOf = (document: Document, block: Block) =>
  block.end - block.start > MAX.wording ? undefined : hashText(squeeze(textOf(document, block)));

/** For a kind of block that no sample had. */
function looksLikeClutter(document: Document, container: Node, block: Block): boolean {
  const steps = stepsTo(container, block);
  const isAside = document.leaves[block.firstLeaf]!.flags & ~container.flags & ASIDE;
  const isNamed = steps.some(({ classes }) => CLUTTER_NAMES.test(classes.toLowerCase().replaceAll("_", " ")));
  return (
    !!isAside ||
    isCaption(document, block) ||
    isNamed ||
    (isLinks(block) && !steps.every(({ tag }) => TEXT_TAGS.test(tag)))
  );
}

/** `found` is the element that the rule gave on a sample, and `wanted` the blocks of the sample's value. */
export function learnClutter(samples: { document: Document; found: Span; wanted: Span["blocks"] & {} }[]): Clutter {
  const votes = new Map<number, number>();
  const left: { kind: number; wording: number | undefined }[] = [];
  for (const { document, found, wanted } of samples) {
    const starts = new Set(wanted.map(({ start }) => start));
    for (const block of blocksIn(document, found)) {
      const kind = kindOf(found.node, block);
      add(votes, kind, (starts.has(block.start) ? 1 : -1) * (block.end - block.start));
      if (!starts.has(block.start)) left.push({ kind, wording: wordingOf(document, block) });
    }
  }
  const kinds = (isKept: boolean) =>
    [...votes].flatMap(([kind, vote]) => (vote >= 0 === isKept ? kind : [])).slice(0, MAX.kinds);
  const wordings = left.flatMap(({ kind, wording }) => (votes.get(kind)! >= 0 ? (wording ?? []) : []));
  return { kept: kinds(true), dropped: kinds(false), wordings: [...new Set(wordings)].slice(0, MAX.kinds) };
}

/** Undefined if nothing but clutter is left. */
export function withoutClutter(document: Document, span: Span, { kept, dropped, wordings }: Clutter): Span | undefined {
  const all = blocksIn(document, span);
  // Embedded data, and a part of one line, have no blocks to choose from.
  if (all[0]?.start !== span.start || all.at(-1)!.end !== span.end) return span;
  const blocks = all.filter((block) => {
    const kind = kindOf(span.node, block);
    if (dropped.includes(kind) || wordings.includes(wordingOf(document, block)!)) return false;
    return kept.includes(kind) || !looksLikeClutter(document, span.node, block);
  });
  return blocks.length ? { ...span, blocks } : undefined;
}
