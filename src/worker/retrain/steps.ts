import type { WorkflowStep, WorkflowStepConfig } from "cloudflare:workers";
import { GleanerError, messageOf } from "../../errors.ts";

const RETRIES = 2;

const CONFIG: WorkflowStepConfig = {
  retries: { limit: RETRIES, delay: "1 second", backoff: "exponential" },
  timeout: "15 minutes",
};

/**
 * One durable step. A fault that may pass is retried. Any other, or the last, comes back as `error`, because Workflows
 * would replace its message.
 */
export async function attempt<T>(
  step: WorkflowStep,
  name: string,
  work: () => Promise<T>,
): Promise<{ value?: T; error?: string }> {
  try {
    const outcome = await step.do(name, CONFIG, async (context) => {
      try {
        return JSON.stringify({ value: await work() });
      } catch (error) {
        const mayPass = !(error instanceof GleanerError) || error.code === "storage_unavailable";
        if (mayPass && context.attempt <= RETRIES) throw error;
        return JSON.stringify({ error: messageOf(error) });
      }
    });
    return JSON.parse(outcome);
  } catch (error) {
    // Workflows itself ended the step: it ran out of time, CPU or memory.
    return { error: messageOf(error) };
  }
}

const LEASE_MS = 2 * 60_000;
let busyUntil = 0;

/** Instances may share an isolate and its 128 MB, so they take turns. The lease frees the turn of one that was cut off. */
export async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  // Polling, since one request must not await a promise of another.
  while (Date.now() < busyUntil) await scheduler.wait(25);
  const mine = Date.now() + LEASE_MS;
  busyUntil = mine;
  try {
    return await work();
  } finally {
    if (busyUntil === mine) busyUntil = 0;
  }
}
