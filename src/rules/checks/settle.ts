// Checks a rule's answer. A doubted one competes with the places near it and with the page's copies of the value.

import { type Document, Flag, type Span } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { isStrong, lineAround, mentionsIn } from "../../template/mentions.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { topBy } from "../../util/collections.ts";
import { valueKey } from "../locate.ts";
import { lacksCue, type Match } from "../match.ts";
import type { Baseline, Rule } from "../rule.ts";
import { CHECKING } from "../tuning.ts";
import { homeAt, impliedBaseline, wantedRole } from "./baseline.ts";
import { type Case, type Doubt, doubtsOf, isVetoed, type Place } from "./checks.ts";
import type { Signal } from "./confidence.ts";
import { agrees, copiesAt } from "./copies.ts";
import { amountOf, hasRoles } from "./roles.ts";
import { neighboursOf, rejoined, rivalKey, settingOf, valueIn } from "./setting.ts";

export interface Verdict {
  /** Why the rule's own answer was doubted. */
  doubts: Doubt[];
  /** The value. Several are tied, and none means that no place is fit. */
  chosen: { span: Span; signals: Signal[] }[];
}

interface Contender extends Place {
  doubts: Doubt[];
}

const caseOf = (document: Document, column: Column, usual: Baseline): Case => ({
  document,
  column,
  usual,
  wanted: wantedRole(column, usual),
});
const copiesIn = ({ document, usual }: Case) => usual.copies.flatMap((path) => copiesAt(document, path, usual.type));
/** A path that holds several values, as variants or breadcrumbs do, can confirm one and supply none. */
function soleCopy({ document, usual }: Case): Span[] {
  const byPath = usual.copies.map((path) => copiesAt(document, path, usual.type));
  return byPath.find((copies) => new Set(copies.map(valueKey)).size === 1)?.slice(0, 1) ?? [];
}

const isCopy = ({ span }: Place) => (span.node.flags & Flag.embedded) !== 0;
const keyOf = ({ span, anchor = span }: Place) => valueKey(anchor);

const homesIn = ({ document, usual }: Case) => usual.homes.flatMap((home) => homeAt(document, home) ?? []);

function mentionsAtHome(at: Case): Span[] {
  const {
    document,
    usual: { type },
  } = at;
  const byHome = homesIn(at).map((home) => mentionsIn(document, home, type!).filter(isStrong));
  return (hasRoles(type!) && byHome.find(({ length }) => length)) || [];
}

function contenderAt(
  at: Case,
  span: Span,
  anchor?: Span,
  moved?: Pick<Place, "hasMoved" | "hasStrayed" | "isRestyled">,
): Contender {
  const [setting, copies] = [settingOf(at.document, span, at.usual.type, anchor), copiesIn(at)];
  const place = {
    ...setting,
    ...moved,
    isConfirmed: copies.length ? copies.some((copy) => agrees(copy, setting)) : undefined,
  };
  return { ...place, doubts: doubtsOf(place, at) };
}

function contendersAt(at: Case, spans: Span[]): Contender[] {
  return spans.flatMap((span) => {
    const value = span.mention ? valueIn(at.document, at.column, span) : span;
    return value ? [contenderAt(at, value, span.mention && span)] : [];
  });
}

/** Undefined if the answer passes every check. */
export function settle(document: Document, column: Column, match: Match): Verdict | undefined {
  const at = caseOf(document, column, match.rule.baseline ?? impliedBaseline(document, match));
  if (column.shape !== "one" && at.usual.type !== "money") return undefined;
  const hasMoved = column.shape === "one" && match.clarity < 1;
  const isRestyled = lacksCue(match, "kind");
  const home = hasMoved ? homesIn(at).at(-1) : undefined;
  const hasStrayed = home && (match.span.start < home.start || match.span.start >= home.end);
  const answer = contenderAt(at, match.span, undefined, { hasMoved, hasStrayed, isRestyled });
  if (!answer.doubts.length) return undefined;
  // A text column that holds one amount may now hold two.
  const [own = answer] = answer.anchor && !answer.span.mention ? contendersAt(at, [answer.anchor]) : [];
  const whole = answer.doubts.includes("unread") && !answer.anchor && rejoined(document, answer.span);
  if (whole) return { doubts: answer.doubts, chosen: [{ span: whole, signals: ["overruled", "text"] }] };
  const neighbours = hasStrayed ? mentionsAtHome(at) : neighboursOf(document, answer, column);
  const kept = neighbours.length ? { ...own, doubts: answer.doubts } : answer;
  return { doubts: answer.doubts, chosen: choose(at, [kept, ...contendersAt(at, neighbours)], kept) };
}

/** For a rule that finds nothing: the value in the element where it used to stand, or in its copies. */
export function recover(document: Document, column: Column, usual: Baseline, isExpected: boolean): Verdict {
  const at = caseOf(document, column, usual);
  const inHome = contendersAt(at, mentionsAtHome(at));
  const hasFormer = inHome.some(({ role }) => role === "former");
  const isPlain = ({ role, doubts }: Contender) => role === "plain" && (hasFormer || !doubts.includes("new_words"));
  const isLikely = (place: Contender) =>
    isVetoed(place.doubts) || place.isConfirmed || isMarked(place, at) || (isExpected && isPlain(place));
  return { doubts: [], chosen: choose(at, inHome.filter(isLikely)) };
}

/** Whether a place that the classifier names passes the checks, and is not one that the rule knew to be wrong. */
export function mayStandIn(document: Document, column: Column, { baseline, cues }: Rule, span: Span): boolean {
  const around = surroundingsOf(document);
  const [label, usualLabel] = [around.phrase(around.label(span.node)), cues.find(({ name }) => name === "label")?.hash];
  if (!baseline || (label && label !== usualLabel)) return false;
  const at = caseOf(document, column, baseline);
  const place = contenderAt(at, span);
  if (isVetoed(place.doubts) || place.doubts.includes("outsized")) return false;
  return !(place.anchor && (isOldRival(place, at) || keyOf(place) === "0"));
}

const isMarked = ({ role }: Place, { wanted }: Case) => role === (wanted ?? "current");

function isOldRival({ anchor, span }: Place, { document, usual }: Case): boolean {
  return usual.rivals?.includes(rivalKey(document, anchor ?? span)) === true;
}

/** Whether an amount may be what another was cut to. Unless that one is marked as the former, it must come first. */
function isReduced(place: Place, others: Place[]): boolean {
  if (place.anchor?.mention?.type !== "money" || isCopy(place)) return false;
  return others.some(({ anchor, role }) => {
    const share = anchor ? amountOf(place.anchor!) / amountOf(anchor) : 1;
    if (role === "former") return share < 1 && share >= CHECKING.leastShare.bare;
    return share < 1 && share >= CHECKING.leastShare.unmarked && anchor!.start < place.span.start;
  });
}

const isOnOneLine = ({ document }: Case, a: Place, b: Place) =>
  lineAround(document, a.span.start).start === lineAround(document, b.span.start).start;

/** To have no words is something in common with the rule's place only for one that stands right beside it. */
function isIdentified({ before, span }: Place, { usual }: Case, answer: Place | undefined): boolean {
  if (!usual.before && usual.rivals && span.mention) return false;
  return (
    before !== 0 || !answer || Math.abs(span.node.firstLeaf - answer.span.node.firstLeaf) <= CHECKING.reach.phrases
  );
}

function choose(at: Case, shown: Contender[], answer?: Contender): Verdict["chosen"] {
  const fit = shown.filter(({ doubts }) => !isVetoed(doubts));
  // A copy that repeats a struck-out price is out of date.
  const refuted = new Set(shown.filter((place) => !fit.includes(place) && place.role !== "plain").map(keyOf));
  const copies = contendersAt(at, soleCopy(at)).filter((copy) => !refuted.has(keyOf(copy)));
  const { merit } = CHECKING;
  const isAnswerOut = !fit.includes(answer!);
  const isOld = (place: Contender) =>
    place !== answer && isOldRival(place, at) && !(isAnswerOut && isMarked(place, at));
  const isContested = fit.some((place) => place !== answer && !isOld(place) && keyOf(place) !== keyOf(answer ?? place));
  const meritOf = (place: Contender) => {
    if (isCopy(place) && place !== answer) return merit.copy;
    const hasOwnWords = !place.doubts.includes("new_words") && (place === answer || isIdentified(place, at, answer));
    return (
      (place.isConfirmed ? merit.confirmed : 0) +
      (isMarked(place, at) ? (at.wanted ? merit.wanted : merit.current) : 0) +
      (hasOwnWords ? merit.ownWords : 0) +
      (place === answer && (hasOwnWords || !(isContested || (place.isRestyled && shown.length > fit.length)))
        ? merit.ownPlace
        : 0) +
      (isAnswerOut && answer && answer.role !== "former" && isOnOneLine(at, place, answer) ? merit.rest : 0) +
      (isOld(place) ? merit.oldRival : 0) +
      ((place.doubts.includes("rate") && (place !== answer || place.isConfirmed === false)) ||
      (place.role === "former" && at.wanted !== "former")
        ? merit.aside
        : 0) +
      (isReduced(place, shown) ? merit.reduced : 0)
    );
  };
  // With the rule's answer out, a neighbour must be more than what is left.
  const isLeftOver = (place: Contender) =>
    meritOf(place) < (isAnswerOut || shown.length > fit.length ? merit.least : 0);
  const ranked = topBy([...fit.filter((place) => !isLeftOver(place)), ...copies], meritOf);
  const best = ranked.filter(
    (place, rank) =>
      meritOf(place) > meritOf(ranked[0]!) - merit.tie &&
      ranked.findIndex((other) => keyOf(other) === keyOf(place)) === rank,
  );
  return best.map((place) => {
    const isOwn = answer !== undefined && keyOf(place) === keyOf(answer);
    const isUnshown = isCopy(place) && place !== answer;
    const how = {
      overruled: !isOwn,
      confirmed: place.isConfirmed && !isUnshown,
      marked: isMarked(place, at) || shown.some(({ role }) => role === "former"),
      unshown: isUnshown,
      undercut: fit.some((other) => !isOldRival(other, at) && isReduced(other, [place])),
      tied: best.length > 1,
      text: !place.anchor,
    };
    const signals = Object.entries(how).flatMap(([signal, holds]) => (holds ? [signal as Signal] : []));
    return { span: place.span, signals: [...(isUnshown ? [] : place.doubts), ...signals] };
  });
}

/** The former price that stands beside a price, for a column that asks for one and has no place for it. */
export function formerBeside(document: Document, column: Column, price: Span): Verdict {
  const setting = settingOf(document, price, "money");
  const beside = setting.anchor ? neighboursOf(document, setting, column) : [];
  const former = beside.flatMap((anchor) => {
    const span = valueIn(document, column, anchor);
    const { role, state } = settingOf(document, anchor, "money");
    return span && role === "former" && !(state & Flag.hidden) && amountOf(anchor) > amountOf(setting.anchor!)
      ? [span]
      : [];
  });
  const [nearest] = topBy(former, ({ start }) => -Math.abs(start - price.start));
  return { doubts: [], chosen: nearest ? [{ span: nearest, signals: ["overruled", "marked"] }] : [] };
}
