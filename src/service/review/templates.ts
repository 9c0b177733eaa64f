import type { RuleSummary, TemplateView } from "../../api/review.ts";
import type { Document } from "../../document/tree.ts";
import { describeClusters } from "../../pipeline/clusters.ts";
import { servedRules } from "../../pipeline/precedence.ts";
import { matchTemplates } from "../../rules/template.ts";
import type { Property } from "../../schema/columns.ts";
import type { Settings } from "../../schema/settings.ts";
import { clusterDocuments } from "../../template/cluster.ts";
import { own } from "../../util/collections.ts";
import { labelOf } from "./marks.ts";
import { type LoadedDocument, open, type RuledSource, readAsServed } from "./read.ts";
import { summariseRules } from "./readable.ts";

const MAX = { samples: 8, paths: 200, text: 300 };

const shortened = (text: string) => (text.length > MAX.text ? `${text.slice(0, MAX.text)}…` : text);

/** A source's templates, largest first, each with its x-cluster table, its rules and what they read. */
export async function describeTemplates(ruled: RuledSource, samples: LoadedDocument[]): Promise<TemplateView[]> {
  const { properties } = ruled.model.schema;
  const views: TemplateView[] = [];
  for (const cluster of (await describeClusters(samples)).clusters) {
    const members = cluster.documents.slice(0, MAX.samples).map((id) => samples.find((sample) => sample.id === id)!);
    views.push({
      id: cluster.template,
      documents: cluster.documents,
      signatures: cluster.signatures,
      constantPaths: cluster.constantPaths,
      samples: (await readAsServed(ruled, members)).map((result) => ({
        id: result.id,
        record: result.record,
        fields: Object.fromEntries(properties.map((property) => [property.name, labelOf(property, result)])),
      })),
      table: cluster.table.slice(0, MAX.paths).map(({ path, pattern, values }) => ({
        path,
        pattern: shortened(pattern),
        values: values.slice(0, MAX.samples).map((value) => value && shortened(value)),
      })),
      ...(await rulesOver(ruled, members, properties)),
    });
  }
  return views;
}

/** The rules that read the samples of one template. Each property has those of the nearest template that covers it. */
export async function rulesOver(
  ruled: RuledSource,
  samples: LoadedDocument[],
  properties: Property[],
): Promise<{ rulesId: string | null; columns: RuleSummary[] }> {
  const { model, source } = ruled;
  const documents: Document[] = [];
  for (const sample of samples) documents.push((await open(sample, model.settings)).document);
  const matching = matchTemplates(servedRules(model, source, ruled)?.templates ?? [], documents[0]!);
  const columns = properties.flatMap((property) => {
    const covering = matching.find(({ template }) => property.columns.some(({ key }) => own(template.columns, key)));
    return covering ? summariseRules([property], covering.template, documents) : [];
  });
  return { rulesId: matching[0]?.template.id ?? null, columns };
}

/** The sizes of the templates among a source's `total` documents, estimated from some of them. */
export async function templateSizes(samples: LoadedDocument[], total: number, settings: Settings): Promise<number[]> {
  const read: { document: Document }[] = [];
  for (const sample of samples) read.push({ document: (await open(sample, settings)).document });
  return clusterDocuments(read).map(({ length }) => Math.round((length * total) / samples.length));
}
