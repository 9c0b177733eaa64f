/** One page or mail to read. A string body is text that is already decoded. */
export interface InputDocument {
  body: Uint8Array | string;
  contentType?: string;
  id?: string;
  url?: string;
  source?: string;
}

export interface MoneyRange {
  min: number | null;
  max: number | null;
  currency: string | null;
  period: string | null;
}

export type Scalar = string | number | boolean | MoneyRange;
export type Row = Record<string, Scalar | null>;
export type Value = Scalar | Scalar[] | Row[] | null;

export type Origin = "labelled" | "reviewed" | "inferred";

export interface FoundEvidence {
  text: string;
  confidence: number;
  origin: Origin;
  path: string;
  currency?: string;
}

export interface NullEvidence {
  reason: "absent" | "unsure" | "failed_check";
  text?: string;
  confidence?: number;
  path?: string;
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

export interface Result {
  id: string;
  status: "ok" | "partial" | "no_record" | "error";
  method: "rules" | "aligned" | "single" | null;
  source: string | null;
  template: string | null;
  signature: string | null;
  model: string;
  record: Record<string, Value>;
  evidence: Record<string, Evidence>;
  warnings: string[];
  /** With the `explain` option: the top 3 candidates by column key. */
  candidates?: Record<string, Candidate[]>;
  error?: { code: string; message: string };
}

/** One line of labels.jsonl, without its `page`. */
export interface Label {
  url?: string;
  fields: Record<string, unknown>;
  also?: Record<string, unknown[]>;
  partial?: boolean;
}

export interface CorpusDocument {
  id: string;
  contentType?: string;
  label?: Label;
  /** Called when the document is needed, so that a corpus need not fit in memory. */
  load(): Promise<Uint8Array | string>;
}

export interface CorpusSource {
  name: string;
  documents: CorpusDocument[];
}

export interface Corpus {
  name: string;
  schema: unknown;
  settings?: unknown;
  sources: CorpusSource[];
}

/** Something in a corpus that training had to pass over. */
export interface Problem {
  source: string;
  document: string;
  message: string;
  column?: string;
  value?: unknown;
  nearest?: string;
}

export type Progress = (stage: string, done: number, total: number) => void;
