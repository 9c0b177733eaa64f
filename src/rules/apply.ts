import type { Document, Span } from "../document/tree.ts";
import type { Column, Schema } from "../schema/columns.ts";
import type { Origin } from "../schema/result.ts";
import { own } from "../util/collections.ts";
import type { Conventions } from "../values/types.ts";
import type { Broken } from "./cue-match.ts";
import { findWith, passesCheck } from "./match.ts";
import type { Cells } from "./row-context.ts";
import { assembleRows } from "./rows.ts";
import type { Template } from "./rule.ts";

export interface Found {
  span: Span;
  confidence: number;
  origin: Origin;
  conventions: Conventions;
  /** The place in the template, if a rule found the value. */
  path?: string;
  failedCheck?: boolean;
  /** See `Match`. */
  isFirm?: boolean;
}

/** What was found in one document, before it is typed. */
export interface Findings {
  /** By column key. */
  values: Map<string, Found[]>;
  /** By property name. */
  rows: Map<string, Cells<Found>[]>;
  /** Set if stored rules found them, so that the document is of a kind seen in training. */
  isKnownTemplate?: boolean;
}

/** The one applier: runs a template's rules on a document. */
export function applyRules(
  document: Document,
  schema: Schema,
  columns: Template["columns"],
  broken: Broken = [],
): Findings {
  const find = (column: Column) => findColumn(document, column, columns, broken);
  const findings: Findings = { values: new Map(), rows: new Map() };
  for (const property of schema.properties) {
    const [first] = property.columns;
    if (first!.shape !== "cell") {
      findings.values.set(first!.key, find(first!));
      continue;
    }
    const cells = property.columns.flatMap((column) => find(column).map((found) => ({ ...found, key: column.key })));
    findings.rows.set(property.name, assembleRows(cells, columns));
  }
  return findings;
}

export function findColumn(
  document: Document,
  column: Column,
  columns: Template["columns"],
  broken: Broken = [],
): Found[] {
  const stored = own(columns, column.key);
  if (!stored) return [];
  const { origin, conventions } = stored;
  return findWith(document, stored.rules, column.shape !== "one", broken).map(({ span, clarity, isFirm, rule }) => ({
    span,
    origin,
    conventions,
    confidence: stored.confidence * clarity,
    path: rule.path,
    failedCheck: !passesCheck(rule, span),
    isFirm,
  }));
}

/** A column's values, whether or not they stand in rows. */
export function foundFor({ values, rows }: Findings, { key }: Column): Found[] {
  return values.get(key) ?? [...rows.values()].flat().flatMap((row) => row.get(key) ?? []);
}
