import type { Result } from "../schema/result.ts";
import { GleanerError } from "../util/errors.ts";
import { plural, warn } from "./terminal.ts";

/** Shows every batch and names its errors. Fails if no document could be read or, when strict, if any could not. */
export async function showBatches(
  batches: AsyncIterable<Result[]>,
  show: (results: Result[], isFirstBatch: boolean) => Promise<void>,
  strict = false,
): Promise<void> {
  let total = 0;
  let failed = 0;
  for await (const results of batches) {
    await show(results, total === 0);
    total += results.length;
    for (const { id, error } of results) {
      if (!error) continue;
      failed++;
      warn(`error: ${error.message.includes(id) && id !== "-" ? "" : `${id}: `}${error.message}`);
    }
  }
  if (total === 0) throw new GleanerError("no_documents", "There was no document to read.");
  if (failed > 0 && total > 1) warn(`${failed} of ${plural(total, "document")} could not be read.`);
  if (failed === total || (strict && failed > 0)) process.exitCode = 1;
}
