// Takes things out for good. Each step removes its evidence last, so that a call which is cut short can be made again.

import { dropLabelLines, removeDocument } from "../corpus/remove.ts";
import type { Stores } from "../object/stores.ts";
import { removeSource } from "../sources/manage.ts";
import { parseCorpusKey } from "../storage/keys.ts";
import { forgetSample, wasLearntFrom } from "../traffic/record.ts";
import { holding } from "./match.ts";
import { taint } from "./unlearn.ts";

/** The declared content types of documents and samples, by key. */
export function contentTypesOf({ corpus, samples }: Stores, keys: string[]): Map<string, string | null> {
  return new Map([...corpus.at(keys), ...samples.at(keys)].map(({ key, contentType }) => [key, contentType]));
}

/** Removes documents and samples, also those that no run has indexed yet. */
export async function eraseObjects(stores: Stores, keys: string[]): Promise<void> {
  const { bucket, corpus, name, samples } = stores;
  for (const key of keys.filter((each) => each.startsWith(stores.keys.corpus))) {
    const address = parseCorpusKey(name, key);
    if (!address) continue;
    await outdate(stores, address.source);
    if (corpus.find(address)) await removeDocument(stores, address);
    else await dropLabelLines(stores, address.source, (_, page) => page === address.id);
  }
  for (const sample of samples.at(keys)) {
    endRun(stores);
    if (wasLearntFrom(stores, sample)) taint(stores, sample.source);
    forgetSample(stores, sample);
  }
  await bucket.delete(keys);
}

export function eraseLabelLines(stores: Stores, source: string, value: string): Promise<void> {
  return dropLabelLines(stores, source, holding(value));
}

/** Replaces stored rules, or without a source a model, and has KV follow. */
export async function replaceFile(stores: Stores, key: string, bytes: Uint8Array, source?: string): Promise<void> {
  endRun(stores);
  if (source !== undefined) taint(stores, source);
  await stores.bucket.put(key, bytes);
  if (source === undefined) stores.outbox.markServing();
  else stores.sources.markRules(source);
}

/** Clears the object's own tables of a value, and counts the sources and labels that held it. */
export async function eraseFromTables(stores: Stores, value: string, dryRun: boolean) {
  const { bucket, corpus, corrections, keys, labelFiles, runs, sources, traffic, versions } = stores;
  const holds = holding(value);
  const named = Array.from(sources.all(), ({ name }) => name).filter(holds);
  const labels = corpus.labelsHolding(holds);
  const found = { sources: named.length, labels: labels.length };
  if (dryRun) return found;

  for (const name of named) {
    await outdate(stores, name);
    await bucket.purge(keys.source(name).prefixes);
    await removeSource(stores, name);
  }
  for (const address of labels.filter(({ source }) => sources.find(source))) {
    await outdate(stores, address.source);
    corpus.setLabel(address, null);
  }
  for (const store of [corrections, labelFiles, runs, sources, traffic, versions]) store.forgetText(holds);
  return found;
}

/** Deletes a source's summary, and has the next run learn the source afresh. */
async function outdate(stores: Stores, source: string): Promise<void> {
  const { summary, studied } = stores.keys.source(source);
  endRun(stores);
  taint(stores, source);
  stores.sources.setSummary(source, null, null);
  await stores.bucket.delete([summary, studied]);
}

/** It would publish what it has learnt from the erased. */
function endRun({ runs }: Stores): void {
  runs.end("An erasure ended the run. The next one starts afresh.");
}
