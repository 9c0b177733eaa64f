// Wrapper induction: the supervised step that "Bootstrapping Information Extraction from Semi-structured Web Pages"
// starts from. A label is a value and may stand in many places, so each place is tried as a hypothesis.
import { learnHabits } from "../annotate/index.ts";
import { maxBy, mean, sum } from "../collections.ts";
import type { Column } from "../columns.ts";
import type { Document, Span } from "../document/tree.ts";
import type { Origin } from "../types.ts";
import { generalise } from "./generalise.ts";
import { appealOf, type Hypothesis, hypothesesFor } from "./hypotheses.ts";
import { matchRule } from "./match.ts";
import type { ColumnRules, Rule } from "./rule.ts";
import { weightOf } from "./sight.ts";
import type { Lesson, Target } from "./targets.ts";
import { type Trial, trial } from "./trial.ts";

const MAX = { rules: 4, unlabelled: 4, margin: 6 };

/** The rules for one column of one template, and the span that they found for each target. */
export function induceColumn(
  column: Column,
  lessons: Lesson[],
  origin: Origin,
  unlabelled: Document[] = [],
): { rules: ColumnRules; found: Map<Target, Span> } {
  const many = column.shape !== "one";
  const goals = lessons.flatMap((lesson) => lesson.targets.map((target) => ({ lesson, target })));
  let best = trial([], lessons, many);
  while (best.rules.length < MAX.rules) {
    // Among many targets, a rule for just one is more likely to fit noise.
    const needed = best.rules.length && goals.length > 12 ? 1.5 : 0.1;
    if (goals.length - best.score < needed) break;
    const open = goals.filter(({ target }) => !best.found.has(target));
    const next = bestAddition(best.rules, hypothesesFor(column, open), column, lessons, unlabelled);
    if (!next || next.score - best.score < needed) break;
    best = next;
  }
  const samples = goals.flatMap(({ lesson, target }) => {
    const mention = best.found.get(target)?.mention;
    return mention ? [{ mention, context: lesson.document.context, label: target.label }] : [];
  });
  const right = best.found.size;
  return {
    found: best.found,
    rules: {
      origin,
      confidence: (right + 1) / (right + 1.1 + best.wrong),
      presence: mean(lessons, ({ targets }) => Number(targets.length > 0)),
      rules: best.rules,
      habits: learnHabits(samples),
    },
  };
}

/** Makes a rule of each hypothesis, tries it beside the rules so far, and gives the trial that went best. */
function bestAddition(
  rules: Rule[],
  hypotheses: Hypothesis[],
  { shape }: Column,
  lessons: Lesson[],
  unlabelled: Document[],
): Trial | undefined {
  const many = shape !== "one";
  const perfect = sum(lessons, ({ targets }) => targets.length);
  let best: { outcome: Trial; merit: number } | undefined;
  for (const { cut, placements } of hypotheses) {
    const meritOf = (score: number, reach: number, margin: number) =>
      score + 0.3 * reach + 0.05 * (appealOf(placements[0]!, cut) + margin / 3);
    // Making a rule is the dear part, and most hypotheses could not win even if theirs were flawless.
    if (best && meritOf(perfect, Math.min(1, unlabelled.length), MAX.margin) <= best.merit) continue;
    const rule = generalise(placements, cut, lessons, shape);
    // A later rule is for the exceptions, so it must go first wherever it applies and the earlier ones are wrong.
    const orders = [[...rules, rule], ...(rules.length && !many ? [[rule, ...rules]] : [])];
    const outcome = maxBy(
      orders.map((order) => trial(order, lessons, many)),
      ({ score }) => score,
    )!;
    const reach = mean(unlabelled.slice(0, MAX.unlabelled), (document) =>
      Math.min(1, matchRule(document, rule, many).length),
    );
    const merit = meritOf(outcome.score, reach, marginOf(rule));
    if (!best || merit > best.merit) best = { outcome, merit };
  }
  return best?.outcome;
}

/** How clearly the rule tells its value from the closest rival. */
function marginOf(rule: Rule): number {
  return Math.min(MAX.margin, ...rule.rivals.map((rival) => weightOf(rule, ~rival)));
}
