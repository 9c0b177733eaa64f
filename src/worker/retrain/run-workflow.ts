import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep } from "cloudflare:workers";
import { domainState } from "../../store/client.ts";
import type { Env, WorkflowParams } from "../../store/env.ts";
import { waveEvent } from "../../store/state/tasks.ts";
import { attempt } from "./steps.ts";

/** The coordinator of one run. It starts the tasks in waves, waits for each wave, and then publishes. */
export class RunWorkflow extends WorkflowEntrypoint<Env, WorkflowParams> {
  override async run({ payload }: WorkflowEvent<WorkflowParams>, step: WorkflowStep): Promise<void> {
    const error = (await this.#doTasks(payload, step)) ?? (await this.#publish(payload, step));
    await attempt(step, "finish", () => domainState(this.env, payload.domain).runs.finish(payload.id, error));
  }

  /** Returns what went wrong, if anything; as does `#publish`. */
  async #doTasks({ domain, id }: WorkflowParams, step: WorkflowStep): Promise<string | undefined> {
    for (let wave = 0; ; wave++) {
      const { value: started, error } = await attempt(step, `start wave ${wave}`, async () => {
        const tasks = await domainState(this.env, domain).tasks.wave(id, wave);
        const instances = tasks.map((task) => ({ id: task, params: { domain, id: task } }));
        // An instance that exists is no error, and the watchdog creates any other that this reports.
        if (instances.length > 0) await this.env.TASKS.createBatch({ instances });
        return instances.length;
      });
      if (!started) return error;
      await step.waitForEvent(`end of wave ${wave}`, { type: waveEvent(wave), timeout: "24 hours" });
    }
  }

  async #publish({ domain, id }: WorkflowParams, step: WorkflowStep): Promise<string | undefined> {
    const { runs, outbox } = domainState(this.env, domain);
    const error = await repeat(step, "publish", () => runs.publish(id));
    // If KV keeps refusing, the domain's alarm goes on writing after the run has ended.
    await repeat(step, "write to KV", () => outbox.flush());
    return error;
  }
}

/** Takes a step for as long as it says that there is more to do. */
async function repeat(step: WorkflowStep, name: string, work: () => Promise<boolean>): Promise<string | undefined> {
  for (let round = 0; ; round++) {
    const { value: hasMore, error } = await attempt(step, `${name} ${round}`, work);
    if (!hasMore) return error;
  }
}
