import type { CorrectionLog } from "../../api/domain.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Address } from "../corpus/corpus.ts";
import type { Renaming } from "../domains/renaming.ts";
import type { Holds } from "../erasure/match.ts";
import { Store } from "../storage/database.ts";

const UNDO_DEPTH = 50;

/** What a correction did to one field of a label. `before` is undefined if the label said nothing of it. */
export interface LabelChange {
  id: string;
  before: unknown;
  after: unknown;
  /** The document was a sample from traffic, and joined the corpus for this label. */
  adopted: boolean;
}

type Row = { id: string; before: string | null; after: string; adopted: number };

/** What people have corrected, in order, so that it can be undone. */
export class Corrections extends Store {
  /** Newest first. */
  of(source: string): CorrectionLog["corrections"] {
    return this.db.all("SELECT id, property, createdAt FROM corrections WHERE source = ? ORDER BY id DESC", source);
  }

  /** `replaced` is the hash of the source's corrections before this one. */
  push(source: string, property: string, replaced: string | null, changes: LabelChange[]): void {
    const correction = this.db.tick();
    const row = [correction, source, property, replaced, new Date().toISOString()];
    this.db.run("INSERT INTO corrections VALUES (?, ?, ?, ?, ?)", ...row);
    for (const { id, before, after, adopted } of changes) {
      const row = [source, id, correction, JSON.stringify(before) ?? null, JSON.stringify(after), Number(adopted)];
      this.db.run("INSERT INTO correctedLabels VALUES (?, ?, ?, ?, ?, ?)", ...row);
    }
    const oldest = this.of(source)[UNDO_DEPTH];
    if (oldest) this.#take(oldest.id);
  }

  pop(source: string) {
    const [last] = this.of(source);
    if (!last) throw new GleanerError("conflict", `The source "${source}" has no correction to undo.`);
    return { property: last.property, ...this.#take(last.id) };
  }

  renameColumns(renaming: Renaming): void {
    for (const { id, property } of this.db.all<{ id: number; property: string }>(
      "SELECT id, property FROM corrections",
    )) {
      this.db.run("UPDATE corrections SET property = ? WHERE id = ?", renaming.property(property), id);
      const renamed = (text: string | null) => text && JSON.stringify(renaming.value(property, JSON.parse(text)));
      const query = "SELECT rowid, * FROM correctedLabels WHERE correction = ?";
      for (const { rowid, before, after } of this.db.all<Row & { rowid: number }>(query, id))
        this.db.run(
          "UPDATE correctedLabels SET before = ?, after = ? WHERE rowid = ?",
          renamed(before),
          renamed(after),
          rowid,
        );
    }
  }

  forgetDocument({ source, id }: Address): void {
    this.db.run("DELETE FROM correctedLabels WHERE source = ? AND id = ?", source, id);
  }

  forgetSource(source: string): void {
    for (const table of ["corrections", "correctedLabels"])
      this.db.run(`DELETE FROM ${table} WHERE source = ?`, source);
  }

  forgetText(holds: Holds): void {
    this.db.deleteHolding("correctedLabels", "id, before, after", holds);
  }

  #take(correction: number): { replaced: string | null; changes: LabelChange[] } {
    const rows = this.db.all<Row>("DELETE FROM correctedLabels WHERE correction = ? RETURNING *", correction);
    const parse = (text: string | null) => (text === null ? undefined : JSON.parse(text));
    return {
      replaced: this.db.value<string>("DELETE FROM corrections WHERE id = ? RETURNING replaced", correction) ?? null,
      changes: rows.map((row) => ({
        ...row,
        before: parse(row.before),
        after: parse(row.after),
        adopted: !!row.adopted,
      })),
    };
  }
}
