// Starts a run, hands out its tasks and takes their results. Every call may be repeated.

import type { Run, RunProblem } from "../../api/domain.ts";
import { modelSettings } from "../../api/settings.ts";
import { requireDomain } from "../domains/lifecycle.ts";
import { launch } from "../env.ts";
import { servesTaintedModel } from "../erasure/unlearn.ts";
import type { Stores } from "../object/stores.ts";
import { digestOf } from "../storage/keys.ts";
import { syncPush } from "../versions/archive.ts";
import { type RunOptions, type Staged, type TaskResult, waveEvent } from "./plan.ts";
import { addFailure, addProblems } from "./runs.ts";
import { enterNextStage } from "./stages.ts";
import { runOf } from "./tasks.ts";

/** Starts a run, or names the one that is active. */
export async function startRun(stores: Stores, trigger: Run["trigger"], options: RunOptions = {}) {
  const { env, name, runs, versions } = stores;
  await syncPush(stores);
  await requireDomain(stores);
  const active = runs.active();
  if (active) return { id: active.id, started: false };

  const [id, base, definition] = [crypto.randomUUID(), versions.current(), stores.definition.get()];
  const { perSource } = stores.definition.settings().retraining;
  const definitionKey = digestOf([definition.schema ?? base?.file.schemaKey, modelSettings(definition), perSource]);
  const mustRefit = servesTaintedModel(stores);
  const force = options.force || mustRefit;
  const plan = { ...options, force, id, base, definitionKey, mustRefit, wave: -1, progressAt: Date.now() };
  runs.begin(trigger, plan, definition);
  // If this fails, the watchdog tries again.
  await launch(env.RUNS, [{ domain: name, id }]).catch(() => {});
  return { id, started: true };
}

/** The tasks of a wave, which goes on to the next stage when this one has none left. Empty when all is done. */
export function nextWave(stores: Stores, runId: string, wave: number): string[] {
  const { runs, tasks } = stores;
  const ids = runs.update(runId, (run, plan) => {
    if (wave > plan.wave) {
      plan.wave = wave;
      while (!tasks.fill(wave) && run.stage !== "publish") tasks.add(runId, enterNextStage(stores, run, plan));
    }
    return tasks.of(wave);
  });
  return ids ?? [];
}

/** A task and one of its sources. */
export interface SourceTask {
  id: string;
  source: string;
}

export function recordStudy(
  stores: Stores,
  task: SourceTask,
  key: string,
  summary: string | null,
  found: RunProblem[],
) {
  return finishSource(stores, task, (run) => {
    stores.sources.setSummary(task.source, key, summary);
    run.sources.studied++;
    addProblems(run, found);
  });
}

export function recordStaged(stores: Stores, task: SourceTask, staged: Staged, found: RunProblem[]) {
  return finishSource(stores, task, (run) => {
    stores.tasks.stage(task.source, staged);
    run.sources.compiled++;
    addProblems(run, found);
  });
}

/** The source keeps its rules, and the next run tries it again. */
export function recordFailure(stores: Stores, task: SourceTask, message: string) {
  return finishSource(stores, task, (run) => addFailure(run, task.source, message));
}

/** Takes a source off its task's list, so that it counts once and a task that dies names only what it left undone. */
async function finishSource(stores: Stores, { id, source }: SourceTask, change: (run: Run) => void): Promise<void> {
  const { bucket, keys, runs, sources, tasks } = stores;
  const work = tasks.work(id);
  if (work && "sources" in work && work.sources.includes(source)) {
    runs.update(runOf(id), (run) => {
      tasks.setWork(id, { ...work, sources: work.sources.filter((other) => other !== source) });
      run.progress.done++;
      if (sources.find(source)) change(run);
    });
  }
  // Takes back what was written for a source that was deleted while the task read it.
  if (!sources.find(source)) await bucket.purge([keys.source(source).derived]);
}

export async function finishTask(stores: Stores, id: string, result: TaskResult): Promise<void> {
  const { runs, tasks } = stores;
  const { next, problems = [], scores, baseline, error, ...found } = result;
  const work = tasks.work(id);
  if (!work) return;
  // The run can do without some sources, but not with a model that is missing or half scored.
  if (error && work.kind !== "scan" && !("sources" in work)) return runs.finish(runOf(id), `Fitting failed: ${error}`);
  runs.update(runOf(id), (run, plan) => {
    tasks.setDone(id);
    Object.assign(plan, found);
    if (scores) run.scores = { ...run.scores, ...scores };
    if (baseline) plan.baseline = { ...plan.baseline, ...baseline };
    if (next) tasks.add(plan.id, [next]);
    else if (!("sources" in work)) run.progress.done++;
    if (error) for (const name of "sources" in work ? work.sources : [""]) addFailure(run, name, error);
    addProblems(run, problems);
  });
  await wakeIfDone(stores);
}

/** Starts the stage of fitting again if it counts on a source that is gone. What its tasks still report is ignored. */
export async function refitWithout(stores: Stores, source: string): Promise<void> {
  const { runs, tasks } = stores;
  const active = runs.active();
  if (!active?.picked?.includes(source)) return;
  runs.update(active.id, (run, plan) => {
    if (run.stage !== "fit") return;
    tasks.abandon();
    Object.assign(run, { stage: "study", scores: null });
    for (const name of ["picked", "fit", "candidate", "inherited", "baseline"] as const) delete plan[name];
  });
  await wakeIfDone(stores);
}

/** Tells the run's Workflow when its wave is over. The watchdog repeats an event that got lost. */
export async function wakeIfDone({ env, runs, tasks }: Stores): Promise<void> {
  const plan = runs.active();
  if (!plan || tasks.open(plan.wave).length > 0) return;
  const send = async () => (await env.RUNS.get(plan.id)).sendEvent({ type: waveEvent(plan.wave), payload: {} });
  await send().catch(() => {});
}
