// Wrapper induction: the supervised step that "Bootstrapping Information Extraction from Semi-structured Web Pages"
// starts from. A label is a value and may stand in many places, so each place is tried as a hypothesis.
import { learnHabits } from "../annotate/index.ts";
import { entry, maxBy, mean, spread, sum, topBy } from "../collections.ts";
import type { Column } from "../columns.ts";
import { type Document, Flag, isLeaf, type Node, type Span } from "../document/tree.ts";
import { hashText } from "../hash.ts";
import { contentHash } from "../template/cluster.ts";
import type { Cut } from "../template/cut.ts";
import { surroundingsOf } from "../template/surroundings.ts";
import type { Origin } from "../types.ts";
import { CUE_NAMES, CUES } from "./cues.ts";
import { generalise } from "./generalise.ts";
import { isSamePlace, isSameValue } from "./locate.ts";
import { findWith, matchRule, weightOf } from "./match.ts";
import { cuesOf, cutsFor, holdersOf, type Placement, place } from "./placements.ts";
import type { ColumnRules, Rule } from "./rule.ts";
import type { Lesson, Target } from "./targets.ts";

interface Goal {
  lesson: Lesson;
  target: Target;
}

interface Hypothesis {
  cut: Cut;
  placements: Placement[];
}

const MAX = { rules: 4, seedGoals: 3, seedOptions: 24, options: 40, goals: 60, hypotheses: 8, unlabelled: 4 };
const MIN_LIKENESS = 0.5;
const WEIGHTS = CUE_NAMES.map((name) => CUES[name].weight);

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
      const rule = generalise(placements, cut, lessons, many);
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
    if (!next || next.score - best.score < (rules.length && goals.length > 12 ? 2 : 0.1)) break;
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

function trial(rules: Rule[], lessons: Lesson[], many: boolean) {
  const found = new Map<Target, Span>();
  let wrong = 0;
  for (const { document, targets, unknown } of lessons) {
    const spans = findWith(document, rules, many).map(({ span }) => span);
    const used = new Set<Span>();
    for (const target of targets) {
      const isRight = (span: Span) => target.options.some((option) => (many ? isSamePlace : isSameValue)(option, span));
      const right = spans.filter(isRight);
      // Rows may share a heading; the items of a list share nothing.
      const span = right.find((each) => !used.has(each)) ?? (target.row === undefined ? undefined : right.at(-1));
      if (!span) continue;
      found.set(target, span);
      used.add(span);
    }
    wrong += sum(spans, (span) =>
      Number(!used.has(span) && !unknown.some(({ start, end }) => span.start >= start && span.start < end)),
    );
  }
  return { rules, found, wrong, score: found.size - 0.7 * wrong };
}

/** For each likely place of the first few targets, the like places of all the others. */
function hypothesesFor(column: Column, open: Goal[]): Hypothesis[] {
  const goals = spread(open, MAX.goals);
  const placementsByCut = new Map<string, Placement[][]>();
  const placementsWith = (cut: Cut) =>
    entry(placementsByCut, JSON.stringify(cut), () =>
      goals.map(({ lesson, target }) =>
        target.options
          .slice(0, MAX.options)
          .flatMap((span) => holdersOf(span, target).flatMap((node) => place(lesson.document, node, cut, span) ?? [])),
      ),
    );
  const hypotheses = new Map<string, Hypothesis>();
  for (const { lesson, target } of spread(goals, MAX.seedGoals)) {
    const { document } = lesson;
    const options = topBy(
      target.options,
      (span) => Number(span.text.length >= span.node.end - span.node.start - 2),
      MAX.seedOptions,
    );
    for (const span of options) {
      for (const node of holdersOf(span, target)) {
        const cuts = target.cut
          ? [target.cut]
          : withSharedStops(cutsFor(document, node, span, column.shape === "list"), node, goals);
        const tried = cuts.flatMap((cut) => {
          const seed = place(document, node, cut, span);
          return seed ? [{ cut, placements: alike(seed, placementsWith(cut), column.shape === "list") }] : [];
        });
        const best = maxBy(tried, ({ placements }) => placements.length);
        if (best?.placements.length)
          entry(hypotheses, best.placements.map(({ span }) => `${span.node.index}:${span.start}`).join(), () => best);
      }
    }
  }
  const promise = ({ placements, cut }: Hypothesis) => placements.length + 0.05 * appealOf(placements[0]!, cut);
  return topBy([...hypotheses.values()], promise, MAX.hypotheses);
}

/** Adds cuts that stop wherever any target at the same path does: a name may end at ";" here and at "(" there. */
function withSharedStops(cuts: Cut[], node: Node, goals: Goal[]): Cut[] {
  const stops = new Set<number>();
  for (const { lesson, target } of goals.slice(0, 8)) {
    for (const span of target.options.slice(0, MAX.options)) {
      if (span.node.path !== node.path || span.mention) continue;
      const mark = /^\s?([^\p{L}\p{N}\s])/u.exec(
        lesson.document.text.slice(span.end, Math.min(span.node.end, span.end + 2)),
      );
      if (mark) stops.add(hashText(mark[1]!));
    }
  }
  const widened = cuts.flatMap((cut): Cut[] =>
    cut.kind === "text" && !cut.keep && stops.size ? [{ ...cut, before: [...stops].sort() }] : [],
  );
  return [...cuts, ...widened];
}

function alike(seed: Placement, byGoal: Placement[][], areDistinct: boolean): Placement[] {
  const taken = new Set<string>();
  const seedCues = cuesOf(seed);
  const likeness = (other: Placement) => {
    if (isLeaf(other.span.node) !== isLeaf(seed.span.node)) return 0;
    const cues = cuesOf(other);
    let [shared, total] = [0, 0];
    seedCues.forEach((cue, at) => {
      const { wording, counts } = CUES[CUE_NAMES[at]!];
      const isShared = cue !== 0 && cue === cues[at];
      if (isShared) shared += WEIGHTS[at]!;
      // Neighbours that differ may simply be data, and positions differ from row to row.
      if (cue) total += WEIGHTS[at]! * (!isShared && (counts || (wording && CUE_NAMES[at] !== "label")) ? 0.3 : 1);
    });
    return shared / total;
  };
  const keyOf = ({ document, span }: Placement) => `${contentHash(document)}:${span.start}`;
  return byGoal.flatMap((placements) => {
    const scored = placements.map((each, at) => ({
      each,
      score: likeness(each) - 0.001 * at - (taken.has(keyOf(each)) ? (areDistinct ? 1 : 0.2) : 0),
    }));
    const best = maxBy(scored, ({ score }) => score);
    if (!best || best.score < MIN_LIKENESS) return [];
    taken.add(keyOf(best.each));
    return [best.each];
  });
}

/** Between places that explain the labels equally well: the one that a reader would point at. */
function appealOf({ document, span }: Placement, cut: Cut): number {
  const { node } = span;
  const isWhole = span.text.length >= node.end - node.start - 2;
  return (
    (surroundingsOf(document).label(node) ? 2 : 0) +
    (node.flags & Flag.heading ? 1.5 : 0) +
    (isWhole ? 2 : cut.kind === "text" ? 0 : 1) +
    (isLeaf(node) === span.text.length < 80 ? 0.3 : 0) -
    (node.flags & (Flag.embedded | Flag.title) ? 2 : 0) -
    (node.flags & (Flag.hidden | Flag.chrome) ? 1.5 : 0) -
    span.start / document.text.length
  );
}

/** How clearly the rule tells its value from the closest rival. */
function margin(rule: Rule): number {
  return Math.min(6, ...rule.rivals.map((rival) => weightOf(rule, ~rival))) / 3;
}
