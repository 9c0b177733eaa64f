// What a result says about how its values were found.

import { type Document, Flag, type Node, nodesByPath, type Span, textOf } from "../document/tree.ts";
import { type Findings, type Found, isGiven } from "../rules/apply.ts";
import { CHECKS } from "../rules/checks/checks.ts";
import { isSameValue } from "../rules/locate.ts";
import type { Result, Warning } from "../schema/result.ts";
import { hashWords, surroundingsOf } from "../template/surroundings.ts";
import { tally } from "../util/collections.ts";

const QUOTED = 60;
const quoted = ({ text }: Span) => JSON.stringify(text.length > QUOTED ? `${text.slice(0, QUOTED)}…` : text);

export function warningsOf(document: Document, findings: Findings): Warning[] {
  const cells = [...findings.rows.values()].flat().flatMap((row) => [...row]);
  const values = [...findings.values].flatMap(([key, all]) => all.map((found) => [key, found] as const));
  // One warning for a column is enough, however many rows it has.
  const overruled = new Map([...values, ...cells].filter(([, found]) => isOverruled(found)).reverse());
  const warnings = [...overruled].reverse().map(([key, found]) => ({
    code: found.review!.answer ? "rule_overruled" : "rule_missed",
    column: key,
    message: describe(key, found),
  }));
  if (!findings.holdsSeveral && !holdsSeveral(document, findings)) return warnings;
  return [
    ...warnings,
    { code: "several_records", message: "The document holds several records, and only one was read." },
  ];
}

function isOverruled(found: Found): boolean {
  const { review, span } = found;
  return review !== undefined && !(isGiven(found) && review.answer && isSameValue(review.answer, span));
}

function describe(key: string, found: Found): string {
  const { answer, doubts } = found.review!;
  const cause = answer
    ? `found ${quoted(answer)}, which ${doubts.map((name) => CHECKS[name].says).join(" and ")}`
    : "found nothing";
  return `The rule for "${key}" ${cause}. ${isGiven(found) ? `${quoted(found.span)} was taken` : "No value was taken"}.`;
}

/** The other texts with a value's place in the tree, its kind and the words before it. */
function twinsOf(document: Document, { node, start }: Span): Node[] {
  const like = nodesByPath(document).get(node.path)!;
  if (like.length < 2 || node.flags & (Flag.embedded | Flag.title)) return [];
  const around = surroundingsOf(document);
  const labelOf = (each: Node) => around.phrase(around.label(each));
  const lead = document.text.slice(node.start, start);
  if (!(labelOf(node) || hashWords(lead) || around.kind(node) || node.parent!.tag === "h1")) return [];
  return like.filter(
    (other) =>
      other.flags === node.flags &&
      (other.parent !== node.parent || lead !== "") &&
      around.kind(other) === around.kind(node) &&
      labelOf(other) === labelOf(node) &&
      document.text.startsWith(lead, other.start) &&
      textOf(document, other) !== textOf(document, node),
  );
}

/** Most of the record's values have equally many twins, and are not each other's. */
function holdsSeveral(document: Document, { values }: Findings): boolean {
  const spans = [...values.values()].flatMap((all) => (all.length === 1 ? [all[0]!.span] : []));
  // A second record on a page would have a heading of its own.
  const isSoleHeading = (span: Span) => span.node.flags & Flag.heading && !twinsOf(document, span).length;
  if (document.kind === "page" && spans.some(isSoleHeading)) return false;
  const counts = spans
    .map((span) => twinsOf(document, span))
    .filter((twins) => twins.length && !spans.some(({ node }) => twins.includes(node)))
    .map(({ length }) => length);
  return [...tally(counts).values()].some((columns) => columns >= Math.max(2, spans.length / 2));
}

/** Whether a column's value was found without its rule, which may then need mending. */
export function wasMissed({ warnings }: Pick<Result, "warnings">, key: string): boolean {
  return warnings.some(({ code, column }) => code === "rule_missed" && column === key);
}
