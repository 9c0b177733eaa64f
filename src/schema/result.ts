import type { MoneyRange, Scalar } from "../values/types.ts";

export type { MoneyRange, Scalar };
export type Row = Record<string, Scalar | Scalar[] | null>;
export type Value = Scalar | Scalar[] | Row[] | { [member: string]: Value } | null;

export type Origin = "labelled" | "reviewed" | "inferred";

export interface FoundEvidence {
  text: string;
  confidence: number;
  origin: Origin;
  path: string;
  currency?: string;
  /** The checks that the rule's own answer failed on this document. */
  doubts?: string[];
}

export interface NullEvidence {
  reason: "absent" | "unsure" | "failed_check" | "cut_short";
  text?: string;
  confidence?: number;
  path?: string;
  doubts?: string[];
}

export type CellEvidence = FoundEvidence | NullEvidence;
export type Evidence = CellEvidence | CellEvidence[] | Record<string, CellEvidence>[];

/** One of a column's best places in a template, with the features that raised its score most. */
export interface Candidate {
  path: string;
  samples: string[];
  score: number;
  reasons: string[];
}

/** Something that befell a document which has a result all the same. `code` is stable and meant for programs. */
export interface Warning {
  /** The key of the column that it is about, if it is about one. */
  column?: string;
  code: string;
  message: string;
}
export type NoRecordReason = "message_page" | "list_page" | "other_kind" | "no_values";

export interface Result {
  id: string;
  status: "ok" | "partial" | "no_record" | "error";
  /** Why the status is `no_record`. */
  reason?: NoRecordReason;
  method: "rules" | "aligned" | "single" | null;
  source: string | null;
  template: string | null;
  signature: string | null;
  model: string;
  /** Where several domains were tried: the one that fits, or `null` if none does. */
  domain?: string | null;
  /** Where the schema has a nested object or a map, so do `record` and `evidence`. */
  record: Record<string, Value>;
  evidence: Record<string, Evidence>;
  warnings: Warning[];
  /** With the `explain` option: the top 3 candidates by column key. */
  candidates?: Record<string, Candidate[]>;
  error?: { code: string; message: string };
}
