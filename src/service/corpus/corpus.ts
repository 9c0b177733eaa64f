import type { Page, PageRequest, StoredDocument } from "../../api/domain.ts";
import { tidyName } from "../../api/names.ts";
import type { Label } from "../../schema/labels.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Renaming } from "../domains/renaming.ts";
import type { Holds } from "../erasure/match.ts";
import type { Sources } from "../sources/sources.ts";
import { type Database, orNull, Store } from "../storage/database.ts";
import { parseCorpusKey, r2Keys } from "../storage/keys.ts";

export interface Content {
  hash: string;
  bytes: number;
  contentType: string | null;
  decoded: boolean;
  /** Of the URL that it was uploaded with. */
  host?: string | null;
}

export interface Address {
  source: string;
  id: string;
}

export type Upload = Address & Content & { label?: Label };

/** A document or sample, as a run needs it. */
export type Listed = Content & { id: string; key: string; added: number; label?: Label; isSample?: boolean };

export interface Added extends Address {
  status: "stored" | "replaced" | "duplicate";
}

export interface BucketObject {
  key: string;
  hash: string;
  bytes: number;
}

type Filter = { source?: string; labelled?: boolean };
type Row = Address & Omit<Listed, "label"> & { label: string | null; revision: number | null };

const LABEL_FILE_NAME = /^labels\.(?:jsonl|csv|tsv)$/i;

const JOINED = "documents LEFT JOIN labels USING (source, id)";

/** A run reads at most this many labelled documents of a source, and this many of its newest. */
const MAX_LABELLED = 200;
const MAX_NEWEST = 100;

/** The index of the documents in R2, and their labels. A label outlives an object that vanishes from the bucket. */
export class Corpus extends Store {
  readonly #domain: string;
  readonly #sources: Sources;

  constructor(db: Database, domain: string, sources: Sources) {
    super(db);
    this.#domain = domain;
    this.#sources = sources;
  }

  /**
   * Where documents with these names go. R2 takes the Unicode spellings of a key for one, so the index must too. A name
   * that is known stays as it was first spelt, and a new one is tidied.
   */
  addressesOf(given: Address[]): Address[] {
    const spellings = (name: string) => [name, name.normalize("NFC"), name.normalize("NFD")];
    return given.map((address) => {
      const tidy = tidyName(address.source);
      const source = [address.source, ...spellings(tidy)].find((name) => this.#sources.find(name)) ?? tidy;
      const isKnown = (id: string) => this.db.value("SELECT 1 FROM documents WHERE source = ? AND id = ?", source, id);
      return { source, id: spellings(address.id).find(isKnown) ?? address.id.normalize() };
    });
  }

  /** For each upload, whether its bytes are still to be stored. */
  wanted(uploads: Upload[]): boolean[] {
    return uploads.map((upload) => this.#twinOf(upload) === undefined);
  }

  /** Records uploads whose bytes are in the bucket. The label of a duplicate goes to the document that it repeats. */
  add(uploads: (Upload & { written: boolean })[]): Added[] {
    return this.db.transaction(() =>
      uploads.map((upload) => {
        const { source, label } = upload;
        const twin = this.#twinOf(upload);
        if (twin === undefined && !upload.written) {
          throw new GleanerError("conflict", `"${upload.id}" repeats a document that has just changed. Send it again.`);
        }
        const id = twin ?? upload.id;
        const replaced = twin === undefined && this.#index(upload, r2Keys(this.#domain).source(source).document(id));
        if (upload.written && twin === upload.id) {
          // A scan has found the object first, and could not know its type.
          const query = "UPDATE documents SET contentType = ?, decoded = ?, host = ? WHERE source = ? AND id = ?";
          this.db.run(query, upload.contentType, Number(upload.decoded), upload.host ?? null, source, id);
        }
        if (label) this.setLabel({ source, id }, label);
        return { source, id, status: twin !== undefined ? "duplicate" : replaced ? "replaced" : "stored" };
      }),
    );
  }

  find(address: Address): (StoredDocument & { key: string }) | undefined {
    const { source, id } = this.addressesOf([address])[0]!;
    const row = this.db.first<Row>(`SELECT * FROM ${JOINED} WHERE source = ? AND id = ?`, source, id);
    return row && { ...toDocument(row), key: row.key };
  }

  get(address: Address): StoredDocument & { key: string } {
    const document = this.find(address);
    if (!document)
      throw new GleanerError("not_found", `The source "${address.source}" has no document "${address.id}".`);
    return document;
  }

  /** Those that are stored under some of these keys of R2. */
  at(keys: string[]): Pick<Listed, "key" | "contentType">[] {
    const query = "SELECT key, contentType FROM documents WHERE key IN (SELECT value FROM json_each(?))";
    return this.db.all(query, JSON.stringify(keys));
  }

  list({ cursor = "", limit, source, labelled }: PageRequest & Filter): Page<StoredDocument> {
    const keys = r2Keys(this.#domain);
    const [from, to] = source === undefined ? ["", "\u{10FFFF}"] : rangeOf(keys.source(source).document(""));
    const query = `SELECT *, substr(key, ?) cursor FROM ${JOINED}
      WHERE key > max(?, ?) AND key < ? AND (label IS NOT NULL) = coalesce(?, label IS NOT NULL) ORDER BY key`;
    const bindings = [keys.corpus.length + 1, keys.corpus + cursor, from, to, orNull(labelled)];
    return this.db.page(query, bindings, limit, toDocument);
  }

  /** With `merge`, the given fields are added to those of the label. A stale `revision` is refused. */
  label(
    address: Address,
    label: Label | null,
    { merge, revision }: { merge?: boolean; revision?: number },
  ): StoredDocument {
    const before = this.get(address);
    if (revision !== undefined && revision !== before.revision) {
      throw new GleanerError(
        "conflict",
        `The label is at revision ${before.revision}, not ${revision}. Read it again.`,
      );
    }
    const fields = { ...before.label?.fields, ...label?.fields };
    this.setLabel(before, merge && label ? { ...before.label, ...label, fields } : label);
    const { key: _, ...after } = this.get(address);
    return after;
  }

  setLabel({ source, id }: Address, label: Label | null): void {
    const text = label ? JSON.stringify(label) : undefined;
    if (text === this.db.value("SELECT label FROM labels WHERE source = ? AND id = ?", source, id)) return;
    const revision = this.#sources.touch(source, "labelledAt");
    if (text) this.db.run("REPLACE INTO labels VALUES (?, ?, ?, ?)", source, id, text, revision);
    else this.db.run("DELETE FROM labels WHERE source = ? AND id = ?", source, id);
  }

  remove(address: Address): void {
    this.setLabel(address, null);
    this.#unindex(address);
  }

  /** Of one source, or of all. */
  labelCount(source?: string): number {
    if (source === undefined) return this.db.value("SELECT count(*) FROM labels")!;
    return this.db.value("SELECT count(*) FROM labels WHERE source = ?", source)!;
  }

  countSince(source: string, tick: number): number {
    return this.db.value("SELECT count(*) FROM documents WHERE source = ? AND added > ?", source, tick)!;
  }

  labelsHolding(holds: Holds): Address[] {
    return this.db.search("SELECT source, id, label FROM labels", holds);
  }

  /** What a run reads of a source: the labelled documents, the newest if asked for, then others chosen by hash. */
  select(source: string, perSource: number, withNewest = false): Listed[] {
    const take = (rest: string, limit: number) =>
      this.db.all<Row>(`SELECT * FROM ${JOINED} WHERE source = ? AND ${rest} LIMIT ?`, source, limit);
    const rows = [
      ...take("id IN (SELECT id FROM labels WHERE source = ?1) ORDER BY id", MAX_LABELLED),
      ...take("label IS NULL ORDER BY added DESC", withNewest ? Math.min(MAX_NEWEST, perSource) : 0),
      ...take("label IS NULL ORDER BY hash", perSource),
    ];
    const seen = new Set<string>();
    const distinct = rows.filter(({ hash }) => !seen.has(hash) && seen.add(hash));
    return distinct
      .slice(0, perSource + distinct.filter((row) => row.label).length)
      .map((row) => ({ ...row, label: row.label ? JSON.parse(row.label) : undefined }));
  }

  /** Taken before listing the bucket, for `reconcile`. */
  now(): number {
    return this.db.tick();
  }

  /**
   * Makes the index agree with one page of the bucket's listing, which covers the keys after `after` up to `last`.
   * What was uploaded since the tick `listedAt` is newer than the listing. Returns the label files among them.
   */
  reconcile(objects: BucketObject[], after: string, last: string | null, listedAt: number): (BucketObject & Address)[] {
    type Known = Address & Pick<Listed, "key" | "hash" | "added">;
    const query = "SELECT source, id, key, hash, added FROM documents WHERE key > ? AND key <= ?";
    const indexed = new Map(this.db.all<Known>(query, after, last ?? "\u{10FFFF}").map((row) => [row.key, row]));
    const labelFiles = [];
    for (const object of objects) {
      const known = indexed.get(object.key);
      indexed.delete(object.key);
      if (known && (known.hash === object.hash || known.added > listedAt)) continue;
      const address = known ?? parseCorpusKey(this.#domain, object.key);
      if (!address || (!known && /(^|\/)\./.test(address.id))) continue;
      if (known || !LABEL_FILE_NAME.test(address.id))
        this.#index({ ...address, ...object, contentType: null, decoded: false }, object.key);
      else labelFiles.push({ ...address, ...object });
    }
    for (const vanished of indexed.values()) if (vanished.added < listedAt) this.#unindex(vanished);
    return labelFiles;
  }

  /** The labels say what they said, so their sources count as unchanged. An edit under the old names is stale. */
  renameColumns(renaming: Renaming): void {
    const revision = this.db.tick();
    for (const row of this.db.column<number>("SELECT rowid FROM labels")) {
      const label = renaming.label(this.db.json<Label>("SELECT label FROM labels WHERE rowid = ?", row)!);
      this.db.run("UPDATE labels SET label = ?, revision = ? WHERE rowid = ?", JSON.stringify(label), revision, row);
    }
  }

  forgetSource(source: string): void {
    for (const table of ["documents", "labels"]) this.db.run(`DELETE FROM ${table} WHERE source = ?`, source);
  }

  #twinOf({ source, id, hash }: Upload): string | undefined {
    const own = this.db.value("SELECT hash FROM documents WHERE source = ? AND id = ?", source, id);
    if (own !== undefined) return own === hash ? id : undefined;
    return this.db.value("SELECT id FROM documents WHERE source = ? AND hash = ? LIMIT 1", source, hash);
  }

  /** Returns whether it took the place of another version of the document. */
  #index({ source, id, hash, bytes, contentType, decoded, host = null }: Upload, key: string): boolean {
    const replaced = this.#unindex({ source, id });
    const added = this.#account({ source, id }, 1, bytes);
    const row = [source, id, key, hash, bytes, contentType, Number(decoded), added, host];
    this.db.run("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...row);
    return replaced;
  }

  #unindex(address: Address): boolean {
    const query = "DELETE FROM documents WHERE source = ? AND id = ? RETURNING bytes";
    const bytes = this.db.value<number>(query, address.source, address.id);
    if (bytes !== undefined) this.#account(address, -1, -bytes);
    return bytes !== undefined;
  }

  #account({ source, id }: Address, documents: number, bytes: number): number {
    const isLabelled = this.db.value("SELECT 1 FROM labels WHERE source = ? AND id = ?", source, id);
    const tick = this.#sources.touch(source, isLabelled ? "labelledAt" : "changedAt");
    this.#sources.grow(source, documents, bytes);
    return tick;
  }
}

/** The keys under a prefix that ends in a slash. */
const rangeOf = (prefix: string) => [prefix, `${prefix.slice(0, -1)}0`] as const;

function toDocument({ source, id, hash, bytes, contentType, decoded, label, revision }: Row): StoredDocument {
  const parsed = label ? JSON.parse(label) : null;
  return { source, id, hash, bytes, contentType, decoded: Boolean(decoded), label: parsed, revision: revision ?? 0 };
}
