import type { Page, PageRequest } from "../../api/domain.ts";
import type { DefinitionStore } from "../domains/definition.ts";
import { below, type Database, Store } from "../storage/database.ts";

/** The index of the results of routed mail. The results themselves are in R2. */
export class Mailbox extends Store {
  readonly #definition: DefinitionStore;

  constructor(db: Database, definition: DefinitionStore) {
    super(db);
    this.#definition = definition;
  }

  has(id: string): boolean {
    return this.db.value("SELECT 1 FROM mail WHERE id = ? AND receivedAt > ?", id, this.#cutoff()) !== undefined;
  }

  add(id: string, recipient: string): void {
    if (this.has(id)) return;
    this.db.run("REPLACE INTO mail (id, recipient, receivedAt) VALUES (?, ?, ?)", id, recipient, Date.now());
  }

  /** Ids, newest first. */
  list({ cursor, limit, recipient }: PageRequest & { recipient?: string }): Page<string> {
    const only = recipient === undefined ? [] : [recipient];
    const query = `SELECT number cursor, id FROM mail
      WHERE number < ? AND receivedAt > ? ${only.length ? "AND recipient = ?" : ""} ORDER BY number DESC`;
    return this.db.page(query, [below(cursor), this.#cutoff(), ...only], limit, (row: { id: string }) => row.id);
  }

  remove(id: string): void {
    this.db.run("DELETE FROM mail WHERE id = ?", id);
  }

  expired(): string[] {
    return this.db.column("SELECT id FROM mail WHERE receivedAt <= ? LIMIT 1000", this.#cutoff());
  }

  nextExpiry(): number | undefined {
    const oldest = this.db.value<number>("SELECT min(receivedAt) FROM mail");
    return oldest && oldest + this.#definition.lifetimeOf("mail");
  }

  #cutoff(): number {
    return Date.now() - this.#definition.lifetimeOf("mail");
  }
}
