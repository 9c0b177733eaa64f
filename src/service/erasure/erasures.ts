import { type Erasure, type ErasureReport, emptyReport } from "../../api/erasure.ts";
import type { Round } from "../env.ts";
import { Store } from "../storage/database.ts";

const KEPT_ERASURES = 100;

export interface SearchJob extends ErasureReport {
  dryRun: boolean;
  round: number;
  /** The last key that was searched. */
  after: string;
  /** Of the last rounds, in a row. */
  failures: number;
}

/** The domain's erasures, and the files that they still have to delete. */
export class Erasures extends Store {
  /** Whether trained models have learnt from something erased, and whether a new one has taken their place. */
  readonly models = this.db.fact<"tainted" | "replaced">("taintedModel");

  add(id: string, dryRun: boolean): void {
    const job: SearchJob = { ...emptyReport(), dryRun, round: 0, after: "", failures: 0 };
    this.db.run("INSERT OR IGNORE INTO erasures (id, job) VALUES (?, ?)", id, JSON.stringify(job));
    const query =
      "DELETE FROM erasures WHERE state != 'searching' AND number <= (SELECT max(number) FROM erasures) - ?";
    this.db.run(query, KEPT_ERASURES);
  }

  find(id: string): Erasure | undefined {
    const row = this.db.first<{ state: Erasure["state"]; job: string }>("SELECT * FROM erasures WHERE id = ?", id);
    if (!row) return undefined;
    const { found, warnings }: SearchJob = JSON.parse(row.job);
    return { id, state: row.state, found, warnings };
  }

  /** What a round is to do; nothing if it has ended. */
  job({ id, round }: Round): SearchJob | undefined {
    const job = this.db.json<SearchJob>("SELECT job FROM erasures WHERE id = ? AND state = 'searching'", id);
    return job?.round === round ? job : undefined;
  }

  openRounds(): Round[] {
    return this.db.all("SELECT id, job ->> 'round' round FROM erasures WHERE state = 'searching'");
  }

  save(id: string, state: Erasure["state"], job: SearchJob): void {
    this.db.run("UPDATE erasures SET state = ?, job = ? WHERE id = ?", state, JSON.stringify(job), id);
  }

  /** Nothing that was learnt from the erased is left. */
  complete(): void {
    this.db.run("UPDATE erasures SET state = 'done' WHERE state = 'retraining'");
  }

  /** Notes a source whose earlier rules are to be deleted. */
  addReplaced(source: string): void {
    this.db.run("INSERT OR IGNORE INTO replacedRules VALUES (?)", source);
  }

  replaced(count: number): string[] {
    return this.db.column("SELECT source FROM replacedRules LIMIT ?", count);
  }

  forgetSource(source: string): void {
    this.db.run("DELETE FROM replacedRules WHERE source = ?", source);
  }
}
