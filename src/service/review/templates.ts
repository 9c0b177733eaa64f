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
import { wordingOf } from "./wording.ts";

const MAX = { samples: 8, paths: 200, text: 300 };

const shortened = (text: string) => (text.length > MAX.text ? `${text.slice(0, MAX.text)}…` : text);

/** A source's templates, largest first, each with its x-cluster table, its rules and what they read. */
export async function describeTemplates(ruled: RuledSource, samples: LoadedDocument[]): Promise<TemplateView[]> {
  const { properties } = ruled.model.schema;
  const views: TemplateView[] = [];
  for (const cluster of (await describeClusters(samples)).clusters) {
    const members = cluster.documents.slice(0, MAX.samples).map((id) => samples.find((sample) => sample.id === id)!);
    const documents = await documentsOf(members, ruled.model.settings);
    const results = await readAsServed(ruled, members);
    views.push({
      id: cluster.template,
      documents: cluster.documents,
      signatures: cluster.signatures,
      constantPaths: cluster.constantPaths,
      samples: results.map((result) => ({
        id: result.id,
        record: result.record,
        fields: Object.fromEntries(properties.map((property) => [property.name, labelOf(property, result)])),
      })),
      table: cluster.table.slice(0, MAX.paths).map(({ path, pattern, values }) => ({
        path,
        pattern: shortened(pattern),
        values: values.slice(0, MAX.samples).map((value) => value && shortened(value)),
      })),
      wording: documents[0]!.kind === "mail" ? wordingOf(documents, properties, results[0]!) : null,
      ...rulesIn(ruled, documents, properties),
    });
  }
  return views;
}

/** The templates of a source's rules that a document fits, nearest first. */
export const matchServed = (ruled: RuledSource, document: Document) =>
  matchTemplates(servedRules(ruled.model, ruled.source, ruled)?.templates ?? [], document);

export const coveringOf = (matching: ReturnType<typeof matchServed>, { columns }: Property) =>
  matching.find(({ template }) => columns.some(({ key }) => own(template.columns, key)));

async function documentsOf(samples: LoadedDocument[], settings: Settings): Promise<Document[]> {
  const documents: Document[] = [];
  for (const sample of samples) documents.push((await open(sample, settings)).document);
  return documents;
}

/** The rules that read the samples of one template. Each property has those of the nearest template that covers it. */
export async function rulesOver(ruled: RuledSource, samples: LoadedDocument[], properties: Property[]) {
  return rulesIn(ruled, await documentsOf(samples, ruled.model.settings), properties);
}

function rulesIn(
  ruled: RuledSource,
  documents: Document[],
  properties: Property[],
): { rulesId: string | null; columns: RuleSummary[] } {
  const matching = matchServed(ruled, documents[0]!);
  const columns = properties.flatMap((property) => {
    const covering = coveringOf(matching, property);
    return covering ? summariseRules([property], covering.template, documents) : [];
  });
  return { rulesId: matching[0]?.template.id ?? null, columns };
}

/** One of the templates among a source's documents. */
export interface SeenTemplate {
  rulesId: string | null;
  sample: string;
  /** Of the documents that were read. */
  share: number;
}

export async function templatesAmong(ruled: RuledSource, samples: LoadedDocument[]): Promise<SeenTemplate[]> {
  const documents = await documentsOf(samples, ruled.model.settings);
  return clusterDocuments(documents.map((document, at) => ({ document, id: samples[at]!.id }))).map((members) => ({
    rulesId: matchServed(ruled, members[0]!.document)[0]?.template.id ?? null,
    sample: members[0]!.id,
    share: members.length / samples.length,
  }));
}

/** The sizes of the templates among a source's `total` documents, estimated from some of them. */
export async function templateSizes(samples: LoadedDocument[], total: number, settings: Settings): Promise<number[]> {
  const read = (await documentsOf(samples, settings)).map((document) => ({ document }));
  return clusterDocuments(read).map(({ length }) => Math.round((length * total) / samples.length));
}
