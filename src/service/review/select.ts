// Which sources and documents a person is shown.

import type { PageRequest } from "../../api/domain.ts";
import { topBy } from "../../util/collections.ts";
import type { Listed } from "../corpus/corpus.ts";
import type { Stores } from "../object/stores.ts";
import type { RuleHashes } from "../storage/rules-file.ts";

const MOST_DOCUMENTS = 60;

type RankedSource = RuleHashes & { documents: number; traffic: number };

/** The given documents and samples of a source, or else a mix of its labelled, sampled and other documents. */
export function documentsToReview(stores: Stores, source: string, ids?: string[]): Listed[] {
  const { corpus, definition, samples, sources } = stores;
  const sampled = samples.of(sources.get(source).name);
  function named(id: string): Listed {
    const sample = corpus.find({ source, id }) ? undefined : sampled.find((each) => each.id === id);
    if (sample) return sample;
    const { label, revision, ...document } = corpus.get({ source, id });
    return { ...document, added: revision, label: label ?? undefined };
  }
  if (ids) return [...new Set(ids)].map(named);

  const stored = corpus.select(source, definition.settings().retraining.perSource);
  const hashes = new Set(stored.map(({ hash }) => hash));
  const kinds = [
    stored.filter(({ label }) => label),
    sampled.filter(({ hash }) => !hashes.has(hash)),
    stored.filter(({ label }) => !label),
  ];
  const turns = kinds.flatMap((kind) => kind.map((listed, turn) => ({ listed, turn })));
  return topBy(turns, ({ turn }) => -turn, MOST_DOCUMENTS).map(({ listed }) => listed);
}

/** Sources by their traffic and corpus, busiest first, and the count of those that have traffic and nothing to show. */
export function rankSources({ samples, sources, traffic }: Stores, { cursor, limit }: PageRequest) {
  const [totals, sampled] = [traffic.totals(), samples.countsBySource()];
  const ranked: RankedSource[] = [];
  for (const { name, rules, corrections, documents: stored } of sources.all()) {
    const documents = stored + (sampled.get(name) ?? 0);
    if (documents === 0) continue;
    ranked.push({ name, rules, corrections, documents, traffic: documents + (totals.get(name) ?? 0) });
    totals.delete(name);
  }
  const from = Number(cursor) || 0;
  return {
    items: topBy(ranked, (source) => source.traffic, from + limit).slice(from),
    cursor: ranked.length > from + limit ? String(from + limit) : null,
    unsampled: [...totals.values()].filter((documents) => documents > 0).length,
  };
}
