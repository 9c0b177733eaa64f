import type { Document, Span } from "../document/tree.ts";
import type { Column, Schema } from "../schema/columns.ts";
import type { Origin } from "../schema/result.ts";
import { own } from "../util/collections.ts";
import type { Conventions } from "../values/types.ts";
import type { Doubt } from "./checks/checks.ts";
import { type Signal, shareLeft } from "./checks/confidence.ts";
import { isAllSeen } from "./checks/extent.ts";
import { isFormerPrice } from "./checks/roles.ts";
import { formerBeside, recover, settle, type Verdict } from "./checks/settle.ts";
import { withoutClutter } from "./clutter.ts";
import type { Broken } from "./cue-match.ts";
import { findWith, type Match, matchRule, passesCheck } from "./match.ts";
import type { Cells } from "./row-context.ts";
import { assembleRows } from "./rows.ts";
import type { ColumnRules, Template } from "./rule.ts";
import { CHOOSING } from "./tuning.ts";

export interface Found {
  span: Span;
  confidence: number;
  origin: Origin;
  conventions: Conventions;
  /** The place in the template, if a rule found the value. */
  path?: string;
  /** For an enum or a boolean: the position in the schema of the option that the span means. */
  option?: number;
  failedCheck?: boolean;
  /** See `Match`. */
  isFirm?: boolean;
  /** Set if the rule's own answer was doubted, or if it had none. */
  review?: Review;
}

export interface Review {
  /** The rule's own answer, and the checks that it failed. */
  answer: Span | undefined;
  doubts: Doubt[];
  /** What the confidence was worked out from. Undefined if no place was chosen, and the value is `null`. */
  signals: Signal[] | undefined;
  /** The places among which the checks could not decide. */
  tied: Found[];
}

/** What was found in one document, before it is typed. */
export interface Findings {
  /** Set where the markup states several records. */
  holdsSeveral?: boolean;
  /** By column key. */
  values: Map<string, Found[]>;
  /** By property name. */
  rows: Map<string, Cells<Found>[]>;
  /** By column key: the rules that were applied. */
  rules?: Map<string, ColumnRules | undefined>;
}

const MAX_PRICE_LENGTH = 32;

/** The one applier: runs a template's rules on a document. */
export function applyRules(
  document: Document,
  schema: Schema,
  columns: Template["columns"],
  broken: Broken = [],
): Findings {
  const find = (column: Column) => findColumn(document, column, columns, broken);
  const findings: Findings = { values: new Map(), rows: new Map(), rules: new Map(Object.entries(columns)) };
  for (const property of schema.properties) {
    const [first] = property.columns;
    if (first!.shape !== "cell") {
      findings.values.set(first!.key, find(first!));
      continue;
    }
    const cells = property.columns.flatMap((column) => find(column).map((found) => ({ ...found, key: column.key })));
    findings.rows.set(property.name, assembleRows(cells, columns));
  }
  for (const column of schema.columns.filter(isFormerPrice)) {
    if (column.shape !== "one" || findings.values.get(column.key)!.some(isGiven)) continue;
    const former = formerPrice(document, column, own(columns, column.key), findings);
    if (former.length) findings.values.set(column.key, former);
  }
  return findings;
}

/** False for an answer that the checks turned down. */
export const isGiven = ({ review }: Found) => !review || review.signals !== undefined;

/** Labels taken on full-price pages show no former price, which yet stands beside the price once that is cut. */
function formerPrice(
  document: Document,
  column: Column,
  stored: ColumnRules | undefined,
  { values }: Findings,
): Found[] {
  if (!stored || (stored.origin === "reviewed" && !stored.rules.length)) return [];
  const prices = [...values].flatMap(([key, all]) =>
    key !== column.key && all.length === 1 ? all.filter(isGiven) : [],
  );
  const [first] = prices.flatMap(({ span, conventions, review, confidence }) => {
    const base = {
      ...stored,
      conventions,
      confidence: review?.signals ? confidence / shareLeft(review.signals) : confidence,
    };
    return span.text.length > MAX_PRICE_LENGTH ? [] : reviewed(base, formerBeside(document, column, span));
  });
  return first ? [first] : [];
}

export function findColumn(
  document: Document,
  column: Column,
  columns: Template["columns"],
  broken: Broken = [],
): Found[] {
  const stored = own(columns, column.key);
  if (!stored) return [];
  const check = (match: Match): Found[] => {
    const { clarity, isFirm, rule } = match;
    const { origin, conventions, confidence, clutter } = stored;
    const span = clutter ? withoutClutter(document, match.span, clutter) : match.span;
    if (!span) return [];
    // The checks know a value by its neighbours and its length, and a long text has neither in any fixed way.
    const verdict = span.blocks ? undefined : settle(document, column, match);
    const found = {
      span,
      origin,
      conventions,
      confidence: confidence * clarity,
      path: rule.path,
      failedCheck: !span.blocks && !passesCheck(rule, span),
      isFirm: isFirm && (!document.isExcerpt || isAllSeen(document, match)),
    };
    return verdict ? reviewed(stored, verdict, found) : [found];
  };
  if (column.shape !== "one") {
    const all = findWith(document, stored.rules, true, broken).flatMap(check);
    // A former price and the current one may both have matched, and come to the same.
    return all.filter(
      (found, at) =>
        !(
          found.review &&
          [all[at - 1], all[at + 1]].some((other, side) => other?.span === found.span && (!other.review || !side))
        ),
    );
  }
  let turnedDown: Found | undefined;
  for (const rule of stored.rules) {
    const [found] = matchRule(document, rule, false, broken).flatMap(check);
    if (found && isGiven(found)) return [turnedDown ? { ...found, isFirm: false } : found];
    turnedDown ??= found;
  }
  if (turnedDown) return [turnedDown];
  const isExpected = stored.presence >= CHOOSING.usual.presence;
  return stored.rules
    .flatMap(({ baseline }) => (baseline ? reviewed(stored, recover(document, column, baseline, isExpected)) : []))
    .slice(0, 1);
}

/** What comes of a verdict. With no place chosen, or several, the rule's answer stays as the evidence for a `null`. */
function reviewed(
  { origin, conventions, confidence }: ColumnRules,
  { doubts, chosen }: Verdict,
  answer?: Found,
): Found[] {
  const review: Review = { answer: answer?.span, doubts, signals: undefined, tied: [] };
  const all = chosen.map(
    ({ span, signals }): Found => ({
      ...(span.start === answer?.span.start && span.end === answer.span.end
        ? answer
        : { span, origin, conventions, isFirm: answer?.isFirm }),
      confidence: confidence * shareLeft(signals),
      review: { ...review, signals },
    }),
  );
  if (all.length === 1) return all;
  const shown = answer ?? all[0];
  return shown ? [{ ...shown, confidence: 0, review: { ...review, tied: all } }] : [];
}

/** A column's values, whether or not they stand in rows. */
export function foundFor({ values, rows }: Findings, { key }: Column): Found[] {
  return values.get(key) ?? [...rows.values()].flat().flatMap((row) => row.get(key) ?? []);
}
