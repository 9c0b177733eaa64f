// The reasons to doubt a value on one page. To add one, add an entry here and run `npm run calibrate`.

import { type Document, Flag } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { tally } from "../../util/collections.ts";
import type { MoneyMention } from "../../values/money-forms.ts";
import type { Baseline } from "../rule.ts";
import { CHECKING } from "../tuning.ts";
import { amountOf, hasRoles, hasUnit, type Role, roleOf, termBefore } from "./roles.ts";
import { neighboursOf, rivalKey, rivalsOf, type Setting } from "./setting.ts";

/** One column of one page, with what its rule's samples showed. */
export interface Case {
  document: Document;
  column: Column;
  usual: Baseline;
  wanted: Role | undefined;
}

/** A place that may hold the value. */
export interface Place extends Setting {
  /** Whether the copies that always agreed with the value agree with this. Undefined if the page has none. */
  isConfirmed: boolean | undefined;
  /** Set for the rule's own answer, if it won on few of its cues. */
  hasMoved?: boolean;
  /** Set if it has also left the element that held it, which the page still has. */
  hasStrayed?: boolean;
  /** Set if its element has another class than in the samples. */
  isRestyled?: boolean;
}

interface Check {
  /** How a warning puts it. */
  says: string;
  /** A place that fails this is not the value. Other checks lower its confidence. */
  isVeto?: boolean;
  fails(place: Place, at: Case): unknown;
}

const isNew = (words: number, usual: number[] | undefined) => usual !== undefined && !usual.includes(words);
/** All of several samples had the same words, and these are others. */
const isReplaced = (words: number, usual: number[] | undefined, { samples }: Baseline) =>
  words && samples > 1 && usual?.length === 1 && usual[0] && usual[0] !== words;

function hasOtherRole({ role }: Place, { usual, wanted, column }: Case): boolean {
  if (role === wanted || usual.roles.includes(role)) return false;
  // Where the regular price was labelled only while it was struck out, the one price of a page is not it.
  if (role === "plain" || role === "current")
    return wanted === "former" && !usual.roles.some((each) => each === "plain" || each === "current");
  if (role === "published") return wanted === "updated";
  // A price by the month or the metre may be the only one, and a salary has its period as part of its value.
  if (role === "rate" || (role === "instalment" && column.type === "money-range")) return false;
  // A receipt has discounts and shipping among its rows.
  return column.shape === "one" || role === "former";
}

function isRelabelled({ anchor, before, after, isConfirmed }: Place, { document, usual }: Case): boolean {
  if (!anchor || isConfirmed) return false;
  // The word after a plain number says what it counts.
  const isConvertible = usual.isMeasure && hasUnit(anchor);
  if (usual.type === "number" && !isConvertible && isReplaced(after, usual.after, usual)) return true;
  // Words that are known are judged by their role.
  return (
    Boolean(isReplaced(before, usual.before, usual)) &&
    !termBefore(document, anchor) &&
    !(anchor.mention as MoneyMention).bound
  );
}

/** Some themes strike out a copy of the price on every page, and leave it to a style sheet to hide that. */
function isNotReduced(place: Place, { document, column, usual, wanted }: Case): boolean {
  if (wanted !== "former" || place.role !== "former" || !usual.rivals?.length || usual.roles.length > 1) return false;
  const prices = neighboursOf(document, place, column).filter((other) =>
    ["plain", "current"].includes(roleOf(document, other)),
  );
  return prices.length > 0 && prices.every((price) => amountOf(price) === amountOf(place.anchor!));
}

function hasNewRival(place: Place, { document, column, usual }: Case): boolean {
  if (!usual.rivals) return false;
  const keys = rivalsOf(document, place, column).map((rival) => rivalKey(document, rival));
  return [...tally(keys)].some(([key, count]) => count > usual.rivals!.filter((each) => each === key).length);
}

const TABLE = {
  struck: {
    says: "is struck out",
    isVeto: true,
    fails: ({ state }, { usual, wanted }) => state & ~usual.state & Flag.struck && wanted !== "former",
  },
  hidden: {
    says: "is hidden",
    isVeto: true,
    fails: ({ state }, { usual, column }) => state & ~usual.state & Flag.hidden && column.shape === "one",
  },
  other_role: { says: "is marked as another kind of amount or date", isVeto: true, fails: hasOtherRole },
  not_reduced: { says: "is no higher than the price beside it", isVeto: true, fails: isNotReduced },
  relabelled: { says: "has another label", isVeto: true, fails: isRelabelled },
  bare: {
    says: "has no currency",
    isVeto: true,
    fails: ({ isBare, anchor, isConfirmed }, { usual, document }) =>
      isBare &&
      !usual.isBare &&
      usual.type === "money" &&
      !isConfirmed &&
      anchor!.text.length < anchor!.node.end - anchor!.node.start &&
      document.kind === "page",
  },
  strayed: {
    says: "stands in another part of the page",
    isVeto: true,
    fails: ({ hasStrayed, isConfirmed }) => hasStrayed && !isConfirmed,
  },
  rival: { says: "has a new rival beside it", fails: hasNewRival },
  new_words: {
    says: "has new words next to it",
    fails: ({ before, after }, { usual }) => isNew(before, usual.before) || isNew(after, usual.after),
  },
  rate: { says: "is a rate", fails: ({ role }, { usual }) => role === "rate" && !usual.roles.includes(role) },
  unread: {
    says: "is only a part of its text",
    fails: ({ hasRest }, { usual, column }) => hasRest && !usual.hasRest && column.shape === "one",
  },
  outsized: {
    says: "is far larger than the labelled values",
    fails: ({ span }, { usual }) => usual.largest !== undefined && amountOf(span) > CHECKING.outsized * usual.largest,
  },
  // A text or a phone number often differs from its copy in spelling, so there a copy only settles other doubts.
  contradicted: {
    says: "disagrees with the embedded data",
    fails: ({ isConfirmed }, { usual }) => hasRoles(usual.type ?? "") && isConfirmed === false,
  },
  moved: { says: "has moved", fails: ({ hasMoved }) => hasMoved },
} satisfies Record<string, Check>;

export type Doubt = keyof typeof TABLE;
export const CHECKS: Record<Doubt, Check> = TABLE;
export const DOUBTS = Object.keys(TABLE) as Doubt[];

export function doubtsOf(place: Place, at: Case): Doubt[] {
  return DOUBTS.filter((name) => CHECKS[name].fails(place, at));
}

export const isVetoed = (doubts: Doubt[]) => doubts.some((name) => CHECKS[name].isVeto);
