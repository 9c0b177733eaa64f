// Decides the work of each stage of a run, from what has changed since the last.

import type { Run } from "../../api/domain.ts";
import { modelSettings } from "../../api/settings.ts";
import { compareText, sum } from "../../util/collections.ts";
import type { Stores } from "../object/stores.ts";
import { compileKeyOf, hasNewLabels, isLabelled, needsStudy, type SourceRecord } from "../sources/state.ts";
import { digestOf } from "../storage/keys.ts";
import { compareScores, foldsOf, lostColumns, SCORER } from "./gate.ts";
import { modelOf, type Plan, type Work } from "./plan.ts";

/** What one task reads, so that it stays far below 30 s of CPU and 5,000 subrequests. A larger source goes alone. */
const SHARDS = {
  study: { sources: 3, documents: 1000, bytes: 3 * 2 ** 20 },
  compile: { sources: 10, documents: 1000, bytes: 10 * 2 ** 20 },
};

/** Sampling reads about this many documents of a source with one template. */
const USUALLY_READ = 50;

const STAGES = ["scan", "study", "fit", "compile", "publish"] as const;

const PLANNERS = { scan: () => [], study: planStudy, fit: planFit, compile: planCompile, publish: () => [] };

/** Moves the run to its next stage and returns that stage's work. */
export function enterNextStage(stores: Stores, run: Run, plan: Plan): Work[] {
  run.stage = STAGES[STAGES.indexOf(run.stage) + 1]!;
  const planned: Work[] = PLANNERS[run.stage](stores, plan, run);
  run.progress = { done: 0, total: sum(planned, (one) => ("sources" in one ? one.sources.length : 1)) };
  return planned;
}

function planStudy(stores: Stores, { full, definitionKey }: Plan): Work[] {
  return shard(stores, "study", (source) => (full ? isLabelled(source) : needsStudy(source, definitionKey)));
}

function planFit({ runs, sources }: Stores, plan: Plan): Work[] {
  const { base, definitionKey } = plan;
  const picked = sources.summarised().toSorted(compareText);
  if (picked.length === 0 && !plan.mustRefit && base) {
    // A model that has no corpus behind it still takes the domain's settings.
    if (Object.keys(modelSettings(runs.definition.get()!)).length === 0) return [];
  }
  const fit = {
    key: digestOf([SCORER, definitionKey, picked.map((name) => sources.get(name).summary)]),
    labelsKey: digestOf([definitionKey, sources.labelsStamp()]),
  };
  const last = runs.lastFit.get();
  if (!plan.force && last && (fit.key === last.key || (last.held && fit.labelsKey === last.labelsKey))) return [];
  const baseline = base?.scorer === SCORER ? (base.scores ?? undefined) : undefined;
  Object.assign(plan, { picked, fit, baseline });
  const kinds = base && !baseline ? (["fold", "baseline"] as const) : (["fold"] as const);
  return [{ kind: "fit" }, ...kinds.flatMap((kind) => foldsOf(picked).map((heldOut) => ({ kind, heldOut })))];
}

function passGate({ definition, runs, versions }: Stores, plan: Plan, run: Run): void {
  const { base, candidate } = plan;
  if (!candidate) return;
  if (candidate.hash === base?.file.hash) {
    plan.candidate = undefined;
    // These are the serving model's own scores, so the next candidate can be compared with them.
    if (run.scores && !base.file.isPushed)
      versions.save({ ...versions.get(base.id), scores: run.scores, scorer: SCORER });
    return;
  }
  const { tolerance } = definition.settings().retraining;
  const [scores, baseline] = [run.scores ?? {}, plan.baseline ?? {}];
  const compared = compareScores(scores, baseline, tolerance, lostColumns(scores, baseline, runs.definition.get()!));
  run.gate = compared.gate;
  // With the serving model's scores outdated there may be nothing to compare, which must not let refused labels in.
  const last = base?.scores && base.scorer !== SCORER ? runs.lastFit.get() : undefined;
  const refusal = compared.refusal ?? (last?.labelsKey === plan.fit!.labelsKey ? last.refusal : undefined);
  if (!refusal || plan.force) return;
  plan.fit!.refusal = refusal;
  plan.candidate = undefined;
}

function planCompile(stores: Stores, plan: Plan, run: Run): Work[] {
  passGate(stores, plan, run);
  if (!plan.candidate) plan.inherited = [];
  const inherited = new Set(plan.inherited);
  for (const name of inherited) stores.sources.create(name);
  const isRefused = (plan.fit ?? stores.runs.lastFit.get())?.refusal !== undefined;
  return shard(stores, "compile", (source) => {
    if (inherited.has(source.name)) return true;
    // New labels serve only after their source was studied and the model that they led to has passed the gate.
    if (needsStudy(source, plan.definitionKey)) return false;
    if (source.state === "tainted") return true;
    if (isRefused && hasNewLabels(source)) return false;
    if (plan.full || (source.state === "heldWithDomain" && plan.candidate)) return true;
    return source.compileKey !== compileKeyOf(source, modelOf(plan)?.schemaKey, stores.traffic.signs(source.name));
  });
}

function shard(stores: Stores, kind: "study" | "compile", isDue: (source: SourceRecord) => boolean): Work[] {
  const { retraining, sampling } = stores.definition.settings();
  const most = SHARDS[kind];
  const shards: { sources: string[]; documents: number; bytes: number }[] = [];
  for (const source of stores.sources.all()) {
    if (!isDue(source)) continue;
    const read = Math.min(source.documents, retraining.perSource);
    const documents = read + (source.sampledAt > 0 ? sampling.perSource : 0);
    const bytes = read > 0 ? (source.bytes / source.documents) * Math.min(read, USUALLY_READ) : 0;
    const last = shards.at(-1);
    const hasRoom = last && last.documents + documents <= most.documents && last.bytes + bytes <= most.bytes;
    if (hasRoom && last.sources.length < most.sources) {
      last.sources.push(source.name);
      last.documents += documents;
      last.bytes += bytes;
    } else shards.push({ sources: [source.name], documents, bytes });
  }
  return shards.map(({ sources }) => ({ kind, sources }));
}
