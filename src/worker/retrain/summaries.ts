import { deflateSync, inflateSync } from "node:zlib";
import { decodeSummary, encodeSummary, type SourceSummary } from "../../index.ts";
import type { Task } from "./task.ts";

export const packSummary = (summary: SourceSummary): Uint8Array => deflateSync(encodeSummary(summary), { level: 1 });

/** A source's fields take megabytes once decoded, so those of only one source are held at a time. */
export async function loadSummaries(task: Task, sources: string[]): Promise<SourceSummary[]> {
  let open: SourceSummary | undefined;
  const summaries: SourceSummary[] = [];
  for (const source of sources) {
    const packed = await task.bucket.get(task.keys.source(source).summary);
    const decoded = () => {
      if (open?.name !== source) open = undefined;
      open ??= decodeSummary(inflateSync(packed));
      return open;
    };
    summaries.push(Object.defineProperty({ ...decoded() }, "views", { get: () => decoded().views }));
  }
  return summaries;
}
