import { DAY } from "../settings.ts";
import type { Page, PageRequest } from "../shapes.ts";
import { below, pageOf } from "./database.ts";
import { Part } from "./part.ts";

/** The index of the results of routed mail. The results themselves are in R2. */
export class Mailbox extends Part {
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
    const rows = this.db.all<{ number: number; id: string }>(
      `SELECT number, id FROM mail WHERE number < ? AND receivedAt > ? ${only.length ? "AND recipient = ?" : ""}
       ORDER BY number DESC LIMIT ?`,
      ...[below(cursor), this.#cutoff(), ...only, limit + 1],
    );
    return pageOf(
      rows,
      limit,
      (row) => row.number,
      (row) => row.id,
    );
  }

  async remove(ids: string[]): Promise<void> {
    await this.state.bucket.delete(ids.map(this.state.keys.mail));
    for (const id of ids) this.db.run("DELETE FROM mail WHERE id = ?", id);
  }

  expire(): Promise<void> {
    return this.remove(this.db.column("SELECT id FROM mail WHERE receivedAt <= ? LIMIT 1000", this.#cutoff()));
  }

  nextExpiry(): number | undefined {
    const oldest = this.db.value<number>("SELECT min(receivedAt) FROM mail");
    return oldest && oldest + this.#lifetime();
  }

  #lifetime(): number {
    return Math.ceil(this.state.domain.settings().mail.keepDays * DAY);
  }

  #cutoff(): number {
    return Date.now() - this.#lifetime();
  }
}
