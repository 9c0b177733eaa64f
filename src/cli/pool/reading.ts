// Reads batches side by side, though each may use the rules that were learnt from those before it. A batch is read with the
// rules known when it sets out. If one that it asked for has changed by its turn, it is read again.
import { LRUCache } from "lru-cache";
import type { Model } from "../../model/model.ts";
import type { SourceRules } from "../../rules/rule.ts";
import type { InputDocument } from "../../schema/input.ts";
import type { Result } from "../../schema/result.ts";
import { inBatches, isRead, withErrors } from "../batches.ts";
import type { Input } from "../input.ts";
import { KEPT_SOURCES, type Learnt, localReader, type Reader, type ReadingOptions } from "../reader.ts";
import { readerOf } from "../several-readers.ts";
import { onCores, type PoolOptions } from "./cores.ts";

/** All that a thread needs to make the same reader. */
export interface Reading extends ReadingOptions, PoolOptions {
  model?: string;
  /** By their names in `model`. Without any, the shipped models read. */
  models: Map<string, Model>;
}

/** So many sources' rules go with a batch, the last used first. */
const SENT_SOURCES = 200;

export async function readBatch(
  { models, ...reading }: Reading,
  { inputs, given }: { inputs: InputDocument[]; given: Pick<Learnt, "get"> },
) {
  const [asked, changed] = [new Set<string>(), new Map<string, SourceRules>()];
  const learnt: Learnt = {
    get: (key) => asked.add(key) && (changed.get(key) ?? given.get(key)),
    set: (key, rules) => changed.set(key, rules),
  };
  const options = { ...reading, learnt };
  const reader = models.size
    ? await readerOf(reading.model ?? "", async (name) => localReader(models.get(name)!, options))
    : await (await import("../shipped-reader.ts")).shippedReader(options);
  return { results: await reader.read(inputs), asked, changed };
}

/** What `extractBatches` gives with the reader that `reading` describes. */
export async function* extractOnCores(
  reader: Reader,
  reading: Reading,
  inputs: AsyncIterable<Input>,
): AsyncGenerator<Result[]> {
  const learnt = new LRUCache<string, SourceRules>({ max: KEPT_SOURCES });
  const underWay: { batch: Input[]; given: Map<string, SourceRules> }[] = [];
  async function* settingOut() {
    for await (const batch of inBatches(inputs)) {
      const given = new Map([...learnt].slice(0, SENT_SOURCES));
      underWay.push({ batch, given });
      yield { inputs: batch.filter(isRead), given };
    }
  }
  for await (const early of onCores(readBatch, reading, settingOut(), reading)) {
    const { batch, given } = underWay.shift()!;
    const holds = [...early.asked].every((key) => learnt.get(key) === given.get(key));
    const { results, changed } = holds
      ? early
      : await readBatch(reading, { inputs: batch.filter(isRead), given: learnt });
    for (const [key, rules] of changed) learnt.set(key, rules);
    yield withErrors(reader, batch, results);
  }
}
