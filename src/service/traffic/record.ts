// What the domain's object makes of the counts and documents that isolates send it.

import type { Content } from "../corpus/corpus.ts";
import { domainExists } from "../domains/lifecycle.ts";
import type { Stores } from "../object/stores.ts";
import { forgetQuotes } from "../sources/manage.ts";
import type { TimedCounts } from "./counts.ts";
import { type SampleKey, sampleAddress } from "./samples.ts";

type Verdict = { key: string } | "known" | "full";

/** Takes an isolate's counts, oldest first for each source, and returns those of its sources that have drifted. */
export function recordTraffic(stores: Stores, counted: Map<string, TimedCounts[]>): string[] {
  const { sources, traffic } = stores;
  if (!domainExists(stores)) return [];
  traffic.prune((source) => !!sources.find(source)?.rules);
  return [...counted].filter(([source, windows]) => traffic.add(source, windows)).map(([source]) => source);
}

/**
 * Decides which offered documents to keep, and returns the key to store each under. The row comes before the object,
 * so no object can miss its expiry. A full source gives up its oldest sample once a run has seen that one.
 */
export async function admitSamples(stores: Stores, offers: (SampleKey & Content)[], least: number): Promise<Verdict[]> {
  const { bucket, definition, keys, samples, sources } = stores;
  const { enabled, perSource, perDomain } = definition.settings().sampling;
  const evicted: string[] = [];
  let total = samples.count();
  const verdicts = offers.map((offer): Verdict => {
    const source = sources.answeringTo(offer.source)?.name ?? offer.source;
    if (!enabled) return "full";
    if (samples.has({ ...offer, source })) return "known";
    if (samples.count(source) >= Math.max(perSource, least) || total >= perDomain) {
      const oldest = samples.oldest(source);
      if (!oldest || !wasLearntFrom(stores, oldest)) return "full";
      samples.remove(oldest);
      forgetQuotes(stores, sampleAddress(oldest));
      evicted.push(oldest.key);
    } else total++;
    samples.add({ ...offer, source, added: sources.touch(source, "sampledAt") });
    return { key: keys.source(source).sample(offer.hash) };
  });
  await bucket.delete(evicted);
  return verdicts;
}

export const wasLearntFrom = ({ sources }: Stores, { source, added }: { source: string; added: number }) =>
  added <= (sources.find(source)?.compiledAt ?? 0);

/** A source that was only ever sampled goes with its last sample. */
export function forgetSample(stores: Stores, sample: SampleKey): void {
  const { samples, sources } = stores;
  samples.remove(sample);
  forgetQuotes(stores, sampleAddress(sample));
  if (samples.count(sample.source) === 0) sources.forgetIfUnused(sample.source);
}

export async function expireSamples(stores: Stores): Promise<void> {
  const expired = stores.samples.expired();
  await stores.bucket.delete(expired.map(({ key }) => key));
  for (const sample of expired) forgetSample(stores, sample);
}
