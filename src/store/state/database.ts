import { Packr } from "msgpackr";
import type { Page } from "../shapes.ts";

// A "tick" is a reading of the domain's own counter, which orders changes where clocks would not.
const TABLES = {
  facts: "name TEXT PRIMARY KEY, value TEXT NOT NULL",
  documents: `source TEXT, id TEXT, key TEXT NOT NULL UNIQUE, hash TEXT NOT NULL, bytes INT NOT NULL,
    contentType TEXT, decoded INT NOT NULL, added INT NOT NULL, PRIMARY KEY (source, id)`,
  labels: "source TEXT, id TEXT, label TEXT NOT NULL, revision INT NOT NULL, PRIMARY KEY (source, id)",
  labelFiles: "source TEXT PRIMARY KEY, hash TEXT NOT NULL",
  importedLines: "source TEXT, id TEXT, hash TEXT NOT NULL, PRIMARY KEY (source, id)",
  samples: `source TEXT, hash TEXT, bytes INT NOT NULL, contentType TEXT, decoded INT NOT NULL,
    added INT NOT NULL, takenAt INT NOT NULL, PRIMARY KEY (source, hash)`,
  sources: `name TEXT PRIMARY KEY, documents INT DEFAULT 0, bytes INT DEFAULT 0,
    changed INT DEFAULT 0, labelled INT DEFAULT 0, sampled INT DEFAULT 0, studied TEXT, summary TEXT,
    compiled TEXT, compiledAt INT DEFAULT 0, compiledWith TEXT, applied INT DEFAULT 0, settled INT DEFAULT 0,
    rules TEXT, hosts TEXT DEFAULT '[]', corrections TEXT, proposal BLOB, dismissed TEXT, held TEXT`,
  hosts: "host TEXT, source TEXT, PRIMARY KEY (host, source)",
  history: "source TEXT, version INT, rules TEXT, hosts TEXT NOT NULL, PRIMARY KEY (source, version)",
  corrections:
    "id INTEGER PRIMARY KEY, source TEXT NOT NULL, property TEXT NOT NULL, replaced TEXT, createdAt TEXT NOT NULL",
  correctedLabels: `source TEXT, id TEXT, correction INT, before TEXT, after TEXT NOT NULL, adopted INT NOT NULL,
    PRIMARY KEY (source, id, correction)`,
  versions: "id INTEGER PRIMARY KEY, data TEXT NOT NULL",
  runs: "number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, data TEXT NOT NULL",
  tasks: "id TEXT PRIMARY KEY, work TEXT NOT NULL, wave INT, done INT DEFAULT 0",
  staged: "source TEXT PRIMARY KEY, data BLOB NOT NULL",
  traffic: "source TEXT PRIMARY KEY, health BLOB NOT NULL, drifted INT NOT NULL, seenAt INT NOT NULL",
  mail: "number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, recipient TEXT NOT NULL, receivedAt INT NOT NULL",
  erasures: "number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, state TEXT DEFAULT 'searching', job TEXT NOT NULL",
  taintedSources: "source TEXT PRIMARY KEY, state TEXT NOT NULL",
  outbox: "key TEXT PRIMARY KEY, name TEXT, tick INT NOT NULL",
};

const INDEXES = [
  "documents (source, hash)",
  "documents (source, added)",
  "samples (takenAt)",
  "corrections (source)",
  "correctedLabels (correction)",
  "tasks (wave)",
  "traffic (drifted)",
  "traffic (seenAt)",
  "mail (receivedAt)",
  "mail (recipient)",
  "outbox (tick)",
  "erasures (state)",
];

type Binding = string | number | null | Uint8Array;

/** The Durable Object's SQLite database. */
export class Database {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    for (const [name, columns] of Object.entries(TABLES)) this.run(`CREATE TABLE IF NOT EXISTS ${name} (${columns})`);
    for (const index of INDEXES) this.run(`CREATE INDEX IF NOT EXISTS ${index.replace(/\W+/g, "_")} ON ${index}`);
  }

  run(query: string, ...bindings: Binding[]): void {
    this.all(query, ...bindings);
  }

  all<Row>(query: string, ...bindings: Binding[]): Row[] {
    return this.#storage.sql.exec(query, ...bindings).toArray() as Row[];
  }

  /** Row by row, for a table that may not fit in memory. */
  each<Row>(query: string): Iterable<Row> {
    return this.#storage.sql.exec(query) as Iterable<Row>;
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

  /** One named value. */
  fact<Value>(name: string) {
    return {
      get: () => this.json<Value>("SELECT value FROM facts WHERE name = ?", name),
      set: (value: Value) => this.run("REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value)),
      clear: () => this.run("DELETE FROM facts WHERE name = ?", name),
    };
  }

  tick(): number {
    const query = "INSERT INTO facts VALUES ('tick', 1) ON CONFLICT DO UPDATE SET value = value + 1 RETURNING value";
    return Number(this.value(query));
  }

  transaction<T>(work: () => T): T {
    return this.#storage.transactionSync(work);
  }

  /** Empties everything but the outbox, which still has keys to delete, and the counter that orders it. */
  clear(): void {
    for (const name of Object.keys(TABLES)) {
      if (name !== "outbox") this.run(`DELETE FROM ${name} ${name === "facts" ? "WHERE name != 'tick'" : ""}`);
    }
  }
}

/** Makes a page of rows that were asked for with a limit one higher. */
export function pageOf<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string | number,
  itemOf: (row: Row) => Item,
): Page<Item> {
  return {
    items: rows.slice(0, limit).map(itemOf),
    cursor: rows.length > limit ? String(cursorOf(rows[limit - 1]!)) : null,
  };
}

/** The bound for a page that runs from the newest number down. */
export const below = (cursor?: string) => Number(cursor) || Number.MAX_SAFE_INTEGER;

/** For values that hold a Map, which msgpackr tells from an object when it uses records. */
const packr = new Packr({ useRecords: true });
export const toBlob = (value: unknown) => new Uint8Array(packr.pack(value));
export const fromBlob = <T>(blob: ArrayBuffer): T => packr.unpack(new Uint8Array(blob));
