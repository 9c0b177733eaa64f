// Wrapper induction: the supervised step that "Bootstrapping Information Extraction from Semi-structured Web Pages"
// starts from. A label is a value and may stand in many places, so each place is tried as a hypothesis.
import { learnHabits } from "../annotate/index.ts";
import { entry, maxBy, mean, memoize, spread, sum, tally, topBy } from "../collections.ts";
import type { Column } from "../columns.ts";
import { type Document, elementOf, Flag, isLeaf, type Node, type Span } from "../document/tree.ts";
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
  doubt: number;
}

/** A placement that would answer a target. */
interface Choice {
  placement: Placement;
  doubt: number;
}

const MAX = {
  rules: 4,
  seedGoals: 3,
  seedOptions: 24,
  options: 40,
  goals: 60,
  hypotheses: 8,
  unlabelled: 4,
  chains: 12,
};
const PROSE_LENGTH = 100;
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

function trial(rules: Rule[], lessons: Lesson[], many: boolean) {
  const found = new Map<Target, Span>();
  let wrong = 0;
  for (const { document, targets, unknown } of lessons) {
    const spans = findWith(document, rules, many).map(({ span }) => span);
    const pairs = pairUp(targets, spans, many);
    for (const [target, span] of pairs) found.set(target, span);
    const used = new Set(pairs.values());
    wrong += sum(spans, (span) =>
      Number(!used.has(span) && !unknown.some(({ start, end }) => span.start >= start && span.start < end)),
    );
  }
  return {
    rules,
    found,
    wrong,
    score:
      sum(found, ([target, span]) => 1 - doubt(target, span)) -
      (lessons.some(({ targets }) => targets[0]?.row !== undefined) ? 0.4 : 0.7) * wrong,
  };
}

/** An answer counts for less if it is only also right, or if its row has the same value closer by. */
function doubt({ options, distances }: Target, span: Span): number {
  if (!distances) return isSameValue(options[0]!, span) ? 0 : 0.15;
  const farther = distances[options.findIndex((option) => isSamePlace(option, span))]! - distances[0]!;
  return Math.min(0.4, 0.04 * farther);
}

/** The span that answers each target. Rows must be met in their order, and may share a heading; a list's items share nothing. */
function pairUp(targets: Target[], spans: Span[], many: boolean): Map<Target, Span> {
  const answers = (target: Target, span: Span) =>
    target.options.some((option) => (many ? isSamePlace : isSameValue)(option, span));
  if (targets[0]?.row === undefined) {
    const free = new Set(spans);
    return new Map(
      targets.flatMap((target): [Target, Span][] => {
        const span = spans.find((each) => free.has(each) && answers(target, each));
        return span && free.delete(span) ? [[target, span]] : [];
      }),
    );
  }
  type Chain = { target: Target; at: number; length: number; previous?: Chain };
  let ends: Chain[] = [];
  for (const target of targets) {
    const longer = spans.flatMap((span, at): Chain[] => {
      if (!answers(target, span)) return [];
      const gain = (chain: Chain) => (chain.at > at ? -Infinity : chain.length + (chain.at === at ? 0.9 : 1));
      const previous = maxBy(ends, gain);
      return [{ target, at, length: previous ? gain(previous) : 1, previous }];
    });
    ends = topBy([...longer, ...ends], ({ length }) => length, MAX.chains);
  }
  const pairs = new Map<Target, Span>();
  for (let chain = ends[0]; chain; chain = chain.previous) pairs.set(chain.target, spans[chain.at]!);
  return pairs;
}

/** For each likely place of the first few targets, the like places of all the others. */
function hypothesesFor(column: Column, open: Goal[]): Hypothesis[] {
  const goals = spread(open, MAX.goals);
  const placementsByCut = new Map<string, Choice[][]>();
  const placementsWith = (cut: Cut, { tag }: Node) =>
    entry(placementsByCut, tag + JSON.stringify(cut), () =>
      goals.map(({ lesson, target }) =>
        likeliest(target).flatMap((span) =>
          holdersOf(span, target).flatMap((node) => {
            const placement = elementOf(node).tag === tag && place(lesson.document, node, cut, span);
            return placement ? [{ placement, doubt: doubt(target, span) }] : [];
          }),
        ),
      ),
    );
  const hypotheses = new Map<string, Hypothesis>();
  let complete = 0;
  for (const { lesson, target } of spread(goals, MAX.seedGoals)) {
    const { document } = lesson;
    for (const span of likeliest(target).slice(0, MAX.seedOptions)) {
      for (const node of holdersOf(span, target)) {
        // Once some place explains every label, a mention in running text has nothing to add.
        if (complete && node.end - node.start > 3 * span.text.length + PROSE_LENGTH) continue;
        const cuts = target.cut
          ? [target.cut]
          : withSharedStops(cutsFor(document, node, span, column.shape === "list"), node, goals);
        let best: Hypothesis | undefined;
        for (const cut of cuts) {
          const seed = place(document, node, cut, span);
          const placements = seed ? alike(seed, placementsWith(cut, elementOf(node)), column.shape === "list") : [];
          if (placements.length > (best?.placements.length ?? 0))
            best = { cut, placements, doubt: doubt(target, span) };
          if (placements.length === goals.length) break;
        }
        if (best?.placements.length === goals.length) complete++;
        if (best)
          entry(hypotheses, best.placements.map(({ span }) => `${span.node.index}:${span.start}`).join(), () => best);
      }
    }
  }
  const promise = ({ placements, cut, doubt }: Hypothesis) =>
    placements.length * (1 - doubt) + 0.05 * appealOf(placements[0]!, cut);
  return topBy([...hypotheses.values()], promise, MAX.hypotheses);
}

/** A common word stands in many sentences; the places where it stands alone come first. */
const likeliest = memoize(({ options, row }: Target) =>
  row === undefined
    ? topBy(options, ({ text, node }) => Number(text.length >= node.end - node.start - 2), MAX.options)
    : options,
);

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

/** The placements most like the seed, and then, since one seed matches some by chance, those most like most of them. */
function alike(seed: Placement, byGoal: Choice[][], areDistinct: boolean): Placement[] {
  const first = closestTo(seed, cuesOf(seed), byGoal, areDistinct);
  if (first.length < 3) return first;
  const usual = CUE_NAMES.map((_, at) => {
    const [cue, count] = maxBy(tally(first.map((each) => cuesOf(each)[at]!)), ([, times]) => times)!;
    return count > first.length / 2 ? cue : 0;
  });
  return closestTo(seed, usual, byGoal, areDistinct);
}

function closestTo(seed: Placement, seedCues: number[], byGoal: Choice[][], areDistinct: boolean): Placement[] {
  const taken = new Set<string>();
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
  return byGoal.flatMap((choices) => {
    const scored = choices.map(({ placement: each, doubt }, at) => ({
      each,
      score: likeness(each) - doubt - 0.001 * at - (taken.has(keyOf(each)) ? (areDistinct ? 1 : 0.2) : 0),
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
