// The parts of the sample pages that a template's rules depend on.

import { isNextPush } from "../../document/scripts.ts";
import {
  commonAncestor,
  type Document,
  elementOf,
  Flag,
  isLeaf,
  leafAt,
  leafCount,
  type Node,
  type Range,
  type Span,
} from "../../document/tree.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { own } from "../../util/collections.ts";
import { checkedTexts, copyOf } from "../checks/extent.ts";
import { CUES } from "../cues.ts";
import { findWith } from "../match.ts";
import type { Rule, Template } from "../rule.ts";

export interface Region {
  /** For each sample that has it, from the first tag that is needed to where the next may be left out. */
  ranges: (Range | undefined)[];
  /** The rules that must find the same in it as in the whole page. */
  rules: { column: Column; columns: Template["columns"] }[];
  /** For each list, table or value that may be missing, the elements that mark it in one sample, innermost first. */
  groups: { markup: string; offsets: number[] }[];
}

/** A value that may be missing is looked for among this many texts around it. */
const GROUP = 4;
const WRAPPERS = 4;
const NEAR = 600;

/** One region for each rule, or for all the cells of a row. Undefined if no sample shows where a rule applies. */
export function regionsOf(schema: Schema, template: Template, samples: Document[]): Region[] | undefined {
  const regions: Region[] = [];
  for (const property of schema.properties) {
    const singly = property.columns.flatMap((column) => {
      const stored = own(template.columns, column.key);
      return (stored?.rules ?? []).map((rule) => ({
        column,
        rule,
        columns: { [column.key]: { ...stored!, rules: [withoutCopies(rule)] } },
      }));
    });
    const { shape } = property.columns[0]!;
    for (const rules of shape === "cell" && singly.length ? [singly] : singly.map((one) => [one])) {
      const matches = samples.map((sample) => rules.flatMap(({ rule }) => findWith(sample, [rule], shape !== "one")));
      const found = matches.map((all) => all.map(({ span }) => span.node));
      if (found.every(({ length }) => !length)) return undefined;
      const isAlwaysOne = shape === "one" && found.every(({ length }) => length);
      const nodes = isAlwaysOne ? found.flat() : containers(found, rules.length, shape);
      const ranges = nodes.map(
        (node, at) => node && withNeighbours(samples[at]!, rangeOf(samples[at]!, node), matches[at]!),
      );
      const at = found.findIndex(({ length }) => length);
      regions.push({ rules, ranges, groups: isAlwaysOne ? [] : [groupOf(samples[at]!, found[at]![0]!, nodes[at]!)] });
      const copies = samples.map((sample) => copyOf(sample, rules[0]!.rule));
      if (copies.some(Boolean))
        regions.push({ rules: [], groups: [], ranges: copies.map((copy, at) => copy && rangeOf(samples[at]!, copy)) });
    }
  }
  return regions;
}

/** A copy has a region of its own. */
const withoutCopies = (rule: Rule): Rule => ({ ...rule, baseline: rule.baseline && { ...rule.baseline, copies: [] } });

/** Takes in the texts that the checks look at, and those that the rule knows its place by if they are near. */
function withNeighbours(sample: Document, { start, end }: Range, matches: { rule: Rule; span: Span }[]): Range {
  const near = [matches[0]!, matches.at(-1)!]
    .flatMap(({ rule, span }) =>
      rule.cues.flatMap(({ name }) => (name !== "heading" && CUES[name].wording?.(sample, span)) || []),
    )
    .map((words) => rangeOf(sample, leafAt(sample, words.start)))
    .filter((range) => range.start > start - NEAR && range.end < end + NEAR)
    .concat(checkedTexts(sample, matches[0]!).map((leaf) => rangeOf(sample, leaf)));
  return {
    start: Math.min(start, ...near.map((range) => range.start)),
    end: Math.max(end, ...near.map((range) => range.end)),
  };
}

function groupOf(sample: Document, node: Node, container: Node): Region["groups"][number] {
  const label = surroundingsOf(sample).label(node);
  const offsets = label && label.index > container.index ? [elementOf(label).offset] : [];
  for (let around = elementOf(node); around.depth > 1; around = around.parent!) offsets.push(around.offset);
  return { markup: sample.markup!, offsets };
}

/** In each sample, the element that would also hold one value more. */
function containers(found: Node[][], columns: number, shape: Column["shape"]): (Node | undefined)[] {
  const holders = found.map((nodes) => {
    if (!nodes.length) return undefined;
    const shared = nodes.reduce(commonAncestor);
    const wanted = leafCount(shared) + (shape === "one" ? GROUP : nodes.length > columns ? 0 : 1);
    // A lone item that is wrapped many times over already has its list around it.
    const isWrapper = (node: Node) => shape === "list" && shared.depth - node.depth >= WRAPPERS;
    return climb(shared, (node) => !isLeaf(node) && (leafCount(node) >= wanted || isWrapper(node)));
  });
  const depth = Math.min(...holders.map((holder) => holder?.depth ?? Infinity));
  return holders.map((holder) => holder && climb(holder, (node) => node.depth <= depth));
}

/** Stops below the head, where each piece of embedded data is a tag of its own. */
function climb(from: Node, isEnough: (node: Node) => boolean): Node {
  let node = from;
  while (!isEnough(node) && node.depth > (node.flags & (Flag.embedded | Flag.title) ? 2 : 1)) node = node.parent!;
  return node;
}

function rangeOf({ nodes, markup, body }: Document, node: Node): Range {
  if (node.flags & (Flag.embedded | Flag.title)) {
    const { offset, tag } = climb(node, () => false);
    // Next.js spreads its data over many scripts.
    if (isNextPush(markup!.slice(markup!.indexOf(">", offset) + 1))) return { start: 0, end: markup!.length };
    const closing = ["meta", "link", "attribute"].includes(tag) ? /</g : /<\/(?:script|title)/gi;
    closing.lastIndex = offset + 1;
    return { start: offset, end: closing.exec(markup!)?.index ?? markup!.length };
  }
  if (node.depth <= body.depth) return { start: 0, end: markup!.length };
  let last = node;
  while (last.children.length) last = last.children.at(-1)!;
  // A text starts after the element that comes before it.
  const previous = nodes.findLast((each) => each.index <= node.index && !isLeaf(each))!;
  const isOver = (next: Node | undefined) => !next || next.depth <= body.depth;
  const next = nodes[last.index + 1];
  return { start: previous.offset, end: isLeaf(node) || isOver(next) ? last.offset : next!.offset };
}
