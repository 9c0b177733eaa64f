import pMap from "p-map";
import { domainState } from "../store/client.ts";
import type { Env } from "../store/env.ts";
import { logError } from "../store/log.ts";
import { listDomains } from "../store/registry.ts";
import { CONNECTIONS } from "../store/retry.ts";

/** Starts a run for each domain that has something to learn from. Only a run's scan can tell whether that has changed. */
export async function startRuns(env: Env): Promise<void> {
  async function start(domain: string) {
    const state = domainState(env, domain);
    if (await state.domain.hasMaterial()) await state.runs.start("cron");
  }
  const tryStart = (domain: string) => start(domain).catch((error) => logError("cron_failed", error, { domain }));
  await pMap(await listDomains(env), tryStart, CONNECTIONS);
}
