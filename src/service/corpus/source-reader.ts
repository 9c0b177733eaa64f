import { LRUCache } from "lru-cache";
import type { RunProblem } from "../../api/domain.ts";
import { mediumOf } from "../../document/decode.ts";
import type { CorpusSource } from "../../schema/corpus.ts";
import { LIMITS } from "../../schema/limits.ts";
import { GleanerError } from "../../util/errors.ts";
import { gunzipped } from "../http/body.ts";
import type { Bucket } from "../storage/bucket.ts";
import type { Listed } from "./corpus.ts";

/** A source's documents are read several times over, and most sources' fit in this. */
const CACHED_BYTES = 8 * 2 ** 20;

/** Past this, a source's unlabelled documents are left out, to bound a step's CPU time. */
const SOURCE_BYTES = 100 * 2 ** 20;

export const headOf = ({ id, contentType, label }: Listed) => ({ id, contentType: contentType ?? undefined, label });

/** Gives the engine a source's documents from R2, and remembers those that could not be read. */
export class SourceReader {
  readonly listed: Listed[];
  readonly #bucket: Bucket;
  readonly #name: string;
  readonly #cache = new LRUCache<string, Uint8Array>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ length }) => length + 1,
  });
  readonly #unreadable = new Map<string, string>();
  #outage?: GleanerError;

  constructor(bucket: Bucket, name: string, listed: Listed[]) {
    this.#bucket = bucket;
    this.#name = name;
    let bytes = 0;
    this.listed = listed.filter((document) => {
      bytes += document.bytes > LIMITS.documentBytes ? 0 : document.bytes;
      return document.label || bytes <= SOURCE_BYTES;
    });
  }

  source(listed = this.listed): CorpusSource {
    const documents = listed.map((one) => ({ ...headOf(one), load: () => this.load(one) }));
    return { name: this.#name, documents };
  }

  /** Throws if R2 failed, since rules from a part of the documents would then pass for rules from all. */
  problems(): RunProblem[] {
    if (this.#outage) throw this.#outage;
    return [...this.#unreadable].map(([document, message]) => ({ source: this.#name, document, message }));
  }

  async load({ id, key, bytes, contentType, decoded }: Listed): Promise<Uint8Array | string> {
    if (this.#outage) throw this.#outage;
    try {
      if (bytes > LIMITS.documentBytes) {
        const message = `The document has ${bytes} bytes; the limit is ${LIMITS.documentBytes}.`;
        throw new GleanerError("document_too_large", message);
      }
      const data =
        this.#cache.get(key) ?? gunzipped(await this.#bucket.get(key), LIMITS.documentBytes, "document_too_large");
      this.#cache.set(key, data);
      const body = decoded ? new TextDecoder().decode(data) : data;
      mediumOf({ id, body, contentType: contentType ?? undefined });
      return body;
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      if (error.code === "storage_unavailable") this.#outage = new GleanerError(error.code, `${id}: ${error.message}`);
      else this.#unreadable.set(id, error.message);
      throw this.#outage ?? error;
    }
  }
}
