// The review step of "Automated Extractions for Machine Generated Mail": a template as a person reads it, with its
// constant text, its variable parts, and the column that each feeds.

import type { WordingPart } from "../../api/review.ts";
import { type Document, Flag, isLeaf, leafCount, type Node, type Range } from "../../document/tree.ts";
import { isSpanColumn, type Property } from "../../schema/columns.ts";
import type { Result } from "../../schema/result.ts";
import { alignDocuments, slotsOf } from "../../template/align.ts";
import { basicRuleOf } from "../../template/basic-rule.ts";
import { own } from "../../util/collections.ts";
import { placesOf } from "./marks.ts";

const MAX = { leaves: 600, rowLeaves: 12 };
const CUT: WordingPart[] = [{ text: "… (the rest of the mail is not shown)", varies: false, key: null }];

/** The first of a template's documents, line by line. `result` is what was read from it. */
export function wordingOf(documents: Document[], properties: Property[], result: Result): WordingPart[][] {
  const document = documents[0]!;
  const gaps = gapsOf(documents);
  const values = properties
    .filter(({ name, columns }) => isSpanColumn(columns[0]!) && own(result.record, name) !== null)
    .flatMap((property) => placesOf(document, property, own(result.evidence, property.name)));
  const leaves = [
    ...document.leaves.filter(({ flags }) => flags & Flag.title),
    ...document.leaves.slice(0, document.body.endLeaf),
  ];
  const lines: WordingPart[][] = [];
  for (const [at, leaf] of leaves.slice(0, MAX.leaves).entries()) {
    const fed = values.filter(({ span }) => span.start < leaf.end && span.end > leaf.start);
    const parts = partsOf(
      document,
      leaf,
      gaps.get(leaf) ?? [leaf],
      fed.map(({ key, span }) => ({ ...span, key })),
    );
    if (at > 0 && shareLine(document, leaves[at - 1]!, leaf)) lines.at(-1)!.push(...parts);
    else lines.push(parts);
  }
  return leaves.length > MAX.leaves ? [...lines, CUT] : lines;
}

/** For each text of the first document, the ranges that its basic rule leaves open. */
function gapsOf(documents: Document[]): Map<Node, Range[]> {
  const gaps = new Map<Node, Range[]>();
  for (const { nodes } of slotsOf(alignDocuments(documents))) {
    if (!nodes[0] || !isLeaf(nodes[0])) continue;
    const samples = documents.flatMap((document, at) => (nodes[at] ? [{ document, node: nodes[at] }] : []));
    const texts = new Set(samples.map(({ document, node }) => document.text.slice(node.start, node.end)));
    const isConstant = samples.length > 1 && texts.size === 1;
    gaps.set(nodes[0], isConstant ? [] : basicRuleOf(samples).gaps.map(({ ranges }) => ranges[0]!));
  }
  return gaps;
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
