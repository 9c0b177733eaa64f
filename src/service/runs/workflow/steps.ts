import type { WorkflowStep, WorkflowStepConfig } from "cloudflare:workers";
import { GleanerError, messageOf } from "../../../util/errors.ts";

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

const POLL_MS = 25;
const MISSED_BEATS = 80;

let holder: { beats: number } | undefined;

/** Instances may share an isolate and its 128 MB, so they take turns. One that is cut off stops beating and loses its turn. */
export async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  // Polling, since one request must not await a promise of another; and counting, since clocks jump over CPU work.
  for (let missed = 0; holder && missed < MISSED_BEATS; ) {
    const [watched, beats] = [holder, holder.beats];
    await scheduler.wait(POLL_MS);
    missed = holder === watched && holder.beats === beats ? missed + 1 : 0;
  }
  const mine = { beats: 0 };
  holder = mine;
  const heart = setInterval(() => mine.beats++, POLL_MS);
  try {
    return await work();
  } finally {
    clearInterval(heart);
    if (holder === mine) holder = undefined;
  }
}
