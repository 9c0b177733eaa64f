import { GleanerError } from "../util/errors.ts";

/** A stream's bytes. It stops at the limit, so that a small gzip file or an endless answer cannot fill the memory. */
export async function collect(chunks: AsyncIterable<Uint8Array> | Uint8Array[], limit: number): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    length += chunk.length;
    if (length > limit)
      throw new GleanerError("document_too_large", `The document is over the limit of ${limit} bytes.`);
  }
  return Buffer.concat(parts);
}
