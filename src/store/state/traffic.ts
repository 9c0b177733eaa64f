import { type Counts, type Health, isDrifted, newHealth, observe, ratesOf, type TimedCounts } from "../drift.ts";
import { DAY } from "../settings.ts";
import type { Drift, Page, PageRequest } from "../shapes.ts";
import { fromBlob, pageOf, toBlob } from "./database.ts";
import { Part } from "./part.ts";

/** A source without rules is forgotten after this long without traffic. */
const KEEP_MS = 30 * DAY;

/** How well each source's rules are doing. It holds counts and no text of any document. */
export class Traffic extends Part {
  /** Takes an isolate's counts, oldest first for each source, and returns those of its sources that have drifted. */
  report(counted: Map<string, TimedCounts[]>): string[] {
    if (!this.state.domain.exists()) return [];
    this.#prune();
    const drifted = [...counted].filter(([source, windows]) => {
      const health = this.#health(source) ?? newHealth();
      for (const counts of windows) observe(health, counts);
      this.#store(source, health);
      return isDrifted(health);
    });
    return drifted.map(([source]) => source);
  }

  /** New rules start afresh, from how they did on the documents that they were learnt from. */
  restart(source: string, usual?: Counts): void {
    this.#store(source, newHealth(usual, this.#health(source)?.total, Date.now()));
  }

  emptyColumns(source: string): string[] {
    return this.#health(source)?.columns ?? [];
  }

  /** The documents that each source has sent. */
  totals(): Map<string, number> {
    const rows = this.db.each<{ source: string; health: ArrayBuffer }>("SELECT source, health FROM traffic");
    return new Map(Array.from(rows, ({ source, health }) => [source, fromBlob<Health>(health).total.documents]));
  }

  driftedCount(): number {
    return this.db.value<number>("SELECT count(*) FROM traffic WHERE drifted = 1")!;
  }

  list({ cursor = "", limit, drifted }: PageRequest & { drifted?: boolean }): Page<Drift> {
    const rows = this.db.all<{ source: string; health: ArrayBuffer; seenAt: number }>(
      "SELECT * FROM traffic WHERE source > ? AND drifted = coalesce(?, drifted) ORDER BY source LIMIT ?",
      ...[cursor, drifted === undefined ? null : Number(drifted), limit + 1],
    );
    return pageOf(
      rows,
      limit,
      (row) => row.source,
      (row) => toDrift(row.source, fromBlob<Health>(row.health), row.seenAt),
    );
  }

  #prune(): void {
    const prunedAt = this.db.fact<number>("prunedAt");
    if (Date.now() - (prunedAt.get() ?? 0) < DAY) return;
    prunedAt.set(Date.now());
    const unknown = "source NOT IN (SELECT name FROM sources WHERE rules IS NOT NULL)";
    this.db.run(`DELETE FROM traffic WHERE seenAt < ? AND ${unknown}`, Date.now() - KEEP_MS);
  }

  #health(source: string): Health | undefined {
    const stored = this.db.value<ArrayBuffer>("SELECT health FROM traffic WHERE source = ?", source);
    return stored && fromBlob<Health>(stored);
  }

  #store(source: string, health: Health): void {
    this.db.run(
      "REPLACE INTO traffic VALUES (?, ?, ?, ?)",
      source,
      toBlob(health),
      Number(isDrifted(health)),
      Date.now(),
    );
  }
}

function toDrift(source: string, health: Health, seenAt: number): Drift {
  const { layout, columns, total, usual, recent } = health;
  return {
    source,
    drifted: isDrifted(health),
    layout,
    columns,
    noRecord: total.noRecord,
    total: ratesOf(total),
    usual: ratesOf(usual),
    recent: ratesOf(recent),
    seenAt: new Date(seenAt).toISOString(),
  };
}
