import { LRUCache } from "lru-cache";
import { logError } from "./log.ts";

export const RECHECK_MS = 30_000;

/** What a miss or an entry's key takes. */
const OVERHEAD = 512;

export interface Loaded<T> {
  value: T;
  /** Of the packed form. */
  bytes: number;
}

type Entry<T> = Loaded<T> & { checkedAt: number };

/** What an isolate has read from KV, misses included, bounded by size. */
export class RecheckedCache<T> {
  readonly #entries: LRUCache<string, Entry<T>>;

  constructor(maxBytes: number) {
    // An entry over the bound takes the whole cache, rather than being read again for every request.
    const sizeCalculation = ({ bytes }: Loaded<T>) => Math.min(bytes + OVERHEAD, maxBytes);
    this.#entries = new LRUCache<string, Entry<T>>({ maxSize: maxBytes, sizeCalculation });
  }

  /** Loads at most every 30 s. If loading fails, the previous value stays in use. */
  async get(key: string, load: (previous?: T) => Promise<Loaded<T>>): Promise<T> {
    const known = this.#entries.get(key);
    const checkedAt = Date.now();
    if (known && checkedAt - known.checkedAt < RECHECK_MS) return known.value;
    // Requests must not await each other's I/O, so the others use the previous value meanwhile.
    if (known) known.checkedAt = checkedAt;
    try {
      const loaded = await load(known?.value);
      this.#entries.set(key, { ...loaded, checkedAt });
      return loaded.value;
    } catch (error) {
      if (!known) throw error;
      logError("recheck_failed", error);
      return known.value;
    }
  }

  delete(key: string): void {
    this.#entries.delete(key);
  }
}
