import type { Drift, Page, PageRequest } from "../../api/domain.ts";
import { DAY } from "../../api/settings.ts";
import type { Holds } from "../erasure/match.ts";
import { fromBlob, orNull, Store, toBlob } from "../storage/database.ts";
import { type Counts, type Health, isDrifted, newHealth, observe, ratesOf, type TimedCounts } from "./drift.ts";

/** A source without rules is forgotten after this long without traffic. */
const KEEP_MS = 30 * DAY;

type Row = { source: string; health: ArrayBuffer; seenAt: number };

/** How well each source's rules are doing. It holds counts and no text of any document. */
export class Traffic extends Store {
  readonly #prunedAt = this.db.fact<number>("prunedAt");

  /** Returns whether the source has drifted. */
  add(source: string, windows: TimedCounts[]): boolean {
    const health = this.health(source) ?? newHealth();
    for (const counts of windows) observe(health, counts);
    this.#store(source, health);
    return isDrifted(health);
  }

  /** New rules start afresh, from how they did on the documents that they were learnt from. */
  restart(source: string, usual?: Counts): void {
    this.#store(source, newHealth(usual, this.health(source)?.total, Date.now()));
  }

  health(source: string): Health | undefined {
    const stored = this.db.value<ArrayBuffer>("SELECT health FROM traffic WHERE source = ?", source);
    return stored && fromBlob<Health>(stored);
  }

  /** The documents that each source has sent. */
  totals(): Map<string, number> {
    const rows = this.db.each<Row>("SELECT * FROM traffic");
    return new Map(Array.from(rows, ({ source, health }) => [source, fromBlob<Health>(health).total.documents]));
  }

  driftedCount(): number {
    return this.db.value<number>("SELECT count(*) FROM traffic WHERE drifted = 1")!;
  }

  list({ cursor = "", limit, drifted }: PageRequest & { drifted?: boolean }): Page<Drift> {
    const query =
      "SELECT *, source cursor FROM traffic WHERE source > ? AND drifted = coalesce(?, drifted) ORDER BY source";
    return this.db.page(query, [cursor, orNull(drifted)], limit, toDrift);
  }

  prune(hasRules: (source: string) => boolean): void {
    if (Date.now() - (this.#prunedAt.get() ?? 0) < DAY) return;
    this.#prunedAt.set(Date.now());
    for (const source of this.db.column<string>("SELECT source FROM traffic WHERE seenAt < ?", Date.now() - KEEP_MS))
      if (!hasRules(source)) this.forgetSource(source);
  }

  forgetSource(source: string): void {
    this.db.run("DELETE FROM traffic WHERE source = ?", source);
  }

  forgetText(holds: Holds): void {
    this.db.deleteHolding("traffic", "source", holds);
  }

  #store(source: string, health: Health): void {
    const row = [source, toBlob(health), Number(isDrifted(health)), Date.now()];
    this.db.run("REPLACE INTO traffic VALUES (?, ?, ?, ?)", ...row);
  }
}

function toDrift({ source, health: stored, seenAt }: Row): Drift {
  const health = fromBlob<Health>(stored);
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
