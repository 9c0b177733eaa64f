// An erasure is searched in rounds, each by a Workflow instance with limits of its own.

import { addToReport, type ErasureReport, type ErasureRequest } from "../../api/erasure.ts";
import { launch, type Round, type WorkflowParams } from "../env.ts";
import type { Stores } from "../object/stores.ts";
import { startRun } from "../runs/coordinate.ts";
import { digest } from "../storage/keys.ts";
import { syncPush } from "../versions/archive.ts";
import type { SearchJob } from "./erasures.ts";
import { deleteReplaced, isUnlearning } from "./unlearn.ts";

const MOST_FAILURES = 10;

/** A round gives `after` if there is more to search. */
export type RoundResult = (ErasureReport & { after?: string }) | { error: string };

export function roundParams(domain: string, erasure: Round): WorkflowParams {
  return { domain, id: `${erasure.id}_${digest(domain)}_${erasure.round}`, erasure };
}

/** If this fails, the watchdog tries again. */
const launchRound = ({ env, name }: Stores, round: Round) =>
  launch(env.TASKS, [roundParams(name, round)]).catch(() => {});

/** The value waits in R2, since the object's database has a history that nobody can clear. */
export async function beginErasure(stores: Stores, id: string, { value, dryRun }: ErasureRequest): Promise<void> {
  await syncPush(stores);
  await stores.bucket.put(stores.keys.erasing(id), value);
  stores.erasures.add(id, dryRun);
  await launchRound(stores, { id, round: 0 });
}

/** Takes a round's result and starts the next. After a failure the watchdog does that, a little later. */
export async function finishRound(stores: Stores, { id, round }: Round, result: RoundResult): Promise<void> {
  const { erasures, name } = stores;
  const job = erasures.job({ id, round });
  if (!job) return;
  job.round++;
  if ("error" in result) {
    if (++job.failures < MOST_FAILURES) return erasures.save(id, "searching", job);
    job.warnings.unshift(`The search of "${name}" stopped, so erase again: ${result.error}`);
    return endSearch(stores, id, job, "failed");
  }
  addToReport(job, result);
  if (result.after === undefined) return endSearch(stores, id, job);
  erasures.save(id, "searching", { ...job, after: result.after, failures: 0 });
  await launchRound(stores, { id, round: job.round });
}

async function endSearch(stores: Stores, id: string, job: SearchJob, failed?: "failed"): Promise<void> {
  const { bucket, erasures, keys, runs } = stores;
  await bucket.delete([keys.erasing(id)]);
  while (!job.dryRun && !runs.active() && (await deleteReplaced(stores)));
  const retrains = !job.dryRun && isUnlearning(stores);
  // If this fails, cron starts the run.
  if (retrains) await startRun(stores, "erasure").catch(() => {});
  erasures.save(id, failed ?? (retrains && isUnlearning(stores) ? "retraining" : "done"), { ...job, after: "" });
}
