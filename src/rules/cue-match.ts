// Finds the places in a document that have enough of a rule's cues.

import { type Document, isLeaf, type Node, nodesByPath, type Span } from "../document/tree.ts";
import { applyCut } from "../template/cut.ts";
import { memoize } from "../util/collections.ts";
import { CUES, type Cue, nodeCue } from "./cues.ts";
import type { Rule } from "./rule.ts";

/** The families of cues that a redesign has broken. They then count neither for nor against a place. */
export type Broken = NonNullable<Cue["family"]>[];

export interface CueMatch {
  span: Span;
  /** The bit set of the rule's cues that this place has, or in an excerpt may have. */
  cues: number;
  /** The node that the cut was made in. */
  holder: Node;
}

interface Test {
  cue: Cue;
  hash: number;
  bit: number;
  cost: number;
}

export function weightOf({ cues }: Pick<Rule, "cues">, set: number): number {
  let weight = 0;
  for (let left = set & ((1 << cues.length) - 1); left; left &= left - 1) {
    weight += cues[31 - Math.clz32(left & -left)]!.weight;
  }
  return weight;
}

const testsOf = memoize((cues: Rule["cues"]) => {
  const all = cues.map(({ name, hash, weight, required }, at): Test => {
    return { cue: CUES[name], hash, bit: 1 << at, cost: required ? Infinity : weight };
  });
  return {
    all,
    ofPath: all.filter(({ cue }) => cue.followsPath),
    ofNode: all.filter(({ cue }) => cue.ofNode && !cue.followsPath),
    ofSpan: all.filter(({ cue }) => cue.ofSpan),
  };
});

export function cuesWhere({ cues }: Pick<Rule, "cues">, holds: (cue: Cue, hash: number) => unknown): number {
  let set = 0;
  for (const { cue, hash, bit } of testsOf(cues).all) if (holds(cue, hash)) set |= bit;
  return set;
}

export function trustedCues(rule: Pick<Rule, "cues">, broken: Broken): number {
  return broken.length ? cuesWhere(rule, ({ family }) => !broken.includes(family!)) : (1 << rule.cues.length) - 1;
}

/** Adds up the cues that a place has and the weight of those it lacks, until that is too much. */
class Tally {
  cues = 0;
  lost = 0;
  private readonly document: Document;
  private readonly trusted: number;
  private readonly slack: number;

  constructor(document: Document, trusted: number, slack: number) {
    this.document = document;
    this.trusted = trusted;
    this.slack = slack;
  }

  /** Goes on from an earlier count. */
  passes(before: number, lostBefore: number, tests: Test[], node: Node, span?: Span, rank = 0): boolean {
    const { document, trusted, slack } = this;
    let cues = before;
    let lost = lostBefore;
    for (const { cue, hash, bit, cost } of tests) {
      if (!(trusted & bit)) continue;
      const mayHave =
        (span ? cue.ofSpan!(document, span, rank) : nodeCue(cue, document, node)) === hash ||
        (document.isExcerpt && cue.isUnseen?.(document, node, hash));
      if (mayHave) cues |= bit;
      else lost += cost;
      if (lost > slack) return false;
    }
    this.cues = cues;
    this.lost = lost;
    return true;
  }
}

/** Every place that has the required cues and at least `share` of the trusted ones, by weight. */
export function findCueMatches(
  document: Document,
  rule: Pick<Rule, "leaf" | "cues" | "cut">,
  share: number,
  broken: Broken = [],
  groups: Iterable<Node[]> = nodesByPath(document).values(),
): CueMatch[] {
  const trusted = trustedCues(rule, broken);
  const tally = new Tally(document, trusted, (1 - share) * weightOf(rule, trusted) + 1e-9);
  const tests = testsOf(rule.cues);
  const matches: CueMatch[] = [];
  // Nodes with one path share some cues, which rule most of them out together.
  for (const nodes of groups) {
    if (isLeaf(nodes[0]!) !== rule.leaf || !tally.passes(0, 0, tests.ofPath, nodes[0]!)) continue;
    const { cues: pathCues, lost: pathLost } = tally;
    for (const holder of nodes) {
      if (!tally.passes(pathCues, pathLost, tests.ofNode, holder)) continue;
      const { cues, lost } = tally;
      let rank = 0;
      for (const span of applyCut(document, holder, rule.cut)) {
        if (tally.passes(cues, lost, tests.ofSpan, holder, span, rank++))
          matches.push({ span, cues: tally.cues, holder });
      }
    }
  }
  return matches.length > 1 ? matches.sort((a, b) => a.holder.index - b.holder.index) : matches;
}
