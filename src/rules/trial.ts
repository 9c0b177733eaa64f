import type { Span } from "../document/tree.ts";
import { maxBy, sum, topBy } from "../util/collections.ts";
import { type Example, isUnknown, type Target } from "./examples.ts";
import { isSamePlace, isSameValue } from "./locate.ts";
import { findWith } from "./match.ts";
import type { Rule } from "./rule.ts";
import { samePlaceAmong } from "./span-index.ts";
import { TRIAL } from "./tuning.ts";

const MAX_CHAINS = 12;

export interface Trial {
  rules: Rule[];
  found: Map<Target, Span>;
  /** How many values answered no target. */
  wrong: number;
  /** At most 1 for each target. */
  score: number;
}

/** Runs rules on the examples' documents, and scores what they find. */
export function trial(rules: Rule[], examples: Example[], many: boolean): Trial {
  const found = new Map<Target, Span>();
  let wrong = 0;
  for (const example of examples) {
    const { document, targets } = example;
    const spans = findWith(document, rules, many).map(({ span }) => span);
    const pairs = pairUp(targets, spans, many);
    for (const [target, span] of pairs) found.set(target, span);
    const used = new Set(pairs.values());
    wrong += sum(spans, (span) => Number(!used.has(span) && !isUnknown(example, span)));
  }
  const strayCost = TRIAL.strayCost[examples.some(({ targets }) => targets[0]?.row !== undefined) ? "cell" : "value"];
  return {
    rules,
    found,
    wrong,
    score: sum(found, ([target, span]) => 1 - penaltyOf(target, span)) - strayCost * wrong,
  };
}

/** An answer counts for less if it is only in the label's `also`, or if its row has the same value closer by. */
export function penaltyOf({ options, distances }: Target, span: Span): number {
  if (!distances) return isSameValue(options[0]!, span) ? 0 : TRIAL.penalty.alsoRight;
  const farther = distances[options.findIndex((option) => isSamePlace(option, span))]! - distances[0]!;
  return Math.min(TRIAL.penalty.most, TRIAL.penalty.perDistance * farther);
}

/** The span that answers each target. Rows must be met in their order, and may share a heading; a list's items share nothing. */
function pairUp(targets: Target[], spans: Span[], many: boolean): Map<Target, Span> {
  const answersTo = ({ options }: Target) =>
    many
      ? [...new Set(options.flatMap(samePlaceAmong(spans)))].sort((a, b) => a - b)
      : [...spans.keys()].filter((at) => options.some((option) => isSameValue(option, spans[at]!)));
  const pairs = new Map<Target, Span>();
  if (targets[0]?.row === undefined) {
    const taken = new Set<number>();
    for (const target of targets) {
      const at = answersTo(target).find((each) => !taken.has(each));
      if (at === undefined) continue;
      taken.add(at);
      pairs.set(target, spans[at]!);
    }
    return pairs;
  }
  type Chain = { target: Target; at: number; length: number; previous?: Chain };
  let ends: Chain[] = [];
  for (const target of targets) {
    const longer = answersTo(target).map((at): Chain => {
      const gain = (chain: Chain) => (chain.at > at ? -Infinity : chain.length + (chain.at === at ? 0.9 : 1));
      const previous = maxBy(ends, gain);
      return { target, at, length: previous ? gain(previous) : 1, previous };
    });
    ends = topBy([...longer, ...ends], ({ length }) => length, MAX_CHAINS);
  }
  for (let chain = ends[0]; chain; chain = chain.previous) pairs.set(chain.target, spans[chain.at]!);
  return pairs;
}
