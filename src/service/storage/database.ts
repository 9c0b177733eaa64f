import { Packr } from "msgpackr";
import type { Page } from "../../api/domain.ts";
import { migrate } from "./migrations.ts";

type Binding = string | number | null | Uint8Array;

/** The Durable Object's SQLite database, at today's schema. */
export class Database {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    migrate(storage);
  }

  run(query: string, ...bindings: Binding[]): void {
    this.all(query, ...bindings);
  }

  all<Row>(query: string, ...bindings: Binding[]): Row[] {
    return [...this.each<Row>(query, ...bindings)];
  }

  /** Row by row, for a table that may not fit in memory. */
  each<Row>(query: string, ...bindings: Binding[]): Iterable<Row> {
    return this.#storage.sql.exec(query, ...bindings) as Iterable<Row>;
  }

  first<Row>(query: string, ...bindings: Binding[]): Row | undefined {
    return this.all<Row>(query, ...bindings)[0];
  }

  /** The first column of every row. */
  column<Value>(query: string, ...bindings: Binding[]): Value[] {
    return Array.from(this.#storage.sql.exec(query, ...bindings).raw(), (row) => row[0] as Value);
  }

  value<Value>(query: string, ...bindings: Binding[]): Value | undefined {
    return this.column<Value>(query, ...bindings)[0] ?? undefined;
  }

  json<Value>(query: string, ...bindings: Binding[]): Value | undefined {
    const text = this.value<string>(query, ...bindings);
    return text === undefined ? undefined : JSON.parse(text);
  }

  /** The first rows of a query that selects, as `cursor`, the value by which it is ordered. */
  page<Row, Item>(query: string, bindings: Binding[], limit: number, itemOf: (row: Row) => Item): Page<Item> {
    const rows = this.all<Row & { cursor: string | number }>(`${query} LIMIT ?`, ...bindings, limit + 1);
    const cursor = rows.length > limit ? String(rows[limit - 1]!.cursor) : null;
    return { items: rows.slice(0, limit).map(itemOf), cursor };
  }

  /** The rows of a query in which any text passes a test. */
  search<Row extends object>(query: string, holds: (text: string) => boolean): Row[] {
    const rows: Row[] = [];
    for (const row of this.each<Row>(query)) {
      if (Object.values(row).some((cell) => typeof cell === "string" && holds(cell))) rows.push(row);
    }
    return rows;
  }

  /** Deletes the rows in which any of some columns passes a test. */
  deleteHolding(table: string, columns: string, holds: (text: string) => boolean): void {
    for (const { rowid } of this.search<{ rowid: number }>(`SELECT rowid, ${columns} FROM ${table}`, holds))
      this.run(`DELETE FROM ${table} WHERE rowid = ?`, rowid);
  }

  /** One named value. */
  fact<Value>(name: string) {
    return {
      get: () => this.json<Value>("SELECT value FROM facts WHERE name = ?", name),
      set: (value: Value) => this.run("REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value)),
      clear: () => this.run("DELETE FROM facts WHERE name = ?", name),
    };
  }

  /** Advances the domain's own counter, which orders changes where clocks would not. */
  tick(): number {
    const query = "INSERT INTO facts VALUES ('tick', 1) ON CONFLICT DO UPDATE SET value = value + 1 RETURNING value";
    return Number(this.value(query));
  }

  transaction<T>(work: () => T): T {
    return this.#storage.transactionSync(work);
  }

  /** Empties everything but the outbox, which still has keys to delete, and the counter that orders it. */
  clear(): void {
    const query = `SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB '[a-z]*'
      AND name NOT GLOB 'sqlite_*' AND name NOT IN ('outbox', 'facts', 'migrations')`;
    for (const table of this.column<string>(query)) this.run(`DELETE FROM ${table}`);
    this.run("DELETE FROM facts WHERE name != 'tick'");
  }
}

/** The owner of some tables. No other code runs SQL on them. */
export abstract class Store {
  protected readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }
}

/** The bound for a page that runs from the newest number down. */
export const below = (cursor?: string) => Number(cursor) || Number.MAX_SAFE_INTEGER;

/** A filter that may be left out, for `coalesce`. */
export const orNull = (filter?: boolean) => (filter === undefined ? null : Number(filter));

/** For values that hold a Map, which msgpackr tells from an object when it uses records. */
const packr = new Packr({ useRecords: true });
export const toBlob = (value: unknown) => new Uint8Array(packr.pack(value));
export const fromBlob = <T>(blob: ArrayBuffer): T => packr.unpack(new Uint8Array(blob));
