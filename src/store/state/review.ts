import { isDeepStrictEqual } from "node:util";
import type { Label } from "../../schema/labels.ts";
import { own, topBy } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { CorrectionLog, Page, PageRequest } from "../shapes.ts";
import type { Listed } from "./corpus.ts";
import { Part } from "./part.ts";
import type { SourceRow } from "./sources.ts";

export type RankedSource = Pick<SourceRow, "name" | "rules" | "corrections"> & { documents: number; traffic: number };

export interface NewCorrection {
  /** Of the source's corrections in R2, with this one. */
  hash: string;
  property: string;
  labels: Map<string, unknown>;
  /** Samples from traffic, already copied to their places in the corpus. */
  adopted: Listed[];
}

type Logged = CorrectionLog["corrections"][number] & { replaced: string | null };

const UNDO_DEPTH = 50;

/** What people have corrected, in order, so that it can be undone. */
export class Review extends Part {
  /** The given documents and samples of a source, or else a mix of its labelled, sampled and other documents. */
  documents(source: string, ids?: string[]): Listed[] {
    const { corpus, samples, sources } = this.state;
    const sampled = samples.of(sources.get(source).name);
    if (ids) return [...new Set(ids)].map((id) => this.#stored(source, id, sampled));
    const stored = corpus.select(source, false);
    const hashes = new Set(stored.map(({ hash }) => hash));
    const kinds = [
      stored.filter(({ label }) => label),
      sampled.filter(({ hash }) => !hashes.has(hash)),
      stored.filter(({ label }) => !label),
    ];
    const turns = kinds.flatMap((kind) => kind.map((listed, turn) => ({ listed, turn })));
    return topBy(turns, ({ turn }) => -turn, 60).map(({ listed }) => listed);
  }

  /** Sources by their traffic and corpus, busiest first, and the count of those that have traffic and nothing to show. */
  ranking({ cursor, limit }: PageRequest): Page<RankedSource> & { unsampled: number } {
    const totals = this.state.traffic.totals();
    const query = `SELECT name, rules, corrections,
      documents + (SELECT count(*) FROM samples WHERE source = name) documents FROM sources ORDER BY name`;
    const ranked: RankedSource[] = [];
    for (const row of this.db.each<Omit<RankedSource, "traffic">>(query)) {
      if (row.documents === 0) continue;
      ranked.push({ ...row, traffic: row.documents + (totals.get(row.name) ?? 0) });
      totals.delete(row.name);
    }
    const from = Number(cursor) || 0;
    return {
      items: topBy(ranked, ({ traffic }) => traffic, from + limit).slice(from),
      cursor: ranked.length > from + limit ? String(from + limit) : null,
      unsampled: [...totals.values()].filter((documents) => documents > 0).length,
    };
  }

  /** The revision changes with the source's corrections and with its labels, since a correction writes both. */
  log(source: string): CorrectionLog {
    const { labelled, corrections } = this.state.sources.get(source);
    const query = "SELECT id, property, createdAt FROM corrections WHERE source = ? ORDER BY id DESC";
    return { revision: `${labelled}.${corrections ?? 0}`, corrections: this.db.all(query, source) };
  }

  /** Serves a correction, which no run, push or rollback touches, and writes its labels. */
  async correct(source: string, revision: string, correction: NewCorrection): Promise<CorrectionLog> {
    const { corpus, outbox, sources } = this.state;
    const { hash, property, labels, adopted } = correction;
    this.db.transaction(() => {
      this.check(source, revision);
      const id = this.db.tick();
      const row = [id, source, property, sources.get(source).corrections, new Date().toISOString()];
      this.db.run("INSERT INTO corrections VALUES (?, ?, ?, ?, ?)", ...row);
      corpus.add(adopted.map((sample) => ({ ...sample, source, written: true })));
      for (const [document, value] of labels) {
        const before = this.#setField(source, document, property, value);
        const change = [before, value].map((each) => JSON.stringify(each) ?? null);
        const isAdopted = Number(adopted.some((sample) => sample.id === document));
        this.db.run(
          "INSERT INTO correctedLabels VALUES (?, ?, ?, ?, ?, ?)",
          source,
          document,
          id,
          ...change,
          isAdopted,
        );
      }
      sources.correct(source, hash);
      const forgotten = this.log(source).corrections[UNDO_DEPTH];
      if (forgotten) this.#forget(forgotten.id);
    });
    await outbox.flushSoon();
    return this.log(source);
  }

  /** Takes back the source's last correction. A label that somebody has changed since stays. */
  async undo(source: string, revision: string): Promise<CorrectionLog> {
    const { corpus, outbox, sources } = this.state;
    const released = this.db.transaction(() => {
      this.check(source, revision);
      const last = this.db.first<Logged>("SELECT * FROM corrections WHERE source = ? ORDER BY id DESC LIMIT 1", source);
      if (!last) throw new GleanerError("conflict", `The source "${source}" has no correction to undo.`);
      type Written = { id: string; before: string | null; after: string; adopted: number };
      const written = this.db.all<Written>("SELECT * FROM correctedLabels WHERE correction = ?", last.id);
      for (const { id, before, after } of written) {
        const now = own(corpus.find({ source, id })?.label?.fields, last.property);
        if (isDeepStrictEqual(now, JSON.parse(after)))
          this.#setField(source, id, last.property, before === null ? undefined : JSON.parse(before));
      }
      this.#forget(last.id);
      sources.correct(source, last.replaced);
      return written.filter(({ id, adopted }) => adopted && corpus.find({ source, id })?.label === null);
    });
    for (const { id } of released) await corpus.remove({ source, id });
    await outbox.flushSoon();
    return this.log(source);
  }

  check(source: string, revision: string): void {
    if (revision === this.log(source).revision) return;
    throw new GleanerError("conflict", `Somebody has changed the rules or labels of "${source}" since you read them.`);
  }

  #stored(source: string, id: string, sampled: Listed[]): Listed {
    const { corpus } = this.state;
    const sample = corpus.find({ source, id }) ? undefined : sampled.find((each) => each.id === id);
    if (sample) return sample;
    const { label, revision, ...document } = corpus.get({ source, id });
    return { ...document, added: revision, label: label ?? undefined };
  }

  /** Sets one field of a label, or with `undefined` removes it, and returns what it was. */
  #setField(source: string, id: string, name: string, value: unknown): unknown {
    const { corpus } = this.state;
    const label: Label = corpus.get({ source, id }).label ?? { fields: {} };
    const entries = Object.entries({ ...label.fields, [name]: value }).filter(([, each]) => each !== undefined);
    corpus.label(
      { source, id },
      entries.length || label.url ? { ...label, fields: Object.fromEntries(entries) } : null,
      {},
    );
    return own(label.fields, name);
  }

  #forget(correction: number): void {
    this.db.run("DELETE FROM corrections WHERE id = ?", correction);
    this.db.run("DELETE FROM correctedLabels WHERE correction = ?", correction);
  }
}
