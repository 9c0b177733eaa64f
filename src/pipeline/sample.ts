import { buildParts, contentOf, type ReadOptions } from "../document/read.ts";
import type { Document } from "../document/tree.ts";
import { isSelector, type Select } from "../rules/examples.ts";
import type { Schema } from "../schema/columns.ts";
import type { CorpusSource, Problem } from "../schema/corpus.ts";
import type { Label } from "../schema/labels.ts";
import { Audience } from "../template/audience.ts";
import { inContentOrder, nearestCluster } from "../template/cluster.ts";
import { compareText } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { hashText } from "../util/hash.ts";
import { labelParts } from "./label-parts.ts";

export interface SampledDocument {
  id: string;
  document: Document;
  label: Label | undefined;
  select: Select;
}

/** A bounded sample of one template's documents, and how many of them were seen. */
export interface TemplateSample {
  members: SampledDocument[];
  count: number;
}

const MAX = { labelled: 20, unlabelled: 16, documents: 240 };
/** Labelled documents read in a row without keeping one, in case a rare template is still to come. */
const PATIENCE_WITH_LABELS = 40;
/** What one source's sample may hold in all, so that it fits a Worker's memory. Past it, a template keeps only its first few. */
const BUDGET = { characters: 4_000_000, few: 3, times: 2 };

/**
 * Reads a source into templates, and keeps a bounded sample of each, labelled documents first. Reading stops once
 * every template that turns up has `enough` documents, so a large source costs little more than a small one.
 */
export async function sampleSource(
  schema: Schema,
  source: CorpusSource,
  options: ReadOptions,
  enough: number,
  problems: Problem[],
): Promise<TemplateSample[]> {
  const ordered = source.documents.toSorted(
    (a, b) => Number(!a.label) - Number(!b.label) || hashText(a.id) - hashText(b.id) || compareText(a.id, b.id),
  );
  const clusters: SampledDocument[][] = [];
  const audience = new Audience();
  const counts = new Map<SampledDocument[], number>();
  let [kept, characters] = [0, 0];
  let sinceUseful = { labelled: 0, unlabelled: 0 };
  async function consider(id: string, document: Document, label: Label | undefined, html: string | undefined) {
    const kind = label ? "labelled" : "unlabelled";
    audience.add(document);
    const hasRoom = kept < MAX.documents && characters < BUDGET.times * BUDGET.characters;
    const cluster = nearestCluster(clusters, document) ?? (hasRoom ? clusters[clusters.push([]) - 1] : undefined);
    if (!cluster) return;
    const count = (counts.get(cluster) ?? 0) + 1;
    counts.set(cluster, count);
    const isKept = hasRoom && cluster.length < (characters < BUDGET.characters ? MAX[kind] : BUDGET.few);
    sinceUseful =
      isKept || count <= enough ? { labelled: 0, unlabelled: 0 } : { ...sinceUseful, [kind]: sinceUseful[kind] + 1 };
    if (!isKept) return;
    const needsDom =
      html &&
      Object.values(label?.fields ?? {})
        .flat()
        .some(isSelector);
    const select: Select = needsDom ? (await import("../rules/selector.ts")).selectorOver(html, document) : () => [];
    cluster.push({ id, document, label, select });
    kept++;
    characters += (html ?? document.text).length;
  }
  for (const { id, contentType, label, load } of ordered) {
    const kind = label ? "labelled" : "unlabelled";
    if (sinceUseful[kind] > (label ? PATIENCE_WITH_LABELS : 2 * enough)) continue;
    try {
      const content = await contentOf({ id, contentType, body: await load() });
      const parts = buildParts(content, label?.url, { ...options, fetchedAt: label?.fetchedAt });
      for (const [document, share] of labelParts(schema, parts, label))
        await consider(id, document, share, document === parts[0] ? content.html : undefined);
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      problems.push({ source: source.name, document: id, message: error.message });
    }
  }
  for (const { document } of clusters.flat()) audience.confine(document);
  return clusters.map((cluster) => ({
    members: inContentOrder(cluster).sort((a, b) => Number(!a.label) - Number(!b.label)),
    count: counts.get(cluster)!,
  }));
}

export function documentsOf(samples: TemplateSample[]): Document[] {
  return samples.flatMap(({ members }) => members.map(({ document }) => document));
}
