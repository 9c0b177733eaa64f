// Wrapper induction: the supervised step that "Bootstrapping Information Extraction from Semi-structured Web Pages"
// starts from. A label is a value and may stand in many places, so each place is tried as a hypothesis.

import type { Document, Span } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import type { Origin } from "../schema/result.ts";
import { maxBy, mean, sum } from "../util/collections.ts";
import { learnColumn } from "../values/index.ts";
import { weightOf } from "./cue-match.ts";
import type { Example, Target } from "./examples.ts";
import { generalise } from "./generalise.ts";
import { type Hypothesis, hypothesesFor, salienceOf } from "./hypotheses.ts";
import { matchRule } from "./match.ts";
import type { ColumnRules, Rule } from "./rule.ts";
import { type Trial, trial } from "./trial.ts";
import { TRIAL } from "./tuning.ts";

const MAX = { rules: 4, unlabelled: 4, margin: 6 };
const { minGain, tieBreak } = TRIAL;

/** The rules for one column of one template, and the span that they found for each target. */
export function induceColumn(
  column: Column,
  examples: Example[],
  origin: Origin,
  unlabelled: Document[] = [],
): { rules: ColumnRules; found: Map<Target, Span> } {
  const many = column.shape !== "one";
  const goals = examples.flatMap((example) => example.targets.map((target) => ({ example, target })));
  let best = trial([], examples, many);
  while (best.rules.length < MAX.rules) {
    const needed = best.rules.length && goals.length > minGain.many ? minGain.amongMany : minGain.usual;
    if (goals.length - best.score < needed) break;
    const open = goals.filter(({ target }) => !best.found.has(target));
    const next = bestAddition(best.rules, hypothesesFor(column, open), column, examples, unlabelled);
    if (!next || next.score - best.score < needed) break;
    best = next;
  }
  const samples = goals.flatMap(({ example, target }) => {
    const span = best.found.get(target);
    return span
      ? [{ text: span.text, mention: span.mention, context: example.document.context, label: target.label }]
      : [];
  });
  const right = best.found.size;
  return {
    found: best.found,
    rules: {
      origin,
      confidence: (right + 1) / (right + 1.1 + best.wrong),
      presence: mean(examples, ({ targets }) => Number(targets.length > 0)),
      rules: best.rules,
      conventions: learnColumn(column, samples),
    },
  };
}

/** Makes a rule of each hypothesis, tries it beside the rules so far, and gives the trial that went best. */
function bestAddition(
  rules: Rule[],
  hypotheses: Hypothesis[],
  { shape }: Column,
  examples: Example[],
  unlabelled: Document[],
): Trial | undefined {
  const many = shape !== "one";
  const perfect = sum(examples, ({ targets }) => targets.length);
  let best: { outcome: Trial; merit: number } | undefined;
  for (const { cut, occurrences } of hypotheses) {
    const meritOf = (score: number, reach: number, margin: number) =>
      score + tieBreak.reach * reach + tieBreak.salience * salienceOf(occurrences[0]!, cut) + tieBreak.margin * margin;
    // Making a rule is the dear part, and most hypotheses could not win even if theirs were flawless.
    if (best && meritOf(perfect, Math.min(1, unlabelled.length), MAX.margin) <= best.merit) continue;
    const rule = generalise(occurrences, cut, examples, shape);
    // A later rule is for the exceptions, so it must go first wherever it applies and the earlier ones are wrong.
    const orders = [[...rules, rule], ...(rules.length && !many ? [[rule, ...rules]] : [])];
    const outcome = maxBy(
      orders.map((order) => trial(order, examples, many)),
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
