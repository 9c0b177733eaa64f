import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep } from "cloudflare:workers";
import type { Env, WorkflowParams } from "../../env.ts";
import { doRound } from "../../erasure/search.ts";
import { openDomain } from "../../object/client.ts";
import type { TaskResult, Work } from "../plan.ts";
import { compile } from "./compile.ts";
import { fitCandidate } from "./fit.ts";
import { scan } from "./scan.ts";
import { scoreBaseline, scoreFold } from "./score.ts";
import { attempt, inTurn } from "./steps.ts";
import { study } from "./study.ts";
import type { Task } from "./task.ts";

/** One piece of a run: a part of the scan, a shard of sources, or one fit. Or a round of an erasure. */
export class TaskWorkflow extends WorkflowEntrypoint<Env, WorkflowParams> {
  override async run({ payload }: WorkflowEvent<WorkflowParams>, step: WorkflowStep): Promise<void> {
    const task = { ...openDomain(this.env, payload.domain), id: payload.id };
    if (payload.erasure) return doRound(task, payload.erasure, step);
    const { value: work, error } = await attempt(step, "get work", () => task.state.tasks.work(task.id));
    const result = work ? await perform(task, work, step) : { error };
    await attempt(step, "finish", () => task.state.finishTask(task.id, result));
  }
}

async function perform(task: Task, work: Work, step: WorkflowStep): Promise<TaskResult> {
  const once = async (doIt: () => Promise<TaskResult>) => {
    const { value, error } = await attempt(step, work.kind, doIt);
    return value ?? { error };
  };
  if (work.kind === "scan") return once(() => scan(task, work.after));
  if (work.kind === "fit") return once(() => inTurn(() => fitCandidate(task)));
  if ("heldOut" in work) {
    const score = work.kind === "fold" ? scoreFold : scoreBaseline;
    return once(() => inTurn(() => score(task, work.heldOut)));
  }

  const read = work.kind === "study" ? study : compile;
  for (const [index, source] of work.sources.entries()) {
    const { error } = await attempt(step, `${work.kind} ${index}`, () => inTurn(() => read(task, source)));
    if (error) await attempt(step, `report ${index}`, () => task.state.recordFailure({ id: task.id, source }, error));
  }
  return {};
}
