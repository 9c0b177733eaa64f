import { type Database, Store } from "../storage/database.ts";
import { kvKeys } from "../storage/keys.ts";
import { queue } from "../storage/queue.ts";

/** A key of KV that is out of date. For a key of rules, `name` is the source or host. */
export interface Marked {
  key: string;
  name: string | null;
  tick: number;
}

/** The keys of KV that are still to be written. A change marks its keys in the same transaction. */
export class Outbox extends Store {
  /** For writing them. */
  readonly inTurn = queue();
  readonly #domain: string;

  constructor(db: Database, domain: string) {
    super(db);
    this.#domain = domain;
  }

  markServing(): void {
    this.#mark(kvKeys.serving(this.#domain), null);
  }

  markRules(sourceOrHost: string): void {
    this.#mark(kvKeys.rules(this.#domain, sourceOrHost), sourceOrHost);
    this.#mark(kvKeys.rulesIndex(this.#domain), null);
  }

  isPending(): boolean {
    return this.oldest(1).length > 0;
  }

  oldest(count: number): Marked[] {
    return this.db.all("SELECT * FROM outbox ORDER BY tick LIMIT ?", count);
  }

  /** A key that was marked again meanwhile stays. */
  unmark({ key, tick }: Marked): void {
    this.db.run("DELETE FROM outbox WHERE key = ? AND tick = ?", key, tick);
  }

  #mark(key: string, name: string | null): void {
    this.db.run("REPLACE INTO outbox VALUES (?, ?, ?)", key, name, this.db.tick());
  }
}
