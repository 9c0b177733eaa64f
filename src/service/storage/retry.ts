import pRetry from "p-retry";
import { GleanerError, messageOf } from "../../util/errors.ts";

/** A Worker may hold this many connections open. */
export const CONNECTIONS = { concurrency: 6 };

/** Repeats a KV or R2 call for two seconds or more, which outlasts their limit of one write a second to a key. */
export async function retried<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await pRetry(call, { retries: 4, minTimeout: 150, randomize: true });
  } catch (error) {
    throw new GleanerError("storage_unavailable", `Storage refused the call, so try again: ${messageOf(error)}`);
  }
}

/** For a document that may be left out. An outage is no fault of the document. */
export function passOver(error: unknown): undefined {
  if (error instanceof GleanerError && error.code !== "storage_unavailable") return undefined;
  throw error;
}
