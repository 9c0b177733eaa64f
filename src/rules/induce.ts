// Wrapper induction: the supervised step that "Bootstrapping Information Extraction from Semi-structured Web Pages"
// starts from. A label is a value and may stand in many places, so each place is tried as a hypothesis.

import type { Document, Span } from "../document/tree.ts";
import type { Column } from "../schema/columns.ts";
import type { Origin } from "../schema/result.ts";
import { maxBy, mean, sum } from "../util/collections.ts";
import { learnColumn } from "../values/index.ts";
import { absenceIn } from "./checks/absence.ts";
import { baselineOf } from "./checks/baseline.ts";
import { ruleConfidence } from "./checks/confidence.ts";
import { isFormerPrice } from "./checks/roles.ts";
import { learnClutter } from "./clutter.ts";
import { weightOf } from "./cue-match.ts";
import type { Example, Target } from "./examples.ts";
import { generalise } from "./generalise.ts";
import { type Hypothesis, hypothesesFor, salienceOf } from "./hypotheses.ts";
import { findWith, matchRule } from "./match.ts";
import type { ColumnRules, Rule } from "./rule.ts";
import { hasPlace } from "./span-index.ts";
import { type Trial, trial } from "./trial.ts";
import { CHECKING, TRIAL } from "./tuning.ts";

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
  const longTexts = goals.flatMap(({ example: { document }, target }) => {
    const [found, wanted] = [best.found.get(target), target.options[0]?.blocks];
    return found && wanted ? [{ document, found, wanted }] : [];
  });
  const right = best.found.size;
  // A former price is looked for beside the price, which takes no classifier.
  const mayTurnUp =
    !goals.length &&
    !many &&
    origin === "labelled" &&
    examples.length < CHECKING.labelsForAbsence &&
    !isFormerPrice(column);
  return {
    found: best.found,
    rules: {
      origin,
      confidence: ruleConfidence(right, best.wrong),
      presence: mean(examples, ({ targets }) => Number(targets.length > 0)),
      rules: withBaselines(column, best, examples),
      ...(mayTurnUp
        ? {
            absence: absenceIn(
              examples.map(({ document }) => document),
              column,
            ),
          }
        : {}),
      ...(longTexts.length ? { clutter: learnClutter(longTexts) } : {}),
      conventions: learnColumn(column, samples),
    },
  };
}

/** Gives each rule what the samples showed around the values that it got right. */
function withBaselines(column: Column, { rules, found }: Trial, examples: Example[]): Rule[] {
  const right = examples.flatMap(({ document, targets }) => {
    const answers = targets.flatMap((target) => found.get(target) ?? []);
    const matches = findWith(document, rules, column.shape !== "one");
    return matches.filter(({ span }) => hasPlace(answers, span)).map((match) => ({ ...match, document }));
  });
  const lacking = examples
    .filter(({ targets, unknown }) => !targets.length && !unknown.length)
    .map(({ document }) => document);
  return rules.map((rule) => {
    const own = right.filter((match) => match.rule === rule);
    return own.length ? { ...rule, baseline: baselineOf(column, own, lacking) } : rule;
  });
}

/** Makes a rule of each hypothesis, tries it beside the rules so far, and gives the trial that went best. */
function bestAddition(
  rules: Rule[],
  hypotheses: Hypothesis[],
  column: Column,
  examples: Example[],
  unlabelled: Document[],
): Trial | undefined {
  const { shape } = column;
  const many = shape !== "one";
  const perfect = sum(examples, ({ targets }) => targets.length);
  let best: { outcome: Trial; merit: number } | undefined;
  for (const { cut, occurrences } of hypotheses) {
    const meritOf = (score: number, reach: number, margin: number) =>
      score +
      tieBreak.reach * reach +
      tieBreak.salience * salienceOf(occurrences[0]!, cut, column) +
      tieBreak.margin * margin;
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
