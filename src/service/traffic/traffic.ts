import type { Drift, Page, PageRequest, Sign } from "../../api/domain.ts";
import { DAY } from "../../api/settings.ts";
import { mapValues } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Holds } from "../erasure/match.ts";
import { log } from "../log.ts";
import { type Database, fromBlob, orNull, Store, toBlob } from "../storage/database.ts";
import { type Counts, copyCounts, ratesOf, type TimedCounts } from "./counts.ts";
import { forgetProperty, type Health, isDrifted, newHealth, observe, restart, signsIn } from "./drift.ts";

/** A source without rules is forgotten after this long without traffic. */
const KEEP_MS = 30 * DAY;

type Row = { source: string; health: ArrayBuffer; seenAt: number };

/** How well each source's rules are doing. It holds counts and no text of any document. */
export class Traffic extends Store {
  readonly #prunedAt = this.db.fact<number>("prunedAt");

  readonly #domain: string;

  constructor(db: Database, domain: string) {
    super(db);
    this.#domain = domain;
  }

  /** Returns whether the source has drifted, as `restart` does. */
  add(source: string, windows: TimedCounts[]): boolean {
    return this.#change(source, (health) => {
      for (const counts of windows) observe(health, counts);
    });
  }

  restart(source: string, tried?: Counts): boolean {
    return this.#change(source, (health) => restart(health, tried));
  }

  forgetProperty(source: string, name: string): void {
    this.#change(source, (health) => forgetProperty(health, name));
  }

  /** Takes the recent traffic for the usual. */
  dismiss(source: string): void {
    if (this.signs(source).length === 0) throw new GleanerError("not_found", `The source "${source}" has not drifted.`);
    this.#change(source, (health) => Object.assign(health, { usual: copyCounts(health.recent) }));
  }

  signs(source: string): Sign[] {
    return signsIn(this.#health(source));
  }

  /** The documents that each source has sent. */
  totals(): Map<string, number> {
    const rows = this.db.each<Row>("SELECT * FROM traffic");
    return new Map(Array.from(rows, ({ source, health }) => [source, fromBlob<Health>(health).total.documents]));
  }

  driftedCount(): number {
    return this.db.value<number>("SELECT count(*) FROM traffic WHERE drifted = 1")!;
  }

  list({ cursor = "", limit, drifted }: PageRequest & { drifted?: boolean }): Page<Omit<Drift, "remedy">> {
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

  #health(source: string): Health {
    const stored = this.db.value<ArrayBuffer>("SELECT health FROM traffic WHERE source = ?", source);
    return stored ? toHealth(stored) : newHealth();
  }

  #change(source: string, change: (health: Health) => void): boolean {
    const health = this.#health(source);
    const was = isDrifted(health);
    change(health);
    const kinds = [...new Set(signsIn(health).map(({ kind }) => kind))];
    const is = kinds.length > 0;
    this.db.run("REPLACE INTO traffic VALUES (?, ?, ?, ?)", source, toBlob(health), Number(is), Date.now());
    if (is !== was) log(is ? "drift" : "drift_ended", { domain: this.#domain, signs: kinds.join() || undefined });
    return is;
  }
}

function toHealth(stored: ArrayBuffer): Health {
  const { since, total, usual, recent, open } = fromBlob<Health>(stored);
  return { since, ...(mapValues({ total, usual, recent, open }, copyCounts) as Omit<Health, "since">) };
}

function toDrift({ source, health: stored, seenAt }: Row): Omit<Drift, "remedy"> {
  const health = toHealth(stored);
  const { total, usual, recent } = health;
  const signs = signsIn(health);
  return {
    source,
    drifted: signs.length > 0,
    signs,
    layout: signs.some(({ kind }) => kind === "layout"),
    columns: signs.flatMap(({ kind, column }) => (kind === "empty" ? [column!] : [])),
    noRecord: total.noRecord,
    total: ratesOf(total),
    usual: ratesOf(usual),
    recent: ratesOf(recent),
    seenAt: new Date(seenAt).toISOString(),
  };
}
