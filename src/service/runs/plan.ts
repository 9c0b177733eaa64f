// What the parts of a run pass on to each other.

import type { Run, RunProblem, Scores } from "../../api/domain.ts";
import type { CompileStamp, Proposal, RulesFile } from "../sources/state.ts";
import type { ModelFile, StoredVersion } from "../versions/versions.ts";

export interface RunOptions {
  /** Fit and publish a model whatever the gate or a rollback says. */
  force?: boolean;
  /** Read every source again. */
  full?: boolean;
}

/** The active run. */
export interface Plan extends RunOptions {
  id: string;
  /** The version that served when the run started. */
  base?: StoredVersion;
  /** Changes whenever the schema or a setting does that a model depends on. */
  definitionKey: string;
  /** The base model has learnt from what was erased since, so any model that can be fitted takes its place. */
  mustRefit: boolean;
  wave: number;
  progressAt: number;
  /** The sources that the model is fitted to, if the run fits one. */
  picked?: string[];
  fit?: LastFit;
  candidate?: ModelFile;
  /** The sources whose rules are in the base model's file, and must outlive it. */
  inherited?: string[];
  /** The base model's scores by today's scorer. */
  baseline?: Scores;
  /** Set once the outcome is stored, while KV catches up. */
  outcome?: Run["state"];
}

/** What the last model was fitted to, so that the same is not fitted again. */
export interface LastFit {
  key: string;
  labelsKey: string;
  refusal?: string;
  /** A person has put another model into service, which stays until labels or the schema change. */
  held?: boolean;
}

/** What one task does. */
export type Work =
  | { kind: "scan"; after?: string }
  | { kind: "study" | "compile"; sources: string[] }
  /** Fits the candidate. */
  | { kind: "fit" }
  /** Scores, on some sources, a model that is fitted without them, or the base model. */
  | { kind: "fold" | "baseline"; heldOut: string[] };

/** What a task reports when it ends. */
export interface TaskResult extends Pick<Plan, "candidate" | "inherited" | "baseline"> {
  /** Work for a further task of the same stage. */
  next?: Work;
  problems?: RunProblem[];
  scores?: Scores;
  error?: string;
}

/** What compiling a source came to. Nothing of it counts until the run publishes. */
export interface Staged {
  stamp: CompileStamp;
  /** The rules that it started from. */
  before: string | null;
  /** The corrections whose labels it learnt from. Null too if its rules must serve whatever becomes of those. */
  corrections: string | null;
  /** Labels, an erasure or a new model called for new rules, so nothing holds them back. */
  isRetaught: boolean;
  /** Its new rules, if they differ. */
  rules?: RulesFile | null;
  proposal?: Proposal;
}

/** The model that the run compiles rules with: the candidate once the gate has let it through. */
export const modelOf = (plan: Plan) => plan.candidate ?? plan.base?.file;

export const waveEvent = (wave: number) => `wave-${wave}`;
