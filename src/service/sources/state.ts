// A source's state says how a run may change its rules. Its stamps say whether a run has anything to do.

import type { Change, Sign } from "../../api/domain.ts";
import { SUMMARY_VERSION } from "../../model/summary.ts";
import type { Counts } from "../traffic/counts.ts";

/**
 * - `learning`: new rules serve, unless they would change a value that no label asked for.
 * - `held`: it was rolled back, so new rules wait for review.
 * - `heldWithDomain`: the same after the domain's rollback. A new model lifts it too.
 * - `tainted`: its rules were learnt from something erased. They serve until a run has learnt them afresh.
 */
export type SourceState = "learning" | "held" | "heldWithDomain" | "tainted";

/** The state that each event leads to. */
const TRANSITIONS = {
  rolledBack: "held",
  domainRolledBack: "heldWithDomain",
  accepted: "learning",
  erased: "tainted",
  retaught: "learning",
} as const;

export type SourceEvent = keyof typeof TRANSITIONS;

/** Nothing that a person does lifts a taint. */
export const nextState = (state: SourceState, event: SourceEvent): SourceState =>
  state === "tainted" && event !== "retaught" ? state : TRANSITIONS[event];

export const isHeld = ({ state }: SourceRecord) => state === "held" || state === "heldWithDomain";

/** A rules object in R2, and the hosts that it answers to. */
export interface RulesFile {
  hash: string;
  hosts: string[];
  /** How the rules did on the source's documents. */
  usual?: Counts;
}

export interface Proposal {
  rules: RulesFile;
  changes: Change[];
}

/** What a source's rules were last made from. */
export interface CompileStamp {
  compileKey: string | null;
  compiledAt: number;
  /** The model's hash. */
  compiledWith: string | null;
  /** The value of `labelledAt` then. */
  compiledLabels: number;
}

export interface SourceRecord extends CompileStamp {
  name: string;
  state: SourceState;
  documents: number;
  bytes: number;
  /** The ticks of the last change to its documents or labels, its labelled documents, its samples and its rules. */
  changedAt: number;
  labelledAt: number;
  sampledAt: number;
  servedAt: number;
  /** What its summary was made from, and by which code. */
  studyKey: string | null;
  summaryVersion: string | null;
  /** Hashes of objects in R2. `dismissed` are rules that a person has turned down. */
  summary: string | null;
  rules: string | null;
  corrections: string | null;
  dismissed: string | null;
  hosts: string[];
  proposal: Proposal | null;
}

export const studyKeyOf = ({ changedAt }: SourceRecord, definitionKey: string) =>
  `${SUMMARY_VERSION}:${changedAt}:${definitionKey}`;

/** A sign of drift counts, since it may come after the documents that mend it. */
export function compileKeyOf(source: SourceRecord, schemaKey: string | undefined, signs: Sign[]): string {
  const { studyKey, changedAt, sampledAt } = source;
  return [`${studyKey}:${changedAt}:${sampledAt}:${schemaKey}`, ...signs.map(({ column }) => column)].join(":");
}

export const isLabelled = ({ labelledAt }: SourceRecord) => labelledAt > 0;

export const hasNewLabels = ({ labelledAt, compiledLabels }: SourceRecord) => labelledAt !== compiledLabels;

export const needsStudy = (source: SourceRecord, definitionKey: string) =>
  isLabelled(source) && source.studyKey !== studyKeyOf(source, definitionKey);
