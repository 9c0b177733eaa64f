import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep } from "cloudflare:workers";
import { domainState } from "../../store/client.ts";
import type { Env, Round, WorkflowParams } from "../../store/env.ts";
import type { Work } from "../../store/state/stages.ts";
import type { TaskResult } from "../../store/state/tasks.ts";
import { searchRound } from "../erase.ts";
import { compile } from "./compile.ts";
import { fitCandidate, scoreBaseline, scoreFold } from "./fit.ts";
import { scan } from "./scan.ts";
import { attempt, inTurn } from "./steps.ts";
import { study } from "./study.ts";
import { Task } from "./task.ts";

/** One piece of a run: a part of the scan, a shard of sources, or one fit. Or a round of an erasure. */
export class TaskWorkflow extends WorkflowEntrypoint<Env, WorkflowParams> {
  override async run({ payload }: WorkflowEvent<WorkflowParams>, step: WorkflowStep): Promise<void> {
    if (payload.erasure) return erase(this.env, payload.domain, payload.erasure, step);
    const task = new Task(this.env, payload);
    const { value: work, error } = await attempt(step, "get work", () => task.state.tasks.work(task.id));
    const result = work ? await perform(task, work, step) : { error };
    await attempt(step, "finish", () => task.state.tasks.finish(task.id, result));
  }
}

async function erase(env: Env, domain: string, { id, round }: Round, step: WorkflowStep): Promise<void> {
  const { erasures } = domainState(env, domain);
  // The result is reported within the step, since Workflows keeps what a step returns and it can name a document.
  const { error } = await attempt(step, "search", async () => {
    const job = await erasures.job(id, round);
    if (job) await erasures.report(id, round, await inTurn(() => searchRound(env, domain, id, job)));
  });
  if (error) await attempt(step, "report", () => erasures.report(id, round, { error }));
}

async function perform(task: Task, work: Work, step: WorkflowStep): Promise<TaskResult> {
  const once = async (doIt: () => Promise<TaskResult>) => {
    const { value, error } = await attempt(step, work.kind, doIt);
    return value ?? { error };
  };
  if (work.kind === "scan") return once(() => scan(task, work.after));
  if (work.kind === "fit") return once(() => inTurn(() => fitCandidate(task)));
  if (work.kind === "fold") return once(() => inTurn(() => scoreFold(task, work.heldOut)));
  if (work.kind === "baseline") return once(() => inTurn(() => scoreBaseline(task)));

  const read = work.kind === "study" ? study : compile;
  for (const [index, source] of work.sources.entries()) {
    const { error } = await attempt(step, `${work.kind} ${index}`, () => inTurn(() => read(task, source)));
    if (error) await attempt(step, `report ${index}`, () => task.state.tasks.failed(task.id, source, error));
  }
  return {};
}
