import pMap from "p-map";
import { listDomains } from "../domains/registry.ts";
import type { Env } from "../env.ts";
import { logError } from "../log.ts";
import { openDomain } from "../object/client.ts";
import { CONNECTIONS } from "../storage/retry.ts";

/** Starts a run for each domain that has something to learn from. Only a run's scan can tell whether that has changed. */
export async function startRuns(env: Env): Promise<void> {
  async function start(domain: string) {
    const { state } = openDomain(env, domain);
    if (await state.hasMaterial()) await state.startRun("cron");
  }
  const tryStart = (domain: string) => start(domain).catch((error) => logError("cron_failed", error, { domain }));
  await pMap(await listDomains(env), tryStart, CONNECTIONS);
}
