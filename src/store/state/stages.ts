// Decides the work of each stage of a run, from what has changed since the last.

import { pickSources } from "../../index.ts";
import { GleanerError } from "../../util/errors.ts";
import { compareScores, foldsOf } from "../gate.ts";
import { digestOf } from "../keys.ts";
import { modelSettings } from "../settings.ts";
import type { Run } from "../shapes.ts";
import type { DomainState } from "./index.ts";
import type { Plan } from "./runs.ts";
import type { SourceRow } from "./sources.ts";

export type Work =
  | { kind: "scan"; after?: string }
  | { kind: "study" | "compile"; sources: string[] }
  /** Fits the candidate. */
  | { kind: "fit" }
  /** Fits a model without some sources and scores it on them. */
  | { kind: "fold"; heldOut: string[] }
  /** Scores the serving model, if it came without scores. */
  | { kind: "baseline" };

/** What one task reads, so that it stays far below 30 s of CPU and 5,000 subrequests. A larger source goes alone. */
const SHARDS = {
  study: { sources: 3, documents: 1000, bytes: 3 * 2 ** 20 },
  compile: { sources: 10, documents: 1000, bytes: 10 * 2 ** 20 },
};

/** Sampling reads about this many documents of a source with one template. */
const USUALLY_READ = 50;

export const studyKey = (source: SourceRow, plan: Plan) => `${source.changed}:${plan.definitionKey}`;

export const compileKey = (source: SourceRow, plan: Plan) =>
  `${source.studied}:${source.changed}:${source.sampled}:${modelOf(plan)?.basis}`;

/** The model that the run compiles rules with: the candidate once the gate has let it through. */
export const modelOf = (plan: Plan) => plan.candidate ?? plan.base?.file;

/** Moves the run to its next stage and returns that stage's work. */
export function enterNextStage(state: DomainState, run: Run, plan: Plan): Work[] {
  const [stage, work] = (
    {
      scan: ["study", planStudy],
      study: ["fit", planFit],
      fit: ["compile", planCompile],
      compile: ["publish", () => []],
      publish: ["publish", () => []],
    } as const
  )[run.stage];
  const planned: Work[] = work(state, plan, run);
  run.stage = stage;
  run.progress = { done: 0, total: planned.reduce((sum, one) => sum + ("sources" in one ? one.sources.length : 1), 0) };
  return planned;
}

function planStudy(state: DomainState, plan: Plan): Work[] {
  return shard(
    state,
    "study",
    (source) => source.labelled > 0 && (plan.full || source.studied !== studyKey(source, plan)),
  );
}

function planFit({ db, runs, sources }: DomainState, plan: Plan): Work[] {
  const picked = pickSources(db.column<string>("SELECT name FROM sources WHERE summary NOT NULL ORDER BY name"));
  if (picked.length === 0 && !plan.mustRefit) {
    if (!plan.base)
      throw new GleanerError("no_labels", "No document has a label that could be used, and no model was pushed.");
    // A model that has no corpus behind it still takes the domain's settings.
    if (Object.keys(modelSettings(runs.definition.get()!)).length === 0) return [];
  }
  const fit = {
    key: digestOf([plan.definitionKey, picked.map((name) => sources.get(name).summary)]),
    labelsKey: digestOf([plan.definitionKey, db.first("SELECT max(labelled), count(summary) FROM sources")]),
  };
  const last = runs.lastFit.get();
  if (!plan.force && last && (fit.key === last.key || (last.held && fit.labelsKey === last.labelsKey))) return [];
  Object.assign(plan, { picked, fit });
  const folds = foldsOf(picked).map((heldOut): Work => ({ kind: "fold", heldOut }));
  const needsBaseline = folds.length > 0 && plan.base && !plan.base.scores;
  return [{ kind: "fit" }, ...folds, ...(needsBaseline ? [{ kind: "baseline" } as const] : [])];
}

function passGate({ domain }: DomainState, plan: Plan, run: Run): void {
  if (plan.candidate?.hash === plan.base?.file.hash) plan.candidate = undefined;
  if (!plan.candidate) return;
  const serving = plan.base?.scores ?? plan.baseline ?? {};
  const { gate, refusal } = compareScores(run.scores ?? {}, serving, domain.settings().retraining.tolerance);
  run.gate = gate;
  if (!refusal || plan.force) return;
  plan.fit!.refusal = refusal;
  plan.candidate = undefined;
}

function planCompile(state: DomainState, plan: Plan, run: Run): Work[] {
  passGate(state, plan, run);
  if (!plan.candidate) plan.carried = [];
  const carried = new Set(plan.carried);
  for (const name of carried) state.db.run("INSERT OR IGNORE INTO sources (name) VALUES (?)", name);
  const isRefused = (plan.fit ?? state.runs.lastFit.get())?.refusal !== undefined;
  return shard(state, "compile", (source) => {
    if (carried.has(source.name)) return true;
    // New labels serve only after their source was studied and the model that they led to has passed the gate.
    if (source.labelled > 0 && source.studied !== studyKey(source, plan)) return false;
    if (state.unlearning.isTainted(source.name)) return true;
    if (isRefused && source.labelled !== source.applied) return false;
    return plan.full || source.compiled !== compileKey(source, plan) || (source.held === "domain" && !!plan.candidate);
  });
}

function shard({ db, domain }: DomainState, kind: "study" | "compile", isDue: (source: SourceRow) => boolean): Work[] {
  const { retraining, sampling } = domain.settings();
  const most = SHARDS[kind];
  const shards: { sources: string[]; documents: number; bytes: number }[] = [];
  for (const source of db.each<SourceRow>("SELECT * FROM sources ORDER BY name")) {
    if (!isDue(source)) continue;
    const read = Math.min(source.documents, retraining.perSource);
    const documents = read + (source.sampled > 0 ? sampling.perSource : 0);
    const bytes = read > 0 ? (source.bytes / source.documents) * Math.min(read, USUALLY_READ) : 0;
    let last = shards.at(-1);
    if (
      !last ||
      last.sources.length >= most.sources ||
      last.documents + documents > most.documents ||
      last.bytes + bytes > most.bytes
    ) {
      last = { sources: [], documents: 0, bytes: 0 };
      shards.push(last);
    }
    last.sources.push(source.name);
    last.documents += documents;
    last.bytes += bytes;
  }
  return shards.map(({ sources }) => ({ kind, sources }));
}
