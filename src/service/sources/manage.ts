import type { Page, PageRequest, Source } from "../../api/domain.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Address } from "../corpus/corpus.ts";
import type { Stores } from "../object/stores.ts";
import { refitWithout } from "../runs/coordinate.ts";
import { tryFlushKv } from "../versions/write-kv.ts";
import { isHeld } from "./state.ts";

export function describeSource({ corpus, samples, sources }: Stores, name: string): Source {
  const source = sources.get(name);
  return {
    name,
    documents: source.documents,
    labels: corpus.labelCount(name),
    samples: samples.count(name),
    hosts: source.hosts,
    hasRules: source.rules !== null,
    hasCorrections: source.corrections !== null,
    held: isHeld(source),
    review: source.proposal?.changes ?? null,
  };
}

export function listSources(stores: Stores, request: PageRequest & { review?: boolean }): Page<Source> {
  const { items, cursor } = stores.sources.list(request);
  return { items: items.map(({ name }) => describeSource(stores, name)), cursor };
}

/** Decides on the rules that wait for review. Dismissed rules are not proposed again. */
export async function decideProposal(stores: Stores, name: string, accept: boolean): Promise<Source> {
  const { sources, versions } = stores;
  const { proposal } = sources.get(name);
  if (!proposal) throw new GleanerError("conflict", `No rules of "${name}" wait for review.`);
  if (accept) {
    sources.serve(name, proposal.rules, versions.add(versions.current()!, { kind: "reviewed", source: name }).id);
    sources.transition(name, "accepted");
  } else sources.dismissProposal(name);
  await tryFlushKv(stores);
  return describeSource(stores, name);
}

/** The caller empties the source's part of the bucket. */
export async function removeSource(stores: Stores, name: string): Promise<void> {
  const { corpus, corrections, erasures, labelFiles, runs, samples, sources, tasks, traffic, versions } = stores;
  for (const store of [corpus, corrections, erasures, labelFiles, runs, samples, sources, tasks, traffic, versions])
    store.forgetSource(name);
  await refitWithout(stores, name);
  await tryFlushKv(stores);
}

/** Removes what runs and reviews quote of a document or sample that is gone. */
export function forgetQuotes({ runs, sources }: Stores, { source, id }: Address): void {
  runs.forgetProblems(source, id);
  const proposal = sources.find(source)?.proposal;
  if (!proposal) return;
  const changes = proposal.changes.filter(({ document }) => document !== id);
  sources.setProposal(source, changes.length > 0 ? { ...proposal, changes } : null);
}
