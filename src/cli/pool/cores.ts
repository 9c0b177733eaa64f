// Runs a step for many items on all cores. Outcomes come in the items' order, and are the same as on one core.
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import type { Mapper, Step } from "../../pipeline/steps.ts";
import { GleanerError, messageOf } from "../../util/errors.ts";

export interface PoolOptions {
  /** Without it, all of them are used once the work has proved long. */
  cores?: number;
}

/** What a thread answers. An error's class and code would not survive the way. */
export type Reply<Outcome> = { outcome: Outcome } | { error: Pick<GleanerError, "code" | "message"> };

/** A new thread takes a second or two to load and to become fast. So much must have been done, and be left. */
const WORTH_THREADS_MS = { done: 1500, left: 4000 };

// It lies beside this file, in the source and in the bundle alike.
const THREAD_FILE = new URL(`./thread${extname(import.meta.url)}`, import.meta.url).href;

export function mapOnCores(options: PoolOptions): Mapper {
  return (step, shared, items) => onCores(step, shared, items, options);
}

export async function* onCores<Shared, Item, Outcome>(
  step: Step<Shared, Item, Outcome>,
  shared: Shared,
  items: Item[] | AsyncIterable<Item>,
  { cores }: PoolOptions,
): AsyncGenerator<Outcome> {
  const total = Array.isArray(items) ? items.length : undefined;
  const threads = Math.min(cores ?? availableParallelism(), total ?? Infinity);
  const queue = following([], items);
  let [done, spent] = [0, 0];
  for await (const item of queue) {
    // Of a stream, as much again is to be expected.
    const left = total === undefined ? done : total - done;
    const isLong = left > 1 && spent > WORTH_THREADS_MS.done && (spent / done) * left > WORTH_THREADS_MS.left;
    if (threads > 1 && (cores || isLong))
      return yield* onThreads(step, shared, following([item], queue), threads, total ?? 0);
    const started = performance.now();
    const outcome = await step(shared, item);
    [done, spent] = [done + 1, spent + performance.now() - started];
    yield outcome;
  }
}

async function* following<Item>(first: Item[], rest: Item[] | AsyncIterable<Item>): AsyncGenerator<Item> {
  yield* first;
  yield* rest;
}

/** Up to `waiting` outcomes may wait for a slower one before them. */
async function* onThreads<Shared, Item, Outcome>(
  step: Step<Shared, Item, Outcome>,
  shared: Shared,
  items: AsyncIterable<Item>,
  threads: number,
  waiting: number,
): AsyncGenerator<Outcome> {
  const [{ Tinypool }, { pMapIterable }, { toSent }] = await Promise.all([
    import("tinypool"),
    import("p-map"),
    import("./documents.ts"),
  ]);
  const workerData = { name: step.name, shared };
  const pool = new Tinypool({ filename: THREAD_FILE, minThreads: threads, maxThreads: threads, workerData });
  // This tells of a thread that had no work, and is replaced. One with work fails its call.
  pool.on("error", () => {});
  async function run(item: Item) {
    const reply: Reply<Outcome> = await pool.run(await toSent(item)).catch((cause) => {
      throw new Error(`A thread failed: ${messageOf(cause)}. With --cores 1 none is started.`, { cause });
    });
    if ("error" in reply) throw new GleanerError(reply.error.code, reply.error.message);
    return reply;
  }
  try {
    const limits = { concurrency: 2 * threads, backpressure: Math.max(2 * threads, waiting) };
    for await (const { outcome } of pMapIterable(items, run, limits)) yield outcome;
  } finally {
    await pool.destroy();
  }
}
