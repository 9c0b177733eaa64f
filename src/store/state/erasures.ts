import type { Round, WorkflowParams } from "../env.ts";
import { addFindings, type Erasure, type ErasureRequest, type Findings, noFindings } from "../erase-shapes.ts";
import { digest } from "../keys.ts";
import { Part } from "./part.ts";

const KEPT_ERASURES = 100;
const MOST_FAILURES = 10;

interface Job extends Findings {
  dryRun: boolean;
  round: number;
  /** The last key that was searched. */
  after: string;
  /** Of the last rounds, in a row. */
  failures: number;
}

/** A round gives `after` if there is more to search. */
export type RoundResult = (Findings & { after?: string }) | { error: string };

/** The domain's erasures. Each is searched in rounds, and each round by a Workflow instance with limits of its own. */
export class Erasures extends Part {
  /** The value waits in R2, since this object's database has a history that nobody can clear. */
  async begin(id: string, { value, dryRun }: ErasureRequest): Promise<void> {
    const { bucket, keys, versions } = this.state;
    await versions.syncPush();
    await bucket.put(keys.erasing(id), value);
    const job: Job = { ...noFindings(), dryRun, round: 0, after: "", failures: 0 };
    this.db.run("INSERT OR IGNORE INTO erasures (id, job) VALUES (?, ?)", id, JSON.stringify(job));
    this.db.run(
      "DELETE FROM erasures WHERE state != 'searching' AND number <= (SELECT max(number) FROM erasures) - ?",
      KEPT_ERASURES,
    );
    await this.#launch(id, 0);
  }

  find(id: string): Erasure | undefined {
    const row = this.db.first<{ state: Erasure["state"]; job: string }>("SELECT * FROM erasures WHERE id = ?", id);
    if (!row) return undefined;
    const { found, warnings }: Job = JSON.parse(row.job);
    return { id, state: row.state, found, warnings };
  }

  /** What a round is to do; nothing if it has ended. */
  job(id: string, round: number): Job | undefined {
    const job = this.db.json<Job>("SELECT job FROM erasures WHERE id = ? AND state = 'searching'", id);
    return job?.round === round ? job : undefined;
  }

  /** The instances that should be running. */
  rounds(): Required<WorkflowParams>[] {
    const query = "SELECT id, job ->> 'round' round FROM erasures WHERE state = 'searching'";
    return this.db.all<Round>(query).map(({ id, round }) => this.#paramsOf(id, round));
  }

  /** Takes a round's result and starts the next. After a failure the watchdog does that, a little later. */
  async report(id: string, round: number, result: RoundResult): Promise<void> {
    const job = this.job(id, round);
    if (!job) return;
    job.round++;
    if ("error" in result) {
      if (++job.failures < MOST_FAILURES) return this.#store(id, "searching", job);
      job.warnings.unshift(`The search of "${this.state.name}" stopped, so erase again: ${result.error}`);
      return this.#end(id, job, "failed");
    }
    addFindings(job, result);
    if (result.after === undefined) return this.#end(id, job);
    this.#store(id, "searching", { ...job, after: result.after, failures: 0 });
    await this.#launch(id, job.round);
  }

  /** Nothing that was learnt from the erased is left. */
  complete(): void {
    this.db.run("UPDATE erasures SET state = 'done' WHERE state = 'retraining'");
  }

  async #end(id: string, job: Job, failed?: "failed"): Promise<void> {
    const { bucket, keys, runs, unlearning } = this.state;
    await bucket.delete([keys.erasing(id)]);
    while (!job.dryRun && !runs.active() && (await unlearning.deleteReplaced()));
    const retrains = !job.dryRun && unlearning.isOwed();
    // If this fails, cron starts the run.
    if (retrains) await runs.start("erasure").catch(() => {});
    this.#store(id, failed ?? (retrains && unlearning.isOwed() ? "retraining" : "done"), { ...job, after: "" });
  }

  #store(id: string, state: Erasure["state"], job: Job): void {
    this.db.run("UPDATE erasures SET state = ?, job = ? WHERE id = ?", state, JSON.stringify(job), id);
  }

  #paramsOf(id: string, round: number): Required<WorkflowParams> {
    const domain = this.state.name;
    return { domain, id: `${id}_${digest(domain)}_${round}`, erasure: { id, round } };
  }

  /** If this fails, the watchdog tries again. */
  async #launch(id: string, round: number): Promise<void> {
    const params = this.#paramsOf(id, round);
    await this.state.env.TASKS.createBatch({ instances: [{ id: params.id, params }] }).catch(() => {});
  }
}
