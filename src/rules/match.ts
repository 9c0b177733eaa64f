import { maxBy } from "../collections.ts";
import { type Document, isLeaf, type Node, nodesByPath, type Span } from "../document/tree.ts";
import { applyCut } from "../template/cut.ts";
import { CUES, type Cue, nodeCueReader } from "./cues.ts";
import type { Rule } from "./rule.ts";

/** The families of cues that a redesign has broken. They then count neither for nor against a place. */
export type Broken = NonNullable<Cue["family"]>[];

export interface Sighting {
  span: Span;
  /** The bit set of the rule's cues that this place has, or in an excerpt may have. */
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
  /** From 0 to 1. A narrow vote means that the place has changed since the rule was made. */
  clarity: number;
  /** False if what an excerpt leaves out could decide against the place. */
  isFirm: boolean;
}

const MIN_SHARE = { one: 0.5, clear: 0.85, many: 0.7 };
const MIN_VOTE = 0.5;

export function weightOf({ cues }: Pick<Rule, "cues">, set: number): number {
  let weight = 0;
  for (let bit = 0; bit < cues.length; bit++) if (set & (1 << bit)) weight += cues[bit]!.weight;
  return weight;
}

function cuesWhere({ cues }: Pick<Rule, "cues">, holds: (cue: Cue) => unknown): number {
  return cues.reduce((set, { name }, bit) => (holds(CUES[name]) ? set | (1 << bit) : set), 0);
}

export function trustedCues(rule: Pick<Rule, "cues">, broken: Broken): number {
  return cuesWhere(rule, ({ family }) => !broken.includes(family!));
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
      if (document.isExcerpt && test.cue.isUnseen?.(document, node)) cues |= test.bit;
      else if ((span ? test.cue.ofSpan!(document, span, rank!) : test.read!(node)) === test.hash) cues |= test.bit;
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
  const contests = [0, ...rule.rivals].map((rival) => trusted & ~rival);
  const shareOf = (cues: number, telling: number) =>
    telling ? weightOf(rule, cues & telling) / weightOf(rule, telling) : 0;
  const wins = (cues: number) => contests.every((telling) => shareOf(cues, telling) >= MIN_VOTE);
  const near = cuesWhere(rule, ({ counts, family }) => !counts && family !== "paths");
  // A place that has moved is still clear if its own surroundings tell it from the rival.
  const clarityOf = (cues: number) => {
    const votes = contests.map((telling) => Math.max(shareOf(cues, telling), shareOf(cues, telling & near)));
    return Math.min(1, 0.5 + 0.7 * Math.min(...votes));
  };
  const accepted = (share: number) => sight(document, rule, share, broken).filter(({ cues }) => wins(cues));
  const judged = ({ span, cues, holder }: Sighting, others: Sighting[]): Match => {
    if (!document.isExcerpt) return { span, cues, holder, clarity: clarityOf(cues), isFirm: true };
    // The place must win even if it lacks every cue that cannot be seen, and the others have them all.
    const seen = cues & ~cuesWhere(rule, (cue) => cue.isUnseen?.(document, document.nodes[holder]!));
    const isAhead = (other: Sighting) =>
      other.holder === holder || other.span.text === span.text || weightOf(rule, other.cues) < weightOf(rule, seen);
    const clarity = clarityOf(seen);
    const isFirm =
      clarity === 1 &&
      wins(seen) &&
      shareOf(seen, trusted) >= MIN_SHARE[many ? "many" : "one"] &&
      others.every(isAhead);
    return { span, cues, holder, clarity, isFirm };
  };
  if (many) return accepted(MIN_SHARE.many).map((sighting) => judged(sighting, []));
  // The best place nearly always has most cues, and a narrow search rules out the other nodes far sooner.
  const clear = document.isExcerpt ? [] : accepted(MIN_SHARE.clear);
  const places = clear.length ? clear : accepted(MIN_SHARE.one);
  const best = maxBy(places, ({ cues }) => weightOf(rule, cues));
  return best ? [judged(best, places)] : [];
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
