import type { Progress } from "../schema/corpus.ts";

/** Runs `work` with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(work: (onProgress?: Progress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const options = { format: "{bar} {value}/{total} {stage}", barsize: 24, clearOnComplete: true, linewrap: true };
  const bar = new SingleBar(options, Presets.shades_classic);
  bar.start(1, 0, { stage: "" });
  try {
    return await work((stage, done, total) => {
      bar.setTotal(total);
      bar.update(done, { stage });
    });
  } finally {
    bar.stop();
  }
}
