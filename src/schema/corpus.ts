import type { Label } from "./labels.ts";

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
