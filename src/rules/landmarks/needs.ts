// The parts of the sample pages that a template's rules and their checks depend on.

import {
  commonAncestor,
  type Document,
  Flag,
  isLeaf,
  leafAt,
  leafCount,
  type Node,
  type Range,
} from "../../document/tree.ts";
import type { Column, Schema } from "../../schema/columns.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { own } from "../../util/collections.ts";
import { checkedText, copiesOf, homesOf, isCheckedByCopy, settlingText } from "../checks/extent.ts";
import { CUES } from "../cues.ts";
import { findWith } from "../match.ts";
import type { Template } from "../rule.ts";

/** A value that may be missing is looked for among this many texts around it. */
const GROUP = 4;
const WRAPPERS = 4;

/** What is needed of one sample. */
export interface Needs {
  nodes: Node[];
  /** The texts that a rule knows its place by. It may do without some. */
  words: Node[];
  /** Values, or their labels, of which another page may have more in other places. */
  marks: Node[];
}

/** What it takes to find and check the values, or to settle any doubt as well. Undefined if no sample shows where a rule applies. */
export function needsOf(schema: Schema, template: Template, samples: Document[], isWide: boolean): Needs[] | undefined {
  const needs = samples.map((): Needs => ({ nodes: [], words: [], marks: [] }));
  for (const { columns } of schema.properties) {
    const { shape } = columns[0]!;
    const all = columns.flatMap(({ key }) => own(template.columns, key)?.rules ?? []);
    // The cells of a row are looked for together.
    for (const rules of shape === "cell" && all.length ? [all] : all.map((rule) => [rule])) {
      const matches = samples.map((sample) => rules.flatMap((rule) => findWith(sample, [rule], shape !== "one")));
      const found = matches.map((some) => some.map(({ span }) => span.node));
      if (found.every(({ length }) => !length)) return undefined;
      const isAlwaysOne = shape === "one" && found.every(({ length }) => length);
      const holders = isAlwaysOne ? found.flat() : containers(found, rules.length, shape);
      for (const [at, sample] of samples.entries()) {
        const [{ nodes, words, marks }, [first]] = [needs[at]!, found[at]!];
        for (const rule of rules) {
          nodes.push(...homesOf(sample, rule), ...(isWide || isCheckedByCopy(rule) ? copiesOf(sample, rule) : []));
        }
        if (!first) continue;
        nodes.push(holders[at]!);
        marks.push(surroundingsOf(sample).label(first) ?? first);
        for (const { rule, span } of new Set([matches[at]![0]!, matches[at]!.at(-1)!])) {
          nodes.push(...textsIn(sample, checkedText(sample, { rule, span })));
          for (const { name } of rule.cues)
            if (name !== "heading") words.push(...textsIn(sample, CUES[name].wording?.(sample, span)));
          if (isWide) words.push(...textsIn(sample, settlingText(sample, span)));
        }
      }
    }
  }
  return needs;
}

function textsIn(sample: Document, range: Range | undefined): Node[] {
  return range ? sample.leaves.slice(leafAt(sample, range.start).firstLeaf, leafAt(sample, range.end - 1).endLeaf) : [];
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
