import { launch, type WorkflowParams } from "../env.ts";
import { finishRound, roundParams } from "../erasure/rounds.ts";
import { finishTask, wakeIfDone } from "../runs/coordinate.ts";
import type { Stores } from "./stores.ts";

export const WATCH_MS = 5000;
const STALL_MS = 45 * 60_000;

const ENDED = ["errored", "terminated", "complete"];

/** Returns why an instance will do no more, if so. One that dies tells nobody, and one that is missing is created. */
async function check(workflow: Workflow<WorkflowParams>, params: WorkflowParams): Promise<string | undefined> {
  const instance = await workflow.get(params.id).catch(() => undefined);
  if (!instance) return void (await launch(workflow, [params]));
  const { status, error } = await instance.status();
  if (ENDED.includes(status)) return `Its Workflow instance ended as ${status}. ${error?.message ?? ""}`.trim();
  // After a restart, local workerd resumes an instance only when it gets an event.
  await instance.sendEvent({ type: "nudge", payload: {} }).catch(() => {});
  return undefined;
}

/** Sees to it that a run ends, whatever becomes of its Workflow instances. */
export async function watchRun(stores: Stores): Promise<void> {
  const { env, name: domain, runs, tasks } = stores;
  const plan = runs.active();
  if (!plan || Date.now() - plan.progressAt < WATCH_MS / 2) return;
  const open = tasks.open(plan.wave);
  const isStalled = Date.now() - plan.progressAt > STALL_MS;
  if (isStalled && open.length === 0) return runs.finish(plan.id, "The run made no progress for 45 minutes.");

  for (const id of open) {
    const error = isStalled ? "Its task made no progress for 45 minutes." : await check(env.TASKS, { domain, id });
    if (error) await finishTask(stores, id, { error });
  }
  const failure = await check(env.RUNS, { domain, id: plan.id });
  if (failure) runs.finish(plan.id, failure);
  else await wakeIfDone(stores);
}

export async function watchErasures(stores: Stores): Promise<void> {
  for (const round of stores.erasures.openRounds()) {
    const error = await check(stores.env.TASKS, roundParams(stores.name, round));
    if (error) await finishRound(stores, round, { error });
  }
}
