import { maxBy, sum, topBy } from "../collections.ts";
import type { Span } from "../document/tree.ts";
import { isSamePlace, isSameValue } from "./locate.ts";
import { findWith } from "./match.ts";
import type { Rule } from "./rule.ts";
import type { Lesson, Target } from "./targets.ts";

const MAX_CHAINS = 12;
/** What a value that answers no target costs. A stray cell costs less, since it makes no row. */
const WRONG = { value: 0.7, cell: 0.4 };

export interface Trial {
  rules: Rule[];
  found: Map<Target, Span>;
  /** How many values answered no target. */
  wrong: number;
  /** At most 1 for each target. */
  score: number;
}

/** Runs rules on the lessons' documents, and scores what they find. */
export function trial(rules: Rule[], lessons: Lesson[], many: boolean): Trial {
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
      (lessons.some(({ targets }) => targets[0]?.row !== undefined) ? WRONG.cell : WRONG.value) * wrong,
  };
}

/** An answer counts for less if it is only also right, or if its row has the same value closer by. */
export function doubt({ options, distances }: Target, span: Span): number {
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
    ends = topBy([...longer, ...ends], ({ length }) => length, MAX_CHAINS);
  }
  const pairs = new Map<Target, Span>();
  for (let chain = ends[0]; chain; chain = chain.previous) pairs.set(chain.target, spans[chain.at]!);
  return pairs;
}
