// What the checks read of a page, so that an excerpt can hold it.

import { CUT, type Document, Flag, type Node, type Range, type Span, textOf } from "../../document/tree.ts";
import { maxBy } from "../../util/collections.ts";
import type { Rule } from "../rule.ts";
import { homeAt } from "./baseline.ts";
import { copiesAt } from "./copies.ts";
import { hasRoles, mentionsWithin, reachOf } from "./roles.ts";
import { typeOf } from "./setting.ts";

type Answer = { rule: Rule; span: Span };

const isCheckedBeside = ({ baseline }: Rule) => Boolean(baseline?.rivals) && hasRoles(baseline!.type ?? "");
export const isCheckedByCopy = (rule: Rule) => isCheckedBeside(rule) && rule.baseline!.copies.length > 0;

/** The text beside a value that the checks read. */
export function checkedText(document: Document, { rule, span }: Answer): Range | undefined {
  return isCheckedBeside(rule) ? reachOf(document, span) : undefined;
}

/** The text that settles a doubt. The amounts or dates beside a value are judged by what stands beside them in turn. */
export function settlingText(document: Document, span: Span): Range {
  const [type, { node }, { leaves, body }] = [typeOf(document, span), span, document];
  if (node.flags & (Flag.embedded | Flag.title)) return node;
  const read: Range[] = leaves.slice(Math.max(0, node.firstLeaf - 1), Math.min(node.endLeaf + 1, body.endLeaf));
  if (type && hasRoles(type)) {
    const beside = mentionsWithin(document, reachOf(document, span), type);
    read.push(...[span, ...beside].map((each) => reachOf(document, each)));
  }
  return { start: maxBy(read, ({ start }) => -start)?.start ?? 0, end: maxBy(read, ({ end }) => end)?.end ?? 0 };
}

export function copiesOf(document: Document, { baseline }: Rule): Node[] {
  return baseline?.copies.flatMap((path) => copiesAt(document, path, baseline.type).map(({ node }) => node)) ?? [];
}

export function homesOf(document: Document, { baseline }: Rule): Node[] {
  return baseline?.homes.flatMap((home) => homeAt(document, home) ?? []) ?? [];
}

export const touchesCut = (document: Document, range: Range | undefined) =>
  range !== undefined && textOf(document, range).includes(CUT);

/** Whether an excerpt holds all that the checks would look at in the whole page. */
export function isAllSeen(document: Document, answer: Answer): boolean {
  if (isCheckedByCopy(answer.rule) && !copiesOf(document, answer.rule).length) return false;
  return !touchesCut(document, checkedText(document, answer));
}
