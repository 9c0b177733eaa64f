import { Part } from "./part.ts";

/** Each takes a few calls to R2, and all stay far below a request's 10,000. */
const SOURCES_AT_ONCE = 200;

/**
 * What was learnt from erased documents: the rules of their sources and, if those have labels, every trained model.
 * These are "tainted" and go on serving until a run has learnt them afresh. Then they are "replaced", and deleted.
 */
export class Unlearning extends Part {
  readonly #model = this.db.fact<"tainted" | "replaced">("taintedModel");

  taint(name: string): void {
    const source = this.state.sources.find(name);
    if (!source) return;
    // Before anything has served, there are only the files of runs that came to nothing.
    const state = this.state.versions.current() ? "tainted" : "replaced";
    if (source.labelled > 0) this.#model.set(state);
    this.db.run("REPLACE INTO taintedSources VALUES (?, ?)", name, state);
    this.db.run("UPDATE sources SET proposal = NULL WHERE name = ?", name);
  }

  isOwed(): boolean {
    return this.#model.get() !== undefined || this.db.value("SELECT 1 FROM taintedSources LIMIT 1") !== undefined;
  }

  isTainted(name: string): boolean {
    return this.db.value("SELECT state FROM taintedSources WHERE source = ?", name) === "tainted";
  }

  /** A pushed model was not learnt from the corpus. */
  mustRefit(): boolean {
    const serving = this.state.versions.current();
    return this.#model.get() === "tainted" && serving !== undefined && !serving.file.isPushed;
  }

  /** No rollback brings the earlier rules back: it finds the new ones in their place. */
  replacedRules(name: string): void {
    if (!this.isTainted(name)) return;
    const { rules, hosts } = this.state.sources.get(name);
    this.db.run("UPDATE history SET rules = ?, hosts = ? WHERE source = ?", rules, hosts, name);
    this.db.run("UPDATE taintedSources SET state = 'replaced' WHERE source = ?", name);
  }

  replacedModel(): void {
    if (this.#model.get() !== "tainted") return;
    this.state.versions.eraseTrained();
    this.#model.set("replaced");
  }

  /** Deletes the files that were replaced, and returns whether more are left. No task may be writing new ones. */
  async deleteReplaced(): Promise<boolean> {
    const { bucket, erasures, keys, sources, versions } = this.state;
    const query = "SELECT source FROM taintedSources WHERE state = 'replaced' LIMIT ?";
    const names = this.db.column<string>(query, SOURCES_AT_ONCE);
    for (const name of names) {
      const { rules } = keys.source(name);
      await bucket.purge([rules("")], (key) => sources.rulesInUse(name).some((hash) => key === rules(hash)));
      this.db.run("DELETE FROM taintedSources WHERE source = ? AND state = 'replaced'", name);
    }
    if (names.length === SOURCES_AT_ONCE) return true;
    if (this.#model.get() === "replaced") await versions.deleteUnused();
    if (this.#model.get() === "replaced") this.#model.clear();
    if (!this.isOwed()) erasures.complete();
    return false;
  }
}
