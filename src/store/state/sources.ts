import { GleanerError } from "../../util/errors.ts";
import type { Counts } from "../drift.ts";
import type { Change, Page, PageRequest, Source } from "../shapes.ts";
import { fromBlob, pageOf, toBlob } from "./database.ts";
import { Part } from "./part.ts";

/** A rules object in R2, and the hosts that it answers to. */
export interface RulesFile {
  hash: string;
  hosts: string[];
  /** How the rules did on the source's documents. */
  usual?: Counts;
}

export interface Proposal {
  rules: RulesFile;
  changes: Change[];
}

export interface SourceRow {
  name: string;
  documents: number;
  bytes: number;
  /** The ticks of the last change to its documents or labels, to its labelled documents, and to its samples. */
  changed: number;
  labelled: number;
  sampled: number;
  /** What its summary and its rules were made from. A run passes over a source for which these still hold. */
  studied: string | null;
  compiled: string | null;
  compiledAt: number;
  compiledWith: string | null;
  /** The value of `labelled` that its rules reflect. */
  applied: number;
  /** The tick at which its rules last changed. Documents added since are fresh. */
  settled: number;
  /** Hashes of objects in R2. */
  summary: string | null;
  rules: string | null;
  corrections: string | null;
  hosts: string;
  proposal: ArrayBuffer | null;
  dismissed: string | null;
  /** Which rollback holds its rules. Its own new labels lift either, and the next model lifts the domain's. */
  held: "source" | "domain" | null;
}

const TABLES_BY_SOURCE = [
  "documents",
  "labels",
  "labelFiles",
  "importedLines",
  "samples",
  "history",
  "corrections",
  "correctedLabels",
  "staged",
  "traffic",
  "taintedSources",
];

/** Each source's rules: those that serve, their history, a person's corrections, and what waits for review. */
export class Sources extends Part {
  find(name: string): SourceRow | undefined {
    return this.db.first("SELECT * FROM sources WHERE name = ?", name);
  }

  get(name: string): SourceRow {
    const source = this.find(name);
    if (!source) throw new GleanerError("not_found", `The domain has no source "${name}".`);
    return source;
  }

  /** Notes a change, creating the source if need be, and returns its tick. */
  touch(name: string, what: "changed" | "labelled" | "sampled"): number {
    const tick = this.db.tick();
    const columns = what === "labelled" ? "labelled = ?1, changed = ?1" : `${what} = ?1`;
    this.db.run("INSERT OR IGNORE INTO sources (name) VALUES (?)", name);
    this.db.run(`UPDATE sources SET ${columns} WHERE name = ?2`, tick, name);
    return tick;
  }

  /** The source whose rules are served under a name or host. What people have taught goes before what was inferred. */
  answeringTo(name: string): SourceRow | undefined {
    return this.db.first(
      `SELECT * FROM sources WHERE name IN (SELECT ?1 UNION SELECT source FROM hosts WHERE host = ?1)
       AND coalesce(rules, corrections) IS NOT NULL
       ORDER BY coalesce(summary, corrections) IS NULL, name != ?1, name LIMIT 1`,
      name,
    );
  }

  servedNames(): string[] {
    return this.db.column(
      "SELECT name FROM sources WHERE coalesce(rules, corrections) NOT NULL UNION SELECT host FROM hosts",
    );
  }

  counts(): { sources: number; documents: number; toReview: number } {
    return this.db.first("SELECT count(*) sources, total(documents) documents, count(proposal) toReview FROM sources")!;
  }

  rows({ cursor = "", limit }: PageRequest): Page<SourceRow> {
    const rows = this.db.all<SourceRow>(
      "SELECT * FROM sources WHERE name > ? ORDER BY name LIMIT ?",
      cursor,
      limit + 1,
    );
    return pageOf(
      rows,
      limit,
      (row) => row.name,
      (row) => row,
    );
  }

  list({ cursor = "", limit, review }: PageRequest & { review?: boolean }): Page<Source> {
    const names = this.db.column<string>(
      "SELECT name FROM sources WHERE name > ? AND (proposal NOT NULL) = coalesce(?, proposal NOT NULL) ORDER BY name LIMIT ?",
      ...[cursor, review === undefined ? null : Number(review), limit + 1],
    );
    return pageOf(
      names,
      limit,
      (name) => name,
      (name) => this.describe(name),
    );
  }

  describe(name: string): Source {
    const { documents, rules, corrections, held, proposal } = this.get(name);
    const count = (table: string) => this.db.value<number>(`SELECT count(*) FROM ${table} WHERE source = ?`, name)!;
    return {
      name,
      documents,
      labels: count("labels"),
      samples: count("samples"),
      hasRules: rules !== null,
      hasCorrections: corrections !== null,
      held: held !== null,
      review: proposal === null ? null : fromBlob<Proposal>(proposal).changes,
    };
  }

  /** Puts rules into service as part of a version. */
  serve(name: string, rules: RulesFile | null, version: number): void {
    const hosts = JSON.stringify(rules?.hosts ?? []);
    this.#unlink(name);
    const query = "UPDATE sources SET rules = ?, hosts = ?, settled = ?, proposal = NULL WHERE name = ?";
    this.db.run(query, rules?.hash ?? null, hosts, this.db.tick(), name);
    this.db.run("REPLACE INTO history VALUES (?, ?, ?, ?)", name, version, rules?.hash ?? null, hosts);
    for (const host of rules?.hosts ?? []) this.db.run("INSERT OR IGNORE INTO hosts VALUES (?, ?)", host, name);
    this.#mark(name);
    this.state.traffic.restart(name, rules?.usual);
  }

  /** The hashes of the learnt rules that serve, that a rollback could restore, and that wait for review. */
  rulesInUse(name: string): string[] {
    const proposal = this.find(name)?.proposal;
    const served = this.db.column<string>(
      "SELECT DISTINCT rules FROM history WHERE source = ? AND rules NOT NULL",
      name,
    );
    return proposal ? [...served, fromBlob<Proposal>(proposal).rules.hash] : served;
  }

  /** The last version, up to a given one, in which a source's rules changed. */
  lastChange(name: string, upTo: number): number {
    const query = "SELECT max(version) FROM history WHERE source = ? AND version <= ?";
    const version = this.db.value<number>(query, this.get(name).name, upTo);
    if (!version) throw new GleanerError("conflict", `The source "${name}" has no earlier rules to roll back to.`);
    return version;
  }

  /** Serves again, as `version`, the rules that one source or all had in the version `from`, and holds them there. */
  restore(from: number, version: number, only?: string): void {
    const changed = "SELECT DISTINCT source FROM history WHERE version > ?";
    for (const name of only === undefined ? this.db.column<string>(changed, from) : [only]) {
      const query = "SELECT rules, hosts FROM history WHERE source = ? AND version <= ? ORDER BY version DESC LIMIT 1";
      const then = this.db.first<Pick<SourceRow, "rules" | "hosts">>(query, name, from);
      if ((then?.rules ?? null) === this.get(name).rules) {
        if (only === undefined) continue;
        throw new GleanerError("conflict", `The source "${name}" has the rules of that version already.`);
      }
      this.serve(name, then?.rules ? { hash: then.rules, hosts: JSON.parse(then.hosts) } : null, version);
      this.db.run("UPDATE sources SET held = ? WHERE name = ?", only === undefined ? "domain" : "source", name);
    }
  }

  /** Decides on the rules that wait for review. Dismissed rules are not proposed again. */
  async review(name: string, accept: boolean): Promise<Source> {
    const { outbox, versions } = this.state;
    const { proposal } = this.get(name);
    if (!proposal) throw new GleanerError("conflict", `No rules of "${name}" wait for review.`);
    const { rules } = fromBlob<Proposal>(proposal);
    if (accept) {
      const { file, scores } = versions.current()!;
      const version = versions.add({ file, scores, kind: "reviewed", source: name });
      this.serve(name, rules, version.id);
      this.db.run("UPDATE sources SET held = NULL WHERE name = ?", name);
    } else this.db.run("UPDATE sources SET proposal = NULL, dismissed = ? WHERE name = ?", rules.hash, name);
    await outbox.flushSoon();
    return this.describe(name);
  }

  /** Serves a person's corrections, which no run, push or rollback touches, from the outbox's next flush. */
  correct(name: string, hash: string | null): void {
    const query = "INSERT INTO sources (name, corrections) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET corrections = ?2";
    this.db.run(query, name, hash);
    this.#mark(name);
  }

  /** The caller empties the source's part of the bucket. */
  async remove(name: string): Promise<void> {
    const { outbox, runs, versions } = this.state;
    if (this.find(name)) this.#unlink(name);
    runs.forgetProblems(name);
    for (const part of [runs, versions]) part.forgetScores((source) => source === name);
    for (const table of TABLES_BY_SOURCE) this.db.run(`DELETE FROM ${table} WHERE source = ?`, name);
    this.db.run("DELETE FROM sources WHERE name = ?", name);
    await outbox.flushSoon();
  }

  /** Removes what runs and reviews quote of a document or sample that is gone. */
  forgetQuotes(name: string, document: string): void {
    this.state.runs.forgetProblems(name, document);
    const stored = this.find(name)?.proposal;
    if (!stored) return;
    const { rules, changes } = fromBlob<Proposal>(stored);
    const left = changes.filter((change) => change.document !== document);
    this.db.run(
      "UPDATE sources SET proposal = ? WHERE name = ?",
      left.length > 0 ? toBlob({ rules, changes: left }) : null,
      name,
    );
  }

  /** A source that was only ever sampled goes with its last sample. */
  forgetIfEmpty(name: string): void {
    this.db.run(
      `DELETE FROM sources WHERE name = ?1 AND changed = 0 AND coalesce(corrections, proposal) IS NULL AND NOT EXISTS
       (SELECT 1 FROM samples WHERE source = ?1 UNION ALL SELECT 1 FROM history WHERE source = ?1
        UNION ALL SELECT 1 FROM taintedSources WHERE source = ?1)`,
      name,
    );
  }

  #mark(name: string): void {
    for (const served of [name, ...JSON.parse(this.get(name).hosts)]) this.state.outbox.markRules(served);
  }

  #unlink(name: string): void {
    this.#mark(name);
    for (const host of JSON.parse(this.get(name).hosts))
      this.db.run("DELETE FROM hosts WHERE host = ? AND source = ?", host, name);
  }
}
