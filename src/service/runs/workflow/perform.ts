import type { WorkflowStep } from "cloudflare:workers";
import type { TaskResult, Work } from "../plan.ts";
import { compile } from "./compile.ts";
import { fitCandidate } from "./fit.ts";
import { scan } from "./scan.ts";
import { scoreBaseline, scoreFold } from "./score.ts";
import { attempt, inTurn } from "./steps.ts";
import { study } from "./study.ts";
import type { Task } from "./task.ts";

export async function perform(task: Task, work: Work, step: WorkflowStep): Promise<TaskResult> {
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
