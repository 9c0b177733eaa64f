import type { Page, PageRequest } from "../../api/domain.ts";
import { SUMMARY_VERSION } from "../../model/summary.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Renaming } from "../domains/renaming.ts";
import type { Holds } from "../erasure/match.ts";
import { type Database, fromBlob, orNull, Store, toBlob } from "../storage/database.ts";
import type { Traffic } from "../traffic/traffic.ts";
import type { Outbox } from "../versions/outbox.ts";
import type { CompileStamp, Proposal, RulesFile, SourceEvent, SourceRecord } from "./state.ts";
import { nextState } from "./state.ts";

type Row = Omit<SourceRecord, "hosts" | "proposal"> & { hosts: string; proposal: ArrayBuffer | null };
type Columns = { [Column in keyof Row]?: string | number | null | Uint8Array };

function toRecord({ hosts, proposal, ...row }: Row): SourceRecord {
  return { ...row, hosts: JSON.parse(hosts), proposal: proposal && fromBlob<Proposal>(proposal) };
}

/** Each source's state and rules: those that serve, their history, a person's corrections, and what waits for review. */
export class Sources extends Store {
  readonly #outbox: Outbox;
  readonly #traffic: Traffic;

  constructor(db: Database, outbox: Outbox, traffic: Traffic) {
    super(db);
    this.#outbox = outbox;
    this.#traffic = traffic;
  }

  find(name: string): SourceRecord | undefined {
    return this.db.all<Row>("SELECT * FROM sources WHERE name = ?", name).map(toRecord)[0];
  }

  get(name: string): SourceRecord {
    const source = this.find(name);
    if (!source) throw new GleanerError("not_found", `The domain has no source "${name}".`);
    return source;
  }

  *all(): Generator<SourceRecord> {
    for (const row of this.db.each<Row>("SELECT * FROM sources ORDER BY name")) yield toRecord(row);
  }

  list({ cursor = "", limit, review }: PageRequest & { review?: boolean }): Page<SourceRecord> {
    const query = `SELECT *, name cursor FROM sources
      WHERE name > ? AND (proposal NOT NULL) = coalesce(?, proposal NOT NULL) ORDER BY name`;
    return this.db.page(query, [cursor, orNull(review)], limit, toRecord);
  }

  /** The source whose rules are served under a name or host. What people have taught goes before what was inferred. */
  answeringTo(name: string): SourceRecord | undefined {
    const query = `SELECT * FROM sources WHERE name IN (SELECT ?1 UNION SELECT source FROM hosts WHERE host = ?1)
      AND coalesce(rules, corrections) IS NOT NULL
      ORDER BY coalesce(summary, corrections) IS NULL, name != ?1, name LIMIT 1`;
    return this.db.all<Row>(query, name).map(toRecord)[0];
  }

  servedNames(): string[] {
    const query = "SELECT name FROM sources WHERE coalesce(rules, corrections) NOT NULL UNION SELECT host FROM hosts";
    return this.db.column(query);
  }

  /** Those with a summary that today's code can read. */
  summarised(): string[] {
    const query = "SELECT name FROM sources WHERE summary NOT NULL AND summaryVersion = ? ORDER BY name";
    return this.db.column(query, String(SUMMARY_VERSION));
  }

  /** Changes with the labels of any source. Its names are part of a stored digest, so they stay. */
  labelsStamp(): unknown {
    return this.db.first("SELECT max(labelledAt) 'max(labelled)', count(summary) FROM sources");
  }

  counts(): { sources: number; documents: number; toReview: number } {
    return this.db.first("SELECT count(*) sources, total(documents) documents, count(proposal) toReview FROM sources")!;
  }

  isEmpty(): boolean {
    return !this.db.value("SELECT 1 FROM sources LIMIT 1");
  }

  hasTainted(): boolean {
    return !!this.db.value("SELECT 1 FROM sources WHERE state = 'tainted' LIMIT 1");
  }

  create(name: string): void {
    this.db.run("INSERT OR IGNORE INTO sources (name) VALUES (?)", name);
  }

  /** Notes a change, creating the source if need be, and returns its tick. */
  touch(name: string, what: "changedAt" | "labelledAt" | "sampledAt"): number {
    const tick = this.db.tick();
    this.create(name);
    this.#set(name, { [what]: tick, ...(what === "labelledAt" && { changedAt: tick }) });
    return tick;
  }

  grow(name: string, documents: number, bytes: number): void {
    const query = "UPDATE sources SET documents = documents + ?, bytes = bytes + ? WHERE name = ?";
    this.db.run(query, documents, bytes, name);
  }

  transition(name: string, event: SourceEvent): void {
    this.#set(name, { state: nextState(this.get(name).state, event) });
  }

  setSummary(name: string, studyKey: string | null, summary: string | null): void {
    this.#set(name, { studyKey, summary, summaryVersion: String(SUMMARY_VERSION) });
  }

  setCompiled(name: string, stamp: CompileStamp): void {
    this.#set(name, stamp);
  }

  setProposal(name: string, proposal: Proposal | null): void {
    this.#set(name, { proposal: proposal && toBlob(proposal) });
  }

  dismissProposal(name: string): void {
    this.#set(name, { proposal: null, dismissed: this.get(name).proposal!.rules.hash });
  }

  /** Serves a person's corrections, which no run, push or rollback touches. */
  setCorrections(name: string, corrections: string | null): void {
    this.create(name);
    this.#set(name, { corrections });
    this.markRules(name);
  }

  /** Puts rules into service as part of a version. What was fresh stays so for as long as the source has drifted. */
  serve(name: string, file: RulesFile | null, version: number): void {
    const [rules, hosts] = [file?.hash ?? null, JSON.stringify(file?.hosts ?? [])];
    this.#unlinkHosts(name);
    this.#set(name, { rules, hosts, proposal: null });
    this.db.run("REPLACE INTO history VALUES (?, ?, ?, ?)", name, version, rules, hosts);
    for (const host of file?.hosts ?? []) this.db.run("INSERT OR IGNORE INTO hosts VALUES (?, ?)", host, name);
    this.markRules(name);
    if (!this.#traffic.restart(name, file?.usual)) this.#set(name, { servedAt: this.db.tick() });
  }

  /** Has KV follow, under the source's name and each of its hosts. */
  markRules(name: string): void {
    for (const served of [name, ...(this.find(name)?.hosts ?? [])]) this.#outbox.markRules(served);
  }

  /** The last change of a source's rules up to a version. */
  rulesAt(name: string, upTo: number): { version: number; file: RulesFile | null } | undefined {
    const query = "SELECT * FROM history WHERE source = ? AND version <= ? ORDER BY version DESC LIMIT 1";
    const row = this.db.first<{ version: number; rules: string | null; hosts: string }>(query, name, upTo);
    return row && { version: row.version, file: row.rules ? { hash: row.rules, hosts: JSON.parse(row.hosts) } : null };
  }

  changedSince(version: number): string[] {
    return this.db.column("SELECT DISTINCT source FROM history WHERE version > ?", version);
  }

  /** The hashes of the learnt rules that serve, that a rollback could restore, and that wait for review. */
  rulesInUse(name: string): string[] {
    const proposal = this.find(name)?.proposal;
    const query = "SELECT DISTINCT rules FROM history WHERE source = ? AND rules NOT NULL";
    return [...this.db.column<string>(query, name), ...(proposal ? [proposal.rules.hash] : [])];
  }

  /** No rollback brings the earlier rules back: it finds those that serve in their place. */
  overwriteHistory(name: string): void {
    const query =
      "UPDATE history SET (rules, hosts) = (SELECT rules, hosts FROM sources WHERE name = ?1) WHERE source = ?1";
    this.db.run(query, name);
  }

  renameColumns(renaming: Renaming): void {
    for (const { name, proposal } of this.#underReview()) {
      const changes = proposal!.changes.map(({ column, document, before, after }) => ({
        column: renaming.property(column),
        document,
        before: renaming.value(column, before),
        after: renaming.value(column, after),
      }));
      this.setProposal(name, { ...proposal!, changes });
    }
  }

  forgetSource(name: string): void {
    if (this.find(name)) this.#unlinkHosts(name);
    this.db.run("DELETE FROM history WHERE source = ?", name);
    this.db.run("DELETE FROM sources WHERE name = ?", name);
  }

  /** Forgets a source that has never had more than samples. */
  forgetIfUnused(name: string): void {
    const query = `DELETE FROM sources WHERE name = ?1 AND changedAt = 0 AND coalesce(corrections, proposal) IS NULL
      AND state != 'tainted' AND NOT EXISTS (SELECT 1 FROM history WHERE source = ?1)`;
    this.db.run(query, name);
  }

  /** Takes an erased value out of hosts and proposals. */
  forgetText(holds: Holds): void {
    for (const table of ["sources", "history"]) {
      const query = `SELECT rowid, hosts FROM ${table}`;
      for (const { rowid, hosts } of this.db.search<{ rowid: number; hosts: string }>(query, holds)) {
        const left = (JSON.parse(hosts) as string[]).filter((host) => !holds(host));
        this.db.run(`UPDATE ${table} SET hosts = ? WHERE rowid = ?`, JSON.stringify(left), rowid);
      }
    }
    for (const { host } of this.db.search<{ host: string }>("SELECT host FROM hosts", holds)) {
      this.db.run("DELETE FROM hosts WHERE host = ?", host);
      this.#outbox.markRules(host);
    }
    for (const { name, proposal } of this.#underReview())
      if (holds(JSON.stringify(proposal))) this.setProposal(name, null);
  }

  #underReview(): SourceRecord[] {
    return this.db.all<Row>("SELECT * FROM sources WHERE proposal NOT NULL").map(toRecord);
  }

  #set(name: string, columns: Columns): void {
    const assignments = Object.keys(columns).map((column) => `${column} = ?`);
    this.db.run(`UPDATE sources SET ${assignments.join()} WHERE name = ?`, ...Object.values(columns), name);
  }

  #unlinkHosts(name: string): void {
    this.markRules(name);
    for (const host of this.get(name).hosts) this.db.run("DELETE FROM hosts WHERE host = ? AND source = ?", host, name);
  }
}
