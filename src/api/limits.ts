/** What one request may hold. Past a limit the refusal names it. */
export const REQUEST_LIMITS = {
  /** As sent, and after decompression. Parsing JSON can take five times this of the isolate's 128 MB. */
  bytes: 16 * 2 ** 20,
  /** Each may cost two KV reads, of which an invocation has 1,000. */
  documents: 400,
  /** Each reads every document. */
  domains: 10,
  /** A source's name or a document's id, as part of an R2 key of at most 1,024 bytes. */
  nameBytes: 400,
  labelBytes: 256 * 2 ** 10,
  /** A schema with its settings. */
  definitionBytes: 512 * 2 ** 10,
} as const;

/** What an isolate's requests may hold together. */
export const ADMISSION = {
  /** Beside these, one request may hold as much as the limit allows. */
  sharedBytes: 2 * 2 ** 20,
  waitMs: 30_000,
} as const;

/** Decoding a model takes up to 16 times its size, of the isolate's 128 MB. */
export const PUSHED_BYTES = 4 * 2 ** 20;
