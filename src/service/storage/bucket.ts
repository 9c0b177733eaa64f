import { GleanerError } from "../../util/errors.ts";
import type { Env } from "../env.ts";
import { retried } from "./retry.ts";

function missing(key: string): never {
  throw new GleanerError("missing_object", `The object ${key} is no longer in the bucket.`);
}

/** The R2 bucket, with retries. */
export class Bucket {
  readonly #r2: R2Bucket;

  constructor(env: Env) {
    this.#r2 = env.CORPORA;
  }

  find(key: string): Promise<Uint8Array | undefined> {
    return retried(async () => (await this.#r2.get(key))?.bytes());
  }

  async get(key: string): Promise<Uint8Array> {
    return (await this.find(key)) ?? missing(key);
  }

  /** For a download, which then takes none of the isolate's memory. */
  async stream(key: string): Promise<ReadableStream> {
    return (await retried(() => this.#r2.get(key)))?.body ?? missing(key);
  }

  async put(key: string, value: Uint8Array | string): Promise<void> {
    await retried(() => this.#r2.put(key, value));
  }

  /** Atomic: of several writers, one wins. */
  async putIfAbsent(key: string, value: string): Promise<void> {
    await retried(() => this.#r2.put(key, value, { onlyIf: { etagDoesNotMatch: "*" } }));
  }

  /** At most 1,000 keys. */
  async delete(keys: string[]): Promise<void> {
    if (keys.length > 0) await retried(() => this.#r2.delete(keys));
  }

  /** The next objects. R2 can answer with none although more follow, which this never does. */
  async list(prefix: string, startAfter?: string): Promise<R2Objects> {
    let page = await retried(() => this.#r2.list({ prefix, startAfter }));
    while (page.truncated && page.objects.length === 0) {
      const { cursor } = page;
      page = await retried(() => this.#r2.list({ prefix, cursor }));
    }
    return page;
  }

  async *keys(prefix: string): AsyncGenerator<string[]> {
    let cursor: string | undefined;
    do {
      const page = await retried(() => this.#r2.list({ prefix, cursor }));
      yield page.objects.map(({ key }) => key);
      cursor = page.truncated ? page.cursor : undefined;
    } while (cursor);
  }

  async purge(prefixes: string[], isKept = (_key: string) => false): Promise<void> {
    for (const prefix of prefixes)
      for await (const keys of this.keys(prefix)) await this.delete(keys.filter((key) => !isKept(key)));
  }
}
