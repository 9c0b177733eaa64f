import { maxBy } from "../collections.ts";
import { type Document, isLeaf, type Node, nodesByPath, type Span } from "../document/tree.ts";
import { applyCut } from "../template/cut.ts";
import { CUES, type Cue, nodeCueReader } from "./cues.ts";
import type { Rule } from "./rule.ts";

/** The families of cues that a redesign has broken. They then count neither for nor against a place. */
export type Broken = NonNullable<Cue["family"]>[];

export interface Sighting {
  span: Span;
  /** The bit set of the rule's cues that this place has. */
  cues: number;
  /** The index of the node that the cut was made in. */
  holder: number;
}

interface Test {
  cue: Cue;
  read: ((node: Node) => number) | undefined;
  hash: number;
  bit: number;
  cost: number;
}

export interface Match extends Sighting {
  /** From 0 to 1: the share of the cues that speak for this place, in its closest contest with a rival. */
  vote: number;
}

const MIN_SHARE = { one: 0.45, clear: 0.85, many: 0.7 };
const MIN_VOTE = 0.5;

export function weightOf({ cues }: Pick<Rule, "cues">, set: number): number {
  let weight = 0;
  for (let bit = 0; bit < cues.length; bit++) if (set & (1 << bit)) weight += cues[bit]!.weight;
  return weight;
}

export function trustedCues({ cues }: Pick<Rule, "cues">, broken: Broken): number {
  return cues.reduce((set, { name }, bit) => (broken.includes(CUES[name].family!) ? set : set | (1 << bit)), 0);
}

/** Every place that has the required cues and at least `share` of the trusted ones, by weight. */
export function sight(
  document: Document,
  rule: Pick<Rule, "leaf" | "cues" | "cut">,
  share: number,
  broken: Broken = [],
): Sighting[] {
  const trusted = trustedCues(rule, broken);
  const slack = (1 - share) * weightOf(rule, trusted) + 1e-9;
  const [pathTests, nodeTests, spanTests]: [Test[], Test[], Test[]] = [[], [], []];
  rule.cues.forEach(({ name, hash, weight, required }, at) => {
    const cue = CUES[name];
    if (!(trusted & (1 << at))) return;
    const read = cue.ofNode && nodeCueReader(name, document);
    const tests = cue.followsPath ? pathTests : read ? nodeTests : spanTests;
    tests.push({ cue, read, hash, bit: 1 << at, cost: required ? Infinity : weight });
  });
  let [cues, lost] = [0, 0];
  const passes = (tests: Test[], node: Node, span?: Span, rank?: number) => {
    for (const test of tests) {
      if ((span ? test.cue.ofSpan!(document, span, rank!) : test.read!(node)) === test.hash) cues |= test.bit;
      else lost += test.cost;
      if (lost > slack) return false;
    }
    return true;
  };
  const sightings: Sighting[] = [];
  // Nodes with one path share some cues, which rule most of them out together.
  for (const nodes of nodesByPath(document).values()) {
    cues = lost = 0;
    if (isLeaf(nodes[0]!) !== rule.leaf || !passes(pathTests, nodes[0]!)) continue;
    const pathCues = cues;
    const pathLost = lost;
    for (const node of nodes) {
      cues = pathCues;
      lost = pathLost;
      if (!passes(nodeTests, node)) continue;
      const nodeCues = cues;
      const nodeLost = lost;
      applyCut(document, node, rule.cut).forEach((span, rank) => {
        cues = nodeCues;
        lost = nodeLost;
        if (passes(spanTests, node, span, rank)) sightings.push({ span, cues, holder: node.index });
      });
    }
  }
  return sightings.sort((a, b) => a.holder - b.holder);
}

/**
 * The places that a rule accepts. Against each rival, only the cues that told the value from that rival vote:
 * so a value that an inserted row has moved still wins, and the neighbour that took an absent value's place loses.
 */
export function matchRule(document: Document, rule: Rule, many: boolean, broken: Broken = []): Match[] {
  const trusted = trustedCues(rule, broken);
  const contests = [0, ...rule.rivals].map((rival) => ({
    telling: trusted & ~rival,
    weight: weightOf(rule, trusted & ~rival),
  }));
  const accepted = (share: number) =>
    sight(document, rule, share, broken)
      .map(({ span, cues, holder }) => ({
        span,
        cues,
        holder,
        vote: Math.min(
          ...contests.map(({ telling, weight }) => (weight ? weightOf(rule, cues & telling) / weight : 0)),
        ),
      }))
      .filter(({ vote }) => vote >= MIN_VOTE);
  if (many) return accepted(MIN_SHARE.many);
  // The best place nearly always has most cues, and a narrow search rules out the other nodes far sooner.
  const clear = accepted(MIN_SHARE.clear);
  const best = maxBy(clear.length ? clear : accepted(MIN_SHARE.one), ({ cues }) => weightOf(rule, cues));
  return best ? [best] : [];
}

/** What rules find in a document: the first rule's one value, or the values of all of them, in order. */
export function findWith(document: Document, rules: Rule[], many: boolean, broken: Broken = []) {
  const found = [];
  for (const rule of rules) {
    found.push(...matchRule(document, rule, many, broken).map((match) => ({ ...match, rule })));
    if (found.length && !many) break;
  }
  let reached = -1;
  return found
    .sort((a, b) => a.span.start - b.span.start || a.span.node.index - b.span.node.index)
    .filter(({ span }) => {
      const isNew = span.start >= reached;
      if (isNew) reached = span.end;
      return isNew;
    });
}

export function digitShare(text: string): number {
  let digits = 0;
  for (let at = 0; at < text.length; at++) if (text[at]! >= "0" && text[at]! <= "9") digits++;
  return digits / (text.length || 1);
}

export function passesCheck({ check }: Rule, { text }: Span): boolean {
  return text.length <= check.maxLength && digitShare(text) >= check.minDigits;
}
