import { fromBlob, Store, toBlob } from "../storage/database.ts";
import type { Staged, Work } from "./plan.ts";

/** The tasks that run at once. All of them call the domain's one object. */
const WAVE = 20;

export const runOf = (taskId: string) => taskId.split("_")[0]!;

/** The pieces of the active run, each done by a Workflow instance of its own, and the rules that they have staged. */
export class Tasks extends Store {
  add(runId: string, work: Work[]): void {
    for (const one of work)
      this.db.run("INSERT INTO tasks (id, work) VALUES (?, ?)", `${runId}_${this.db.tick()}`, JSON.stringify(one));
  }

  /** Gives a wave the next tasks that wait, and returns whether there were any. */
  fill(wave: number): boolean {
    const query = "UPDATE tasks SET wave = ? WHERE rowid IN (SELECT rowid FROM tasks WHERE wave IS NULL LIMIT ?)";
    return this.db.all(`${query} RETURNING id`, wave, WAVE).length > 0;
  }

  of(wave: number): string[] {
    return this.db.column("SELECT id FROM tasks WHERE wave = ?", wave);
  }

  open(wave: number): string[] {
    return this.db.column("SELECT id FROM tasks WHERE wave = ? AND NOT done", wave);
  }

  /** What a task has left to do; nothing if it, or its run, has ended. */
  work(id: string): Work | undefined {
    return this.db.json("SELECT work FROM tasks WHERE id = ? AND NOT done", id);
  }

  setWork(id: string, work: Work): void {
    this.db.run("UPDATE tasks SET work = ? WHERE id = ?", JSON.stringify(work), id);
  }

  setDone(id: string): void {
    this.db.run("UPDATE tasks SET done = 1 WHERE id = ?", id);
  }

  abandon(): void {
    this.db.run("UPDATE tasks SET done = 1; DELETE FROM tasks WHERE wave IS NULL");
  }

  stage(source: string, staged: Staged): void {
    this.db.run("REPLACE INTO staged VALUES (?, ?)", source, toBlob(staged));
  }

  isStaged(source: string): boolean {
    return !!this.db.value("SELECT 1 FROM staged WHERE source = ?", source);
  }

  takeStaged(count: number): [string, Staged][] {
    const query = "DELETE FROM staged WHERE rowid IN (SELECT rowid FROM staged LIMIT ?) RETURNING *";
    const rows = this.db.all<{ source: string; data: ArrayBuffer }>(query, count);
    return rows.map(({ source, data }) => [source, fromBlob(data)]);
  }

  forgetSource(source: string): void {
    this.db.run("DELETE FROM staged WHERE source = ?", source);
  }

  clear(): void {
    this.db.run("DELETE FROM tasks; DELETE FROM staged");
  }
}
