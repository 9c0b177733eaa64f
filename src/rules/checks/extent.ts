// What the checks read of a page, so that an excerpt can hold it.

import { CUT, type Document, leafAt, type Node, type Span, textOf } from "../../document/tree.ts";
import type { Rule } from "../rule.ts";
import { copiesAt } from "./copies.ts";
import { hasRoles, reachOf } from "./roles.ts";

type Answer = { rule: Rule; span: Span };

/** The first and last of the texts beside a value that the checks read. */
export function checkedTexts(document: Document, { rule, span }: Answer): Node[] {
  if (!rule.baseline?.rivals || !hasRoles(rule.baseline.type!)) return [];
  const { start, end } = reachOf(document, span);
  return [leafAt(document, start), leafAt(document, end - 1)];
}

/** One copy that agrees is all that the checks ask for. */
export function copyOf(document: Document, { baseline }: Rule): Node | undefined {
  return baseline?.type && hasRoles(baseline.type)
    ? baseline.copies.flatMap((path) => copiesAt(document, path, baseline.type))[0]?.node
    : undefined;
}

/** Whether an excerpt holds all that the checks would look at in the whole page. */
export function isAllSeen(document: Document, { rule, span }: Answer): boolean {
  const { baseline } = rule;
  if (!baseline?.type || !baseline.rivals || !hasRoles(baseline.type)) return true;
  if (baseline.copies.length && !copyOf(document, rule)) return false;
  return !textOf(document, reachOf(document, span)).includes(CUT);
}
