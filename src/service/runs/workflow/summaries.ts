import { deflateSync, inflateSync } from "node:zlib";
import { decodeSummary, encodeSummary } from "../../../model/file/format.ts";
import type { SourceSummary } from "../../../model/summary.ts";
import { withViewsInTurn } from "../../../pipeline/packed-summary.ts";
import { topBy } from "../../../util/collections.ts";
import { hashText } from "../../../util/hash.ts";
import { summaryObject } from "../../storage/entries.ts";
import type { Task } from "./task.ts";

/** Of stored summaries. A fit takes about five times as much memory. */
const FIT_BYTES = 12 * 2 ** 20;

export function packSummary(summary: SourceSummary): Uint8Array {
  const head = encodeSummary({ ...summary, views: [] });
  return summaryObject.encode({ head, whole: deflateSync(encodeSummary(summary), { level: 1 }) });
}

/** A source's views take megabytes once decoded, so those of only one source are held at a time. */
export async function loadSummaries(task: Task, sources: string[]): Promise<SourceSummary[]> {
  const heads: SourceSummary[] = [];
  const wholes: Uint8Array[] = [];
  let bytes = 0;
  for (const source of topBy(sources, (name) => hashText(name))) {
    const stored = await task.bucket.get(task.keys.source(source).summary);
    bytes += stored.length;
    if (bytes > FIT_BYTES) break;
    const { head, whole } = summaryObject.decode(stored);
    heads.push(decodeSummary(head));
    wholes.push(whole);
  }
  return withViewsInTurn(heads, (at) => decodeSummary(inflateSync(wholes[at]!)).views);
}
