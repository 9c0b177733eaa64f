// The review step of "Automated Extractions for Machine Generated Mail": a template as a person reads it, with its
// constant text, its variable parts, and the column that each feeds.

import type { WordingPart } from "../../api/review.ts";
import { type Document, derived, Flag, leafCount, type Node, type Range, textOf } from "../../document/tree.ts";
import { isSpanColumn, type Property } from "../../schema/columns.ts";
import type { Result } from "../../schema/result.ts";
import { basicRuleOf } from "../../template/basic-rule.ts";
import { maxBy, own, sum } from "../../util/collections.ts";
import { placesOf } from "./marks.ts";

const MAX = { leaves: 600, rowLeaves: 12 };
const CUT: WordingPart[] = [{ text: "… (the rest of the mail is not shown)", varies: false, key: null }];

/** The first of a template's documents, line by line. `result` is what was read from it. */
export function wordingOf(documents: Document[], properties: Property[], result: Result): WordingPart[][] {
  const document = documents[0]!;
  const values = properties
    .filter(({ name, columns }) => isSpanColumn(columns[0]!) && own(result.record, name) !== null)
    .flatMap((property) => placesOf(document, property, own(result.evidence, property.name)));
  const leaves = leavesOf(document);
  const lines: WordingPart[][] = [];
  for (const [at, leaf] of leaves.slice(0, MAX.leaves).entries()) {
    const fed = values.filter(({ span }) => span.start < leaf.end && span.end > leaf.start);
    const parts = partsOf(
      document,
      leaf,
      gapsIn(document, leaf, documents.slice(1)),
      fed.map(({ key, span }) => ({ ...span, key })),
    );
    if (at > 0 && shareLine(document, leaves[at - 1]!, leaf)) lines.at(-1)!.push(...parts);
    else lines.push(parts);
  }
  return leaves.length > MAX.leaves ? [...lines, CUT] : lines;
}

/** The subject, and then the body. */
const leavesOf = ({ leaves, body }: Document) => [
  ...leaves.filter(({ flags }) => flags & Flag.title),
  ...leaves.slice(0, body.endLeaf),
];

const wordsIn = derived(
  (document) =>
    new Map(
      leavesOf(document)
        .slice(0, MAX.leaves)
        .map((leaf) => [leaf, new Set(textOf(document, leaf).match(/\p{L}+|\p{N}+|\S/gu))]),
    ),
);

/**
 * The ranges that a text's basic rule leaves open. It is compared with the text most like it in each other mail, since
 * mails with more or fewer legs do not line up by position.
 */
function gapsIn(document: Document, leaf: Node, others: Document[]): Range[] {
  const words = wordsIn(document).get(leaf)!;
  const likeness = (their: Set<string>) => sum(words, (word) => Number(their.has(word))) / (words.size + their.size);
  const alike = others.flatMap((other) => {
    const onPath = [...wordsIn(other)].filter(([node]) => node.path === leaf.path);
    const [node, their] = maxBy(onPath, ([, their]) => likeness(their)) ?? [];
    return node && likeness(their!) > 0 ? [{ document: other, node }] : [];
  });
  if (alike.length < others.length / 2) return [leaf];
  const isConstant =
    alike.length > 0 && alike.every((each) => textOf(each.document, each.node) === textOf(document, leaf));
  return isConstant ? [] : basicRuleOf([{ document, node: leaf }, ...alike]).gaps.map(({ ranges }) => ranges[0]!);
}

function partsOf({ text }: Document, leaf: Node, gaps: Range[], fed: (Range & { key: string })[]): WordingPart[] {
  const edges = [leaf, ...gaps, ...fed]
    .flatMap(({ start, end }) => [start, end])
    .filter((at) => at >= leaf.start && at <= leaf.end);
  const sorted = [...new Set(edges)].sort((a, b) => a - b);
  const parts: WordingPart[] = [];
  for (const [at, start] of sorted.slice(0, -1).entries()) {
    const holds = (range: Range) => range.start <= start && start < range.end;
    const key = fed.find(holds)?.key ?? null;
    const piece = text.slice(start, sorted[at + 1]);
    if (key !== null && parts.at(-1)?.key === key && !fed.some((range) => range.start === start))
      parts.at(-1)!.text += piece;
    else parts.push({ text: piece, varies: key !== null || gaps.some(holds), key });
  }
  return parts.map((part) => ({ ...part, text: part.text.trim() })).filter((part) => part.text);
}

/** The cells of a short table row are read as one line. */
function shareLine({ text }: Document, previous: Node, leaf: Node): boolean {
  if (previous.flags & Flag.title) return false;
  let row = leaf.parent;
  while (row && row.tag !== "tr") row = row.parent;
  const isInRow =
    row !== undefined && row.children.length > 1 && leafCount(row) <= MAX.rowLeaves && row.start <= previous.start;
  return isInRow || !text.slice(previous.end, leaf.start).includes("\n");
}
