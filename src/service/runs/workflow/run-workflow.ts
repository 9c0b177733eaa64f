import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep } from "cloudflare:workers";
import { type Env, launch, type WorkflowParams } from "../../env.ts";
import { type Domain, openDomain } from "../../object/client.ts";
import { waveEvent } from "../plan.ts";
import { attempt } from "./steps.ts";

/** The coordinator of one run. It starts the tasks in waves, waits for each wave, and then publishes. */
export class RunWorkflow extends WorkflowEntrypoint<Env, WorkflowParams> {
  override async run({ payload: { domain: name, id } }: WorkflowEvent<WorkflowParams>, step: WorkflowStep) {
    const domain = openDomain(this.env, name);
    const error = (await doTasks(domain, id, step)) ?? (await publish(domain, id, step));
    await attempt(step, "finish", () => domain.state.runs.finish(id, error));
  }
}

/** Returns what went wrong, if anything; as does `publish`. */
async function doTasks({ env, name, state }: Domain, id: string, step: WorkflowStep): Promise<string | undefined> {
  for (let wave = 0; ; wave++) {
    const { value: started, error } = await attempt(step, `start wave ${wave}`, async () => {
      const tasks = (await state.nextWave(id, wave)).map((task) => ({ domain: name, id: task }));
      await launch(env.TASKS, tasks);
      return tasks.length;
    });
    if (!started) return error;
    await step.waitForEvent(`end of wave ${wave}`, { type: waveEvent(wave), timeout: "24 hours" });
  }
}

async function publish({ state }: Domain, id: string, step: WorkflowStep): Promise<string | undefined> {
  const error = await repeat(step, "publish", () => state.publishRun(id));
  // If KV keeps refusing, the domain's alarm goes on writing after the run has ended.
  await repeat(step, "write to KV", () => state.flushKv());
  return error;
}

/** Takes a step for as long as it says that there is more to do. */
async function repeat(step: WorkflowStep, name: string, work: () => Promise<boolean>): Promise<string | undefined> {
  for (let round = 0; ; round++) {
    const { value: hasMore, error } = await attempt(step, `${name} ${round}`, work);
    if (!hasMore) return error;
  }
}
