import type { Address, Content, Listed } from "../corpus/corpus.ts";
import type { DefinitionStore } from "../domains/definition.ts";
import { type Database, Store } from "../storage/database.ts";
import type { R2Keys } from "../storage/keys.ts";

export interface SampleKey {
  source: string;
  hash: string;
}

export const sampleAddress = ({ source, hash }: SampleKey): Address => ({ source, id: `sample-${hash}` });

type Row = SampleKey & Content & { added: number };

/** The index of the documents that were kept from traffic: few for each source, and not for long. */
export class Samples extends Store {
  readonly #keys: R2Keys;
  readonly #definition: DefinitionStore;

  constructor(db: Database, keys: R2Keys, definition: DefinitionStore) {
    super(db);
    this.#keys = keys;
    this.#definition = definition;
  }

  has({ source, hash }: SampleKey): boolean {
    return !!this.db.value("SELECT 1 FROM samples WHERE source = ? AND hash = ?", source, hash);
  }

  countsBySource(): Map<string, number> {
    const rows = this.db.all<{ source: string; n: number }>("SELECT source, count(*) n FROM samples GROUP BY source");
    return new Map(rows.map(({ source, n }) => [source, n]));
  }

  /** Of one source, or of all. */
  count(source?: string): number {
    if (source === undefined) return this.db.value("SELECT count(*) FROM samples")!;
    return this.db.value("SELECT count(*) FROM samples WHERE source = ?", source)!;
  }

  /** Newest first. */
  of(source: string): (Row & Listed)[] {
    return this.#select("source = ? AND takenAt > ? ORDER BY added DESC", source, this.#cutoff());
  }

  oldest(source: string): (Row & Listed) | undefined {
    return this.#select("source = ? ORDER BY added LIMIT 1", source)[0];
  }

  /** Those that are stored under some of these keys of R2. */
  at(keys: string[]): (Row & Listed)[] {
    const hashes = JSON.stringify(keys.map((key) => key.split("/").at(-1)));
    return this.#select("hash IN (SELECT value FROM json_each(?))", hashes).filter(({ key }) => keys.includes(key));
  }

  expired(): (Row & Listed)[] {
    return this.#select("takenAt <= ? LIMIT 1000", this.#cutoff());
  }

  nextExpiry(): number | undefined {
    const oldest = this.db.value<number>("SELECT min(takenAt) FROM samples");
    return oldest && oldest + this.#definition.lifetimeOf("sampling");
  }

  add({ source, hash, bytes, contentType, decoded, added }: Row): void {
    const row = [source, hash, bytes, contentType, Number(decoded), added, Date.now()];
    this.db.run("INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?, ?)", ...row);
  }

  remove({ source, hash }: SampleKey): void {
    this.db.run("DELETE FROM samples WHERE source = ? AND hash = ?", source, hash);
  }

  forgetSource(source: string): void {
    this.db.run("DELETE FROM samples WHERE source = ?", source);
  }

  #select(condition: string, ...bindings: (string | number)[]): (Row & Listed)[] {
    return this.db.all<Row>(`SELECT * FROM samples WHERE ${condition}`, ...bindings).map((row) => {
      const key = this.#keys.source(row.source).sample(row.hash);
      return { ...row, ...sampleAddress(row), key, isSample: true };
    });
  }

  #cutoff(): number {
    return Date.now() - this.#definition.lifetimeOf("sampling");
  }
}
