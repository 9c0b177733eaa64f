import { buildDocument, type Content, contentOf } from "../../document/read.ts";
import type { Document } from "../../document/tree.ts";
import type { Model } from "../../model/model.ts";
import { extract } from "../../pipeline/extract.ts";
import type { StoredRules } from "../../pipeline/precedence.ts";
import { type StudyOptions, studySource } from "../../pipeline/study.ts";
import type { InputDocument } from "../../schema/input.ts";
import type { Label } from "../../schema/labels.ts";
import type { Result } from "../../schema/result.ts";
import type { Settings } from "../../schema/settings.ts";

/** A document that a person looks at. */
export interface LoadedDocument extends InputDocument {
  id: string;
  label?: Label;
}

export interface Opened {
  content: Content;
  document: Document;
}

/** A source with the model and the stored rules that read it. */
export interface RuledSource extends StoredRules {
  model: Model;
  source: string;
}

export async function open(input: InputDocument, { dictionaries }: Pick<Settings, "dictionaries">): Promise<Opened> {
  const content = await contentOf(input);
  return { content, document: buildDocument(content, input.url, { dictionaries, fetchedAt: input.fetchedAt }) };
}

export function asSource(name: string, samples: LoadedDocument[]) {
  return { name, documents: samples.map((sample) => ({ ...sample, load: async () => sample.body })) };
}

/** The rules that the samples' labels give. */
export function study({ model, source }: RuledSource, samples: LoadedDocument[], options: StudyOptions = {}) {
  return studySource(model.schema, model.settings, asSource(source, samples), { ...options, withoutSummary: true });
}

/** The results that the endpoint would give, for each sample sent alone. */
export function readAsServed(ruled: RuledSource, samples: LoadedDocument[]): Promise<Result[]> {
  return extract(ruled.model, samples, { flat: true, each: true, pinpoint: true, storedRules: async () => ruled });
}

/** The classifier's view of the samples, with candidates, whatever rules there are. */
export function classify(model: Model, samples: LoadedDocument[]): Promise<Result[]> {
  return extract({ ...model, sources: [] }, samples, { flat: true, explain: "brief", pinpoint: true });
}
