import { decodeText } from "../../document/decode.ts";
import { linesOf, parseJsonLines } from "../../schema/labels.ts";
import { type Holds, holding } from "../erase-match.ts";
import { LABELS_FILE, parseCorpusKey } from "../keys.ts";
import type { Run } from "../shapes.ts";
import type { Address } from "./corpus.ts";
import { fromBlob } from "./database.ts";
import { Part } from "./part.ts";
import type { SourceRow } from "./sources.ts";

const AMONG = "IN (SELECT value FROM json_each(?))";

const hashOfSample = (key: string) => key.split("/").at(-1)!;

/** Takes things out for good. Each step removes its evidence last, so that a call which is cut short can be made again. */
export class Eraser extends Part {
  /** The declared content types of documents and samples, by key. */
  typesOf(keys: string[]): Map<string, string | null> {
    type Typed = { key: string; contentType: string | null };
    const query = `SELECT key, contentType FROM documents WHERE key ${AMONG}`;
    const rows = [...this.db.all<Typed>(query, JSON.stringify(keys)), ...this.#samplesAt(keys)];
    return new Map(rows.map(({ key, contentType }) => [key, contentType]));
  }

  /** Deletes a document with its label, and with its line in a label file in the bucket. */
  async removeDocument(address: Address): Promise<void> {
    const { source, id } = address;
    this.state.corpus.get(address);
    await this.#dropLines(source, (_, page) => page === id);
    this.db.run("DELETE FROM importedLines WHERE source = ? AND id = ?", source, id);
    await this.state.corpus.remove(address);
  }

  /** Removes documents and samples, also those that no run has indexed yet. */
  async removeObjects(keys: string[]): Promise<void> {
    const { bucket, corpus, name, sources } = this.state;
    for (const key of keys.filter((each) => each.startsWith(this.state.keys.corpus))) {
      const address = parseCorpusKey(name, key);
      if (!address) continue;
      await this.#outdate(address.source);
      if (corpus.find(address)) await this.removeDocument(address);
      else await this.#dropLines(address.source, (_, page) => page === address.id);
    }
    for (const { source, hash, added } of this.#samplesAt(keys)) {
      this.#endRun();
      if (added <= (sources.find(source)?.compiledAt ?? 0)) this.state.unlearning.taint(source);
      this.db.run("DELETE FROM samples WHERE source = ? AND hash = ?", source, hash);
      sources.forgetQuotes(source, `sample-${hash}`);
      sources.forgetIfEmpty(source);
    }
    await bucket.delete(keys);
  }

  removeLines(source: string, value: string): Promise<void> {
    return this.#dropLines(source, holding(value));
  }

  /** Replaces stored rules, or without a source a model, and has KV follow. */
  async rewrite(key: string, bytes: Uint8Array, source?: string): Promise<void> {
    const { bucket, outbox, sources } = this.state;
    this.#endRun();
    if (source !== undefined) this.state.unlearning.taint(source);
    await bucket.put(key, bytes);
    if (source === undefined) return outbox.markServing();
    for (const name of [source, ...JSON.parse(sources.find(source)?.hosts ?? "[]")]) outbox.markRules(name);
  }

  /** Clears this object's own tables of a value. */
  async sweep(value: string, dryRun: boolean): Promise<{ sources: number; labels: number }> {
    const { bucket, corpus, keys, sources } = this.state;
    const holds = holding(value);
    const named = this.#where<{ name: string }>("name FROM sources", holds);
    const labels = this.#where<Address>("source, id, label FROM labels", holds);
    const found = { sources: named.length, labels: labels.length };
    if (dryRun) return found;

    for (const { name } of named) {
      await this.#outdate(name);
      await bucket.purge(keys.source(name).prefixes);
      await sources.remove(name);
    }
    for (const address of labels.filter(({ source }) => sources.find(source))) {
      await this.#outdate(address.source);
      if (corpus.find(address)) corpus.label(address, null, {});
      else this.db.run("DELETE FROM labels WHERE source = ? AND id = ?", address.source, address.id);
    }
    this.#forgetHosts(holds);
    this.#forgetQuotes(holds);
    const rowsWithText = { importedLines: "id", traffic: "source", correctedLabels: "id, before, after" };
    for (const [table, columns] of Object.entries(rowsWithText)) {
      for (const { rowid } of this.#where<{ rowid: number }>(`rowid, ${columns} FROM ${table}`, holds))
        this.db.run(`DELETE FROM ${table} WHERE rowid = ?`, rowid);
    }
    return found;
  }

  /** The rows of a selection in which any text holds the value. */
  #where<Row extends object>(selection: string, holds: Holds): Row[] {
    const rows: Row[] = [];
    for (const row of this.db.each<Row>(`SELECT ${selection}`)) {
      if (Object.values(row).some((cell) => typeof cell === "string" && holds(cell))) rows.push(row);
    }
    return rows;
  }

  #forgetHosts(holds: Holds): void {
    for (const table of ["sources", "history"]) {
      type Linked = { rowid: number; hosts: string };
      for (const { rowid, hosts } of this.#where<Linked>(`rowid, hosts FROM ${table}`, holds)) {
        const left = (JSON.parse(hosts) as string[]).filter((host) => !holds(host));
        this.db.run(`UPDATE ${table} SET hosts = ? WHERE rowid = ?`, JSON.stringify(left), rowid);
      }
    }
    for (const { host } of this.#where<{ host: string }>("host FROM hosts", holds)) {
      this.db.run("DELETE FROM hosts WHERE host = ?", host);
      this.state.outbox.markRules(host);
    }
  }

  #forgetQuotes(holds: Holds): void {
    for (const { data } of this.#where<{ data: string }>("data FROM runs", holds)) {
      const run: Run = JSON.parse(data);
      run.problems = run.problems.filter((problem) => !holds(JSON.stringify(Object.values(problem))));
      if (holds(run.reason)) run.reason = "The reason was erased.";
      this.db.run("UPDATE runs SET data = ? WHERE id = ?", JSON.stringify(run), run.id);
    }
    for (const part of [this.state.runs, this.state.versions]) part.forgetScores(holds);
    const query = "SELECT name, proposal FROM sources WHERE proposal NOT NULL";
    for (const { name, proposal } of this.db.all<SourceRow>(query)) {
      if (holds(JSON.stringify(fromBlob(proposal!))))
        this.db.run("UPDATE sources SET proposal = NULL WHERE name = ?", name);
    }
  }

  /** Deletes a source's summary, and has the next run learn the source afresh. */
  async #outdate(source: string): Promise<void> {
    const { bucket, keys, unlearning } = this.state;
    this.#endRun();
    unlearning.taint(source);
    this.db.run("UPDATE sources SET summary = NULL, studied = NULL WHERE name = ?", source);
    await bucket.delete([keys.source(source).summary, keys.source(source).studied]);
  }

  /** It would publish what it has learnt from the erased. */
  #endRun(): void {
    const { runs } = this.state;
    const plan = runs.active();
    if (plan) runs.finish(plan.id, "An erasure ended the run. The next one starts afresh.");
  }

  #samplesAt(keys: string[]) {
    type Sample = { source: string; hash: string; added: number; contentType: string | null };
    const query = `SELECT source, hash, added, contentType FROM samples WHERE hash ${AMONG}`;
    return this.db
      .all<Sample>(query, JSON.stringify(keys.map(hashOfSample)))
      .map((row) => ({ ...row, key: this.state.keys.source(row.source).sample(row.hash) }))
      .filter(({ key }) => keys.includes(key));
  }

  async #dropLines(source: string, isDropped: (line: string, page: unknown) => boolean): Promise<void> {
    const { bucket, keys } = this.state;
    const key = keys.source(source).document(LABELS_FILE);
    const body = await bucket.find(key);
    if (!body) return;
    const lines = linesOf(decodeText({ body }));
    const pageOf = (line: string) => parseJsonLines(line).find((read) => "page" in read)?.page;
    const kept = lines.filter((line) => !isDropped(line, pageOf(line)));
    if (kept.length < lines.length) await bucket.put(key, kept.join("\n"));
  }
}
