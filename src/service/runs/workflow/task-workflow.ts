import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep } from "cloudflare:workers";
import type { Env, WorkflowParams } from "../../env.ts";
import { openDomain } from "../../object/client.ts";
import { attempt } from "./steps.ts";

/** One piece of a run: a part of the scan, a shard of sources, or one fit. Or a round of an erasure. */
export class TaskWorkflow extends WorkflowEntrypoint<Env, WorkflowParams> {
  override async run({ payload }: WorkflowEvent<WorkflowParams>, step: WorkflowStep): Promise<void> {
    const task = { ...openDomain(this.env, payload.domain), id: payload.id };
    // The work is loaded only here, so that an isolate which just extracts starts sooner.
    if (payload.erasure) return (await import("../../erasure/search.ts")).doRound(task, payload.erasure, step);
    const { value: work, error } = await attempt(step, "get work", () => task.state.tasks.work(task.id));
    const result = work ? await (await import("./perform.ts")).perform(task, work, step) : { error };
    await attempt(step, "finish", () => task.state.finishTask(task.id, result));
  }
}
