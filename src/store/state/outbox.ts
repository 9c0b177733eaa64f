import pMap from "p-map";
import { rulesEntry } from "../entries.ts";
import { kvKeys } from "../keys.ts";
import { logError } from "../log.ts";
import { CONNECTIONS, retried } from "../retry.ts";
import { encodeRoster, rosterKey } from "../roster.ts";
import { forget } from "../serving.ts";
import { Part, queue } from "./part.ts";

/** With retries, this stays under KV's 1,000 operations in one invocation. */
const KEYS_AT_ONCE = 150;

interface Marked {
  key: string;
  name: string | null;
  tick: number;
}

/**
 * The only writer of KV. A change marks its keys in the same transaction, and a flush writes whatever they should hold
 * by then. So writes are never out of order, and one that fails is made again by the alarm.
 */
export class Outbox extends Part {
  readonly #inTurn = queue();

  markServing(): void {
    this.#mark(kvKeys.serving(this.state.name), null);
  }

  markRules(sourceOrHost: string): void {
    this.#mark(kvKeys.rules(this.state.name, sourceOrHost), sourceOrHost);
    this.#mark(rosterKey(this.state.name), null);
  }

  isPending(): boolean {
    return this.db.value("SELECT 1 FROM outbox LIMIT 1") !== undefined;
  }

  /** Writes some of the marked keys, and returns whether more are left. */
  flush(): Promise<boolean> {
    return this.#inTurn(async () => {
      const marked = this.db.all<Marked>("SELECT * FROM outbox ORDER BY tick LIMIT ?", KEYS_AT_ONCE);
      await pMap(marked, (row) => this.#write(row), { ...CONNECTIONS, stopOnError: false });
      return this.isPending();
    });
  }

  /** For a change that is stored already, and should not be reported as failed if KV is slow to take it. */
  async flushSoon(): Promise<void> {
    await this.flush().catch((error) => logError("flush_failed", error, { domain: this.state.name }));
  }

  #mark(key: string, name: string | null): void {
    this.db.run("REPLACE INTO outbox VALUES (?, ?, ?)", key, name, this.db.tick());
  }

  async #write({ key, name, tick }: Marked): Promise<void> {
    const { env } = this.state;
    const value = await (name === null ? this.#domainEntry(key) : this.#rulesEntry(name));
    await retried(() => (value ? env.MODELS.put(key, value) : env.MODELS.delete(key)));
    this.db.run("DELETE FROM outbox WHERE key = ? AND tick = ?", key, tick);
    forget(key);
  }

  async #domainEntry(key: string): Promise<Uint8Array | undefined> {
    const { name, sources, versions } = this.state;
    return key === rosterKey(name) ? encodeRoster(sources.servedNames()) : versions.servingEntry();
  }

  async #rulesEntry(name: string): Promise<Uint8Array | undefined> {
    const { bucket, keys, sources } = this.state;
    const source = sources.answeringTo(name);
    if (!source) return undefined;
    const { rules, corrections } = keys.source(source.name);
    const read = async (key: string | null) => (key && (await bucket.find(key))) || null;
    return rulesEntry.encode({
      learnt: await read(source.rules && rules(source.rules)),
      corrections: await read(source.corrections && corrections(source.corrections)),
    });
  }
}
