// The classifier's say on a known template: where the checks end in a tie, and where a rule finds nothing.

import type { Document, Span } from "../document/tree.ts";
import { type Assignment, assignColumns } from "../model/assign.ts";
import type { Model } from "../model/model.ts";
import { type Findings, type Found, isGiven } from "../rules/apply.ts";
import { newPlaces, newValues } from "../rules/checks/absence.ts";
import { isFormerPrice } from "../rules/checks/roles.ts";
import { mayStandIn } from "../rules/checks/settle.ts";
import { mayLack } from "../rules/landmarks/skim.ts";
import { isSameValue } from "../rules/locate.ts";
import type { ColumnRules, Template } from "../rules/rule.ts";
import { CHECKING, CHOOSING } from "../rules/tuning.ts";
import { type Column, isChoice } from "../schema/columns.ts";
import { lazy } from "../util/text.ts";

/** Changes `findings`. The classifier costs many times what rules do, so it runs only if it is asked something. */
export function addSecondOpinion(
  model: Model,
  { document, template, findings }: { document: Document; template: Template; findings: Findings },
): void {
  const assignment = lazy(() => assignColumns(model, [document]));
  for (const column of model.schema.columns) {
    const [stored, all] = [findings.rules?.get(column.key), findings.values.get(column.key)];
    if (!stored || !all || column.shape !== "one" || isChoice(column)) continue;
    const [found] = all;
    const better = found
      ? untied(found, column, assignment)
      : turnedUp(document, template, column, stored, findings, assignment);
    if (better) findings.values.set(column.key, [better]);
  }
}

function untied({ review }: Found, { key }: Column, assignment: () => Assignment): Found | undefined {
  if (!review?.tied.length) return undefined;
  const ranked =
    assignment()
      .rankings.get(key)
      ?.flatMap(({ field }) => field.spans[0]!) ?? [];
  return ranked.flatMap((span) => review.tied.filter((place) => isSameValue(place.span, span)))[0];
}

function turnedUp(
  document: Document,
  template: Template,
  column: Column,
  stored: ColumnRules,
  { values }: Findings,
  assignment: () => Assignment,
): Found | undefined {
  const fresh = stored.absence ? newPlaces(document, column, stored.absence) : [];
  const isUsual = stored.rules[0]?.baseline && stored.presence >= CHOOSING.usual.presence && !isFormerPrice(column);
  const isFit = (span: Span) => mayStandIn(document, column, stored.rules[0]!, span);
  const isExpected =
    isUsual && !mayLack(template, document, column) && newValues(document, column, template).some(isFit);
  if (!fresh.length && !isExpected) return undefined;
  const pick = assignment().picks.get(column.key)?.[0]?.[0];
  if (!pick || pick.confidence < CHECKING.classifierIsSure) return undefined;
  const { span, confidence } = pick;
  const holds = ({ node }: Span) =>
    fresh.some((each) => each === node || (each.start >= node.start && each.end <= node.end));
  const isTaken = [...values.values()]
    .flat()
    .some((other) => isGiven(other) && other.span.node === span.node && isSameValue(other.span, span));
  if (isTaken || !(isExpected ? isFit(span) : holds(span))) return undefined;
  return {
    span,
    confidence,
    origin: "inferred",
    conventions: stored.conventions,
    review: { answer: undefined, doubts: [], signals: [], tied: [] },
  };
}
