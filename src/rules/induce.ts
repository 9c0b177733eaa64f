// Wrapper induction: the supervised step that "Bootstrapping Information Extraction from Semi-structured Web Pages"
// starts from. A label is a value and may stand in many places, so each place is tried as a hypothesis.
import { learnHabits } from "../annotate/index.ts";
import { maxBy, mean } from "../collections.ts";
import type { Column } from "../columns.ts";
import type { Document, Span } from "../document/tree.ts";
import type { Origin } from "../types.ts";
import { generalise } from "./generalise.ts";
import { appealOf, hypothesesFor } from "./hypotheses.ts";
import { matchRule, weightOf } from "./match.ts";
import type { ColumnRules, Rule } from "./rule.ts";
import type { Lesson, Target } from "./targets.ts";
import { trial } from "./trial.ts";

const MAX = { rules: 4, unlabelled: 4 };

/** The rules for one column of one template, and the span that they found for each target. */
export function induceColumn(
  column: Column,
  lessons: Lesson[],
  origin: Origin,
  unlabelled: Document[] = [],
): { rules: ColumnRules; found: Map<Target, Span> } {
  const many = column.shape !== "one";
  const goals = lessons.flatMap((lesson) => lesson.targets.map((target) => ({ lesson, target })));
  const rules: Rule[] = [];
  let best = trial(rules, lessons, many);
  while (rules.length < MAX.rules) {
    const open = goals.filter(({ target }) => !best.found.has(target));
    const tried = hypothesesFor(column, open).map(({ cut, placements }) => {
      const rule = generalise(placements, cut, lessons, column.shape);
      // A later rule is for the exceptions, so it must go first wherever it applies and the earlier ones are wrong.
      const orders =
        rules.length && !many
          ? [
              [...rules, rule],
              [rule, ...rules],
            ]
          : [[...rules, rule]];
      const outcome = maxBy(
        orders.map((order) => trial(order, lessons, many)),
        ({ score }) => score,
      )!;
      const reach = mean(unlabelled.slice(0, MAX.unlabelled), (document) =>
        Math.min(1, matchRule(document, rule, many).length),
      );
      return { outcome, merit: outcome.score + 0.3 * reach + 0.05 * (appealOf(placements[0]!, cut) + margin(rule)) };
    });
    const next = maxBy(tried, ({ merit }) => merit)?.outcome;
    // Among many targets, a rule for just one is more likely to fit noise.
    if (!next || next.score - best.score < (rules.length && goals.length > 12 ? 1.5 : 0.1)) break;
    best = next;
    rules.splice(0, rules.length, ...next.rules);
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
      rules,
      habits: learnHabits(samples),
    },
  };
}

/** How clearly the rule tells its value from the closest rival. */
function margin(rule: Rule): number {
  return Math.min(6, ...rule.rivals.map((rival) => weightOf(rule, ~rival))) / 3;
}
