import { LRUCache } from "lru-cache";
import { logError } from "../log.ts";

export const RECHECK_MS = 30_000;

/** What a miss or an entry's key takes. */
const OVERHEAD = 512;

export interface Loaded<T> {
  value: T;
  /** Of the packed form. */
  bytes: number;
}

type Entry<T> = Loaded<T> & { checkedAt: number };

const caches: { delete(key: string): void }[] = [];

/** Makes this isolate read some keys of KV again. Other isolates do within 30 s. */
export function uncache(...keys: string[]): void {
  for (const cache of caches) for (const key of keys) cache.delete(key);
}

/** What an isolate has read from KV, misses included, bounded by size. */
export class RecheckedCache<T> {
  readonly #entries: LRUCache<string, Entry<T>>;

  constructor(maxBytes: number) {
    // An entry over the bound takes the whole cache, rather than being read again for every request.
    const sizeCalculation = ({ bytes }: Loaded<T>) => Math.min(bytes + OVERHEAD, maxBytes);
    this.#entries = new LRUCache<string, Entry<T>>({ maxSize: maxBytes, sizeCalculation });
    caches.push(this.#entries);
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
}
