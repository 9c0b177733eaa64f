import type { WorkflowParams } from "../env.ts";
import type { DomainState } from "./index.ts";

export const WATCH_MS = 5000;
const STALL_MS = 45 * 60_000;

const ENDED = ["errored", "terminated", "complete"];

/** Sees to it that a run ends, whatever becomes of its Workflow instances. An instance that dies tells nobody. */
export async function watchRun({ env, name, runs, tasks }: DomainState): Promise<void> {
  const plan = runs.active();
  if (!plan || Date.now() - plan.progressAt < WATCH_MS / 2) return;
  const open = tasks.open(plan.wave);
  const isStalled = Date.now() - plan.progressAt > STALL_MS;
  if (isStalled && open.length === 0) return runs.finish(plan.id, "The run made no progress for 45 minutes.");

  /** Returns why the instance will do no more, if so. */
  async function check(workflow: Workflow<WorkflowParams>, id: string): Promise<string | undefined> {
    const instance = await workflow.get(id).catch(() => undefined);
    if (!instance) return void (await workflow.createBatch({ instances: [{ id, params: { domain: name, id } }] }));
    const { status, error } = await instance.status();
    if (ENDED.includes(status)) return `Its Workflow instance ended as ${status}. ${error?.message ?? ""}`.trim();
    // After a restart, local workerd resumes an instance only when it gets an event.
    await instance.sendEvent({ type: "nudge", payload: {} }).catch(() => {});
    return undefined;
  }

  for (const id of open) {
    const error = isStalled ? "Its task made no progress for 45 minutes." : await check(env.TASKS, id);
    if (error) await tasks.finish(id, { error });
  }
  const failure = await check(env.RUNS, plan.id);
  if (failure) runs.finish(plan.id, failure);
  else await tasks.wakeIfDone();
}
