import { readDocument } from "../document/read.ts";
import { type Document, Flag, isLeaf, textOf, xpathOf } from "../document/tree.ts";
import { templateOf } from "../rules/template.ts";
import type { InputDocument } from "../schema/input.ts";
import { parseSettings } from "../schema/settings.ts";
import { alignDocuments, slotsOf } from "../template/align.ts";
import { basicRuleOf, showBasicRule } from "../template/basic-rule.ts";
import { clusterDocuments } from "../template/cluster.ts";
import { holdsData } from "../template/personal.ts";
import { signatureOf } from "../template/signature.ts";
import { groupBy, mean, spread, sum } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { alignable } from "./infer.ts";
import { sourceOf } from "./sources.ts";

export interface Cluster {
  source: string | null;
  template: string;
  documents: string[];
  /** The number of x-clusters, or exact signatures, that the template takes in. */
  signatures: number;
  constantPaths: number;
  /** The x-cluster table: each variable XPath with its basic rule, and its value in each sampled document. */
  table: { path: string; pattern: string; values: (string | null)[] }[];
}

export interface ClusterReport {
  clusters: Cluster[];
  /** The shares that remain when only clusters of at least `minSamples` documents count. */
  coverage: { minSamples: number; clusters: number; documents: number; sources: number }[];
  errors: { id: string; code: string; message: string }[];
}

const THRESHOLDS = [1, 2, 5, 10, 20, 50, 100];

/** Groups documents into templates, and shows what varies in each. It needs no model. */
export async function describeClusters(
  inputs: InputDocument[],
  options: { minSamples?: number } = {},
): Promise<ClusterReport> {
  const { minSamples } = parseSettings({ minSamples: options.minSamples });
  const errors: ClusterReport["errors"] = [];
  const read: { id: string; source: string | null; document: Document }[] = [];
  for (const [at, input] of inputs.entries()) {
    const id = input.id ?? String(at);
    try {
      const document = await readDocument(input);
      read.push({ id, document, source: sourceOf(input, document) });
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      errors.push({ id, code: error.code, message: error.message });
    }
  }
  const bySource = groupBy(read, ({ source }) => source);
  const clusters = [...bySource.values()]
    .flatMap((members) => clusterDocuments(members))
    .sort((a, b) => b.length - a.length)
    .map((members): Cluster => {
      const sampled = spread(members, alignable(members.map(({ document }) => document)));
      const sample = sampled.map(({ document }) => document);
      return {
        source: members[0]!.source,
        template: templateOf(sample).id,
        // The sampled ones first, so that they head the table's values.
        documents: [...new Set([...sampled, ...members])].map(({ id }) => id),
        signatures: new Set(members.map(({ document }) => signatureOf(document))).size,
        ...tableOf(sample),
      };
    });
  const coverage = [...new Set([...THRESHOLDS, minSamples])]
    .sort((a, b) => a - b)
    .map((threshold) => {
      const covered = clusters.filter(({ documents }) => documents.length >= threshold);
      return {
        minSamples: threshold,
        clusters: mean(clusters, (cluster) => Number(covered.includes(cluster))),
        documents: sum(covered, ({ documents }) => documents.length) / (read.length || 1),
        sources: new Set(covered.map(({ source }) => source)).size / (bySource.size || 1),
      };
    });
  return { clusters, coverage, errors };
}

function tableOf(documents: Document[]): Pick<Cluster, "constantPaths" | "table"> {
  const places = slotsOf(alignDocuments(documents))
    .map((slot) => ({
      slot,
      samples: documents.flatMap((document, at) => (slot.nodes[at] ? [{ document, node: slot.nodes[at] }] : [])),
    }))
    .filter(({ samples: [first] }) => isLeaf(first!.node) && !(first!.node.flags & Flag.embedded));
  const variable = places.filter(({ samples }) =>
    samples.some(
      ({ document, node }) =>
        holdsData(document, node.start, node.end) ||
        textOf(document, node) !== textOf(samples[0]!.document, samples[0]!.node),
    ),
  );
  return {
    constantPaths: places.length - variable.length,
    table: variable.map(({ slot, samples }) => ({
      path: xpathOf(samples[0]!.node),
      pattern: showBasicRule(basicRuleOf(samples)),
      values: documents.map((document, at) => (slot.nodes[at] ? textOf(document, slot.nodes[at]) : null)),
    })),
  };
}
