import { type Document, elementOf, Flag, isLeaf, type Node, type Span, textOf } from "../document/tree.ts";
import { wordsFor } from "../locale/words.ts";
import type { Column } from "../schema/columns.ts";
import { contentHash } from "../template/cluster.ts";
import type { Cut } from "../template/cut.ts";
import { isInside } from "../template/headline.ts";
import { hashWords, surroundingsOf } from "../template/surroundings.ts";
import { entry, memoize, spread, topBy } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { squeeze } from "../util/squeeze.ts";
import { CUE_NAMES, CUES } from "./cues.ts";
import type { Example, Target } from "./examples.ts";
import { commonestCue, cuesOf, cutsFor, holdersOf, type Occurrence, occurrenceIn } from "./occurrences.ts";
import { penaltyOf } from "./trial.ts";
import { HYPOTHESES, TRIAL } from "./tuning.ts";

/** A target, with the example that it belongs to. */
interface Goal {
  example: Example;
  target: Target;
}

/** One cut, and the like places in which it would find the targets. */
export interface Hypothesis {
  cut: Cut;
  occurrences: Occurrence[];
  penalty: number;
}

/** An occurrence that would answer a target. */
interface Answer {
  occurrence: Occurrence;
  penalty: number;
}

const MAX = { seedGoals: 3, seedOptions: 24, options: 40, goals: 60, hypotheses: 8 };
const PROSE_LENGTH = 100;
const WEIGHTS = CUE_NAMES.map((name) => CUES[name].weight);
const WEIGHTS_UNSHARED = CUE_NAMES.map((name) => {
  const { weight, wording, counts } = CUES[name];
  return weight * (counts || (wording && name !== "label") ? HYPOTHESES.looseCue : 1);
});

/** For each likely place of the first few targets, the like places of all the others. */
export function hypothesesFor(column: Column, open: Goal[]): Hypothesis[] {
  const goals = spread(open, MAX.goals);
  const answersByCut = new Map<string, Answer[][]>();
  const answersWith = (cut: Cut, { tag }: Node) =>
    entry(answersByCut, tag + JSON.stringify(cut), () =>
      goals.map(({ example, target }) =>
        likeliest(target).flatMap((span) =>
          holdersOf(span, target).flatMap((node) => {
            const occurrence = elementOf(node).tag === tag && occurrenceIn(example.document, node, cut, span);
            return occurrence ? [{ occurrence, penalty: penaltyOf(target, span) }] : [];
          }),
        ),
      ),
    );
  const hypotheses = new Map<string, Hypothesis>();
  let complete = 0;
  for (const { example, target } of spread(goals, MAX.seedGoals)) {
    const { document } = example;
    for (const span of likeliest(target).slice(0, MAX.seedOptions)) {
      for (const node of holdersOf(span, target)) {
        // Once some place explains every label, a mention in running text has nothing to add.
        if (complete && node.end - node.start > 3 * span.text.length + PROSE_LENGTH) continue;
        const cuts = target.cut
          ? [target.cut]
          : withSharedStops(cutsFor(document, node, span, column.shape === "list"), node, goals);
        let best: Hypothesis | undefined;
        for (const cut of cuts) {
          const seed = occurrenceIn(document, node, cut, span);
          const occurrences = seed ? alike(seed, answersWith(cut, elementOf(node)), column.shape === "list") : [];
          if (occurrences.length > (best?.occurrences.length ?? 0))
            best = { cut, occurrences, penalty: penaltyOf(target, span) };
          if (occurrences.length === goals.length) break;
        }
        if (best?.occurrences.length === goals.length) complete++;
        if (best)
          entry(hypotheses, best.occurrences.map(({ span }) => `${span.node.index}:${span.start}`).join(), () => best);
      }
    }
  }
  const promise = ({ occurrences, cut, penalty }: Hypothesis) =>
    occurrences.length * (1 - penalty) + TRIAL.tieBreak.salience * salienceOf(occurrences[0]!, cut, column);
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
  for (const { example, target } of goals.slice(0, 8)) {
    for (const span of target.options.slice(0, MAX.options)) {
      if (span.node.path !== node.path || span.mention) continue;
      const mark = /^\s?([^\p{L}\p{N}\s])/u.exec(
        example.document.text.slice(span.end, Math.min(span.node.end, span.end + 2)),
      );
      if (mark) stops.add(hashText(mark[1]!));
    }
  }
  const widened = cuts.flatMap((cut): Cut[] =>
    cut.kind === "text" && !cut.keep && stops.size ? [{ ...cut, before: [...stops].sort() }] : [],
  );
  return [...cuts, ...widened];
}

/** The occurrences most like the seed, and then, since one seed matches some by chance, those most like most of them. */
function alike(seed: Occurrence, byGoal: Answer[][], areDistinct: boolean): Occurrence[] {
  const first = closestTo(seed, cuesOf(seed), byGoal, areDistinct);
  if (first.length < 3) return first;
  const usual = CUE_NAMES.map((_, at) => {
    const [cue, count] = commonestCue(first, at);
    return count > first.length / 2 ? cue : 0;
  });
  return closestTo(seed, usual, byGoal, areDistinct);
}

/** For each goal, the occurrence that is most like the cues, if any is like enough. */
function closestTo(seed: Occurrence, cues: number[], byGoal: Answer[][], areDistinct: boolean): Occurrence[] {
  const closest: Occurrence[] = [];
  const takenCost = HYPOTHESES.takenCost[areDistinct ? "item" : "other"];
  /** The starts of the spans chosen so far, by their document's content. */
  const taken = new Map<number, Set<number>>();
  for (const answers of byGoal) {
    let best: Occurrence | undefined;
    let highest = -Infinity;
    answers.forEach(({ occurrence, penalty }, at) => {
      if (isLeaf(occurrence.span.node) !== isLeaf(seed.span.node)) return;
      const isTaken = taken.get(contentHash(occurrence.document))?.has(occurrence.span.start);
      const score = likeness(cues, cuesOf(occurrence)) - penalty - 0.001 * at - (isTaken ? takenCost : 0);
      if (score <= highest) return;
      best = occurrence;
      highest = score;
    });
    if (!best || highest < HYPOTHESES.minLikeness) continue;
    entry(taken, contentHash(best.document), () => new Set()).add(best.span.start);
    closest.push(best);
  }
  return closest;
}

/** The share of the wanted cues, by weight, that the others have too. */
function likeness(wanted: number[], others: number[]): number {
  let shared = 0;
  let total = 0;
  for (let at = 0; at < wanted.length; at++) {
    if (!wanted[at]) continue;
    const isShared = wanted[at] === others[at];
    if (isShared) shared += WEIGHTS[at]!;
    total += (isShared ? WEIGHTS : WEIGHTS_UNSHARED)[at]!;
  }
  return total && shared / total;
}

/** A receipt of one item shows one amount several times, and `total` means the one after "Total charged". */
function isNamedInMail(document: Document, { node, start }: Span, { name }: Column): boolean {
  if (document.kind !== "mail") return false;
  const label = start > node.start ? { start: node.start, end: start } : surroundingsOf(document).before(node);
  const words =
    (label &&
      textOf(document, label)
        .toLowerCase()
        .match(/\p{L}+/gu)) ||
    [];
  return [name, ...wordsFor("columns", name)].some((word) => words.slice(-3).includes(word));
}

/** Between places that explain the labels equally well: the one that a reader would point at. */
export function salienceOf({ document, span }: Occurrence, cut: Cut, column: Column): number {
  const { node } = span;
  const isWhole = span.text.length >= node.end - node.start - 2;
  const { salience } = HYPOTHESES;
  const around = surroundingsOf(document);
  const isNamed = around.phrase(around.before(node)) === hashWords(column.name.replaceAll("_", " "));
  const key = `${node.parent?.parent?.name}.${elementOf(node).name}`;
  const isKeyed = node.flags & Flag.embedded && !span.mention && squeeze(key).includes(squeeze(column.name));
  return (
    (isNamed || isNamedInMail(document, span, column) ? salience.named : around.label(node) ? salience.labelled : 0) +
    (isWhole && isInside(node, "h1")
      ? salience.headline
      : node.flags & Flag.heading && (isWhole || cut.kind !== "text")
        ? salience.heading
        : 0) +
    (isWhole ? salience.whole : cut.kind === "text" ? 0 : salience.mention) +
    (isLeaf(node) === span.text.length < 80 ? salience.fittingNode : 0) +
    (node.flags & (Flag.embedded | Flag.title) ? salience.embedded : 0) +
    (isKeyed ? salience.keyed : 0) +
    (node.flags & (Flag.hidden | Flag.chrome) ? salience.unshown : 0) -
    span.start / document.text.length
  );
}
