// The names that have a key of rules. With it, a source that has none costs no read of KV.
import { firstPast } from "../../util/collections.ts";
import { hashText } from "../../util/hash.ts";

const HASH_BYTES = 4;

/** The names' hashes in order. A domain without names has no index. */
export function encodeRulesIndex(names: string[]): Uint8Array | undefined {
  if (names.length === 0) return undefined;
  const bytes = Buffer.alloc(names.length * HASH_BYTES);
  for (const [at, hash] of Uint32Array.from(names, (name) => hashText(name))
    .sort()
    .entries())
    bytes.writeUInt32LE(hash, at * HASH_BYTES);
  return bytes;
}

/** Tells whether a name may have rules. Two names with one hash cost a needless read, and nothing else. */
export function decodeRulesIndex(stored: Uint8Array = new Uint8Array()): (name: string) => boolean {
  const view = new DataView(stored.buffer, stored.byteOffset, stored.length);
  const hashes = new Uint32Array(Math.floor(stored.length / HASH_BYTES)).map((_, at) =>
    view.getUint32(at * HASH_BYTES, true),
  );
  return (name) => {
    const wanted = hashText(name);
    return hashes[firstPast(hashes, (hash) => hash >= wanted)] === wanted;
  };
}
