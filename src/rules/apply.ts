import type { Habits } from "../annotate/types.ts";
import { own } from "../collections.ts";
import type { Column, Schema } from "../columns.ts";
import type { Document, Span } from "../document/tree.ts";
import type { Origin } from "../types.ts";
import { type Broken, findWith, passesCheck } from "./match.ts";
import { assembleRows, type Cells } from "./rows.ts";
import type { Template } from "./rule.ts";

export interface Found {
  span: Span;
  confidence: number;
  origin: Origin;
  habits: Habits;
  failedCheck?: boolean;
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
  const find = (column: Column): Found[] => {
    const stored = own(columns, column.key);
    if (!stored) return [];
    const { origin, habits } = stored;
    return findWith(document, stored.rules, column.shape !== "one", broken).map(({ span, vote, rule }) => ({
      span,
      origin,
      habits,
      // A narrow vote means that the place has changed since the rule was made.
      confidence: stored.confidence * Math.min(1, 0.5 + 0.7 * vote),
      failedCheck: !passesCheck(rule, span),
    }));
  };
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
