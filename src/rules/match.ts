// Decides which of the places that have a rule's cues are its values.

import { CUT, type Document, type Node, nodesByPath, readRest, type Span } from "../document/tree.ts";
import { maxBy } from "../util/collections.ts";
import { type Broken, type CueMatch, cuesWhere, findCueMatches, trustedCues, weightOf } from "./cue-match.ts";
import { CUES, type Cue, type CueName, nodeCue } from "./cues.ts";
import type { Rule } from "./rule.ts";
import { MATCHING } from "./tuning.ts";

export interface Match {
  rule: Rule;
  span: Span;
  /** The bit set of the rule's cues that the place has. */
  cues: number;
  /** From 0 to 1. Under 1, the place has changed since the rule was made. */
  clarity: number;
  /** False if what an excerpt leaves out could decide against the place. */
  isFirm: boolean;
}

const HEAD = "/html/head/";
/** With this many texts after it, a place in embedded data is whole, and so is what its cues look at. */
const CLEAR_OF_REST = 8;
const REDESIGNS: Broken[] = [[], ["paths"], ["classes"], ["paths", "classes"]];

/** The share of the `telling` cues that a place has, by weight. */
function shareOf(rule: Rule, cues: number, telling: number): number {
  if (!(telling & ~cues)) return telling ? 1 : 0;
  return weightOf(rule, cues & telling) / weightOf(rule, telling);
}

/**
 * A place's share in its closest contest. Against each rival, only the cues that told the value from that rival vote:
 * so a value that an inserted row has moved still wins, and the neighbour that took an absent value's place loses.
 * The cues in `enough` may win a contest by themselves.
 */
function voteOf(rule: Rule, cues: number, trusted: number, enough = 0): number {
  let vote = Math.max(shareOf(rule, cues, trusted), shareOf(rule, cues, trusted & enough));
  for (const rival of rule.rivals) {
    const telling = trusted & ~rival;
    const own = shareOf(rule, cues, telling & enough);
    if (own < vote) vote = Math.min(vote, Math.max(own, shareOf(rule, cues, telling)));
  }
  return vote;
}

/** A place that has moved is still clear if its own surroundings tell it from the rivals. */
function clarityOf(rule: Rule, cues: number, trusted: number): number {
  const unmoved = cuesWhere(rule, ({ counts, family }) => !counts && family !== "paths");
  return Math.min(1, MATCHING.clarity.base + MATCHING.clarity.perVote * voteOf(rule, cues, trusted, unmoved));
}

/** The places that a rule accepts. */
export function matchRule(document: Document, rule: Rule, many: boolean, broken: Broken = []): Match[] {
  const block = rule.path.startsWith(HEAD) ? rule.path.slice(HEAD.length).split(/[/[]/, 1)[0]! : "";
  if (document.unread?.tags.has(block)) {
    // A value that is clear and in its place spares the rest, which may be a hundred times as long.
    const early = many ? [] : matchIn(document, rule, many, broken);
    const isFinal = (match: Match) =>
      match.clarity === 1 &&
      !lacksCue(match, "path") &&
      match.span.node.endLeaf + CLEAR_OF_REST < document.leaves.length;
    if (early.some(isFinal)) return early;
    readRest(document);
  }
  return matchIn(document, rule, many, broken);
}

function matchIn(document: Document, rule: Rule, many: boolean, broken: Broken): Match[] {
  // A redesign of the rest of the page takes nothing from a place that is clear by all its cues.
  const intact = broken.length && !many ? matchIn(document, rule, many, []) : [];
  if (intact[0]?.clarity === 1) return intact;
  const trusted = trustedCues(rule, broken);
  const accepted = (share: number, groups?: Node[][]) =>
    findCueMatches(document, rule, share, broken, groups).filter(
      ({ cues }) => voteOf(rule, cues, trusted) >= MATCHING.minVote,
    );
  const judged = (place: CueMatch, others: CueMatch[], share: number): Match =>
    document.isExcerpt
      ? judgedInExcerpt(document, rule, place, others, share)
      : { rule, span: place.span, cues: place.cues, clarity: clarityOf(rule, place.cues, trusted), isFirm: true };
  if (many) return accepted(MATCHING.share.many).map((place) => judged(place, [], MATCHING.share.many));
  const bestOf = (places: CueMatch[]) => maxBy(places, ({ cues }) => weightOf(rule, cues));
  const bestAbove = (share: number, places = accepted(share)) => {
    const best = bestOf(places);
    return best && judged(best, places, share);
  };
  // The best place nearly always lies on the rule's own path, and a search for what could beat it soon rules out the rest.
  const groups = nodesByPath(document);
  const onPath = groups.get(rule.cues.find(({ name }) => name === "path")?.hash ?? 0);
  const near = onPath ? accepted(MATCHING.share.likely, [onPath]) : [];
  const toBeat = bestOf(near);
  const { likely, clear: usual } = MATCHING.share;
  const share = toBeat ? Math.max(likely, shareOf(rule, seenCues(document, rule, toBeat), trusted)) : usual;
  const offPath = [...groups.values()].filter((nodes) => nodes !== onPath);
  const places = [...near, ...accepted(share, offPath)].sort((a, b) => a.holder.index - b.holder.index);
  const clear = bestAbove(share, places);
  const best = clear?.isFirm ? clear : bestAbove(MATCHING.share.one);
  return best ? [best] : [];
}

/**
 * Those of a place's cues that it has for certain. In the samples, nothing that an excerpt empties changed a cue that the
 * excerpt shows for the value, so such a cue counts for a place with the value's path and class.
 */
function seenCues(document: Document, rule: Rule, { cues, holder }: CueMatch): number {
  if (!document.isExcerpt) return cues;
  const isAlike = !lacksCue({ rule, cues }, "path") && !lacksCue({ rule, cues }, "kind");
  const isUnseen = (cue: Cue, hash: number) =>
    cue.isUnseen && !(isAlike && nodeCue(cue, document, holder) === hash) && cue.isUnseen(document, holder, hash);
  return cues & ~cuesWhere(rule, isUnseen);
}

/** The place must lie on its path, and win even if it lacks every cue that cannot be seen while the others have them all. */
function judgedInExcerpt(document: Document, rule: Rule, place: CueMatch, others: CueMatch[], share: number): Match {
  const { span, cues, holder } = place;
  const all = trustedCues(rule, []);
  const seen = seenCues(document, rule, place);
  const isBeaten = (other: CueMatch) =>
    other.holder === holder || other.span.text === span.text || weightOf(rule, other.cues) < weightOf(rule, seen);
  const clarity = clarityOf(rule, seen, all);
  // An element is emptied of its icons too, and without a mark if it has no text.
  const mayBeCutOff = (cue: Cue) =>
    cue === CUES.icon || document.text[cue.wording?.(document, span)?.start ?? -1] === CUT;
  // Only the whole page shows which cues a redesign has broken.
  const hasSurelyMoved = () => {
    const possible = cues | cuesWhere(rule, mayBeCutOff);
    return REDESIGNS.every((broken) => clarityOf(rule, possible, trustedCues(rule, broken)) < 1);
  };
  const isFirm =
    !lacksCue({ rule, cues }, "path") &&
    (clarity === 1 || hasSurelyMoved()) &&
    shareOf(rule, seen, all) >= share &&
    voteOf(rule, seen, all) >= MATCHING.minVote &&
    others.every(isBeaten);
  return { rule, span, cues, clarity, isFirm };
}

/** What rules find in a document: the first rule's one value, or the values of all of them, in order. */
export function findWith(document: Document, rules: Rule[], many: boolean, broken: Broken = []): Match[] {
  const found: Match[] = [];
  for (const rule of rules) {
    const matches = matchRule(document, rule, many, broken);
    if (matches.length && !many) return matches;
    for (const match of matches) found.push(match);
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

export function lacksCue({ rule, cues }: Pick<Match, "rule" | "cues">, name: CueName): boolean {
  return rule.cues.some((cue, at) => cue.name === name && !(cues & (1 << at)));
}

export function digitShare(text: string): number {
  let digits = 0;
  for (let at = 0; at < text.length; at++) if (text[at]! >= "0" && text[at]! <= "9") digits++;
  return digits / (text.length || 1);
}

export function passesCheck({ check }: Rule, { text }: Span): boolean {
  return text.length <= check.maxLength && digitShare(text) >= check.minDigits;
}
