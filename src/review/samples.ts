import { buildDocument, type Content, contentOf } from "../document/read.ts";
import type { Document } from "../document/tree.ts";
import { extract, type Model, type Settings, studySource } from "../index.ts";
import type { StoredRules } from "../pipeline/precedence.ts";
import type { InputDocument } from "../schema/input.ts";
import type { Label } from "../schema/labels.ts";
import type { Origin, Result } from "../schema/result.ts";

/** A document that a person looks at. */
export interface Sample extends InputDocument {
  id: string;
  label?: Label;
}

export interface Opened {
  content: Content;
  document: Document;
}

/** What the service knows of one source. */
export interface Knowledge extends StoredRules {
  model: Model;
  source: string;
}

export async function open(input: InputDocument, { dictionaries }: Pick<Settings, "dictionaries">): Promise<Opened> {
  const content = await contentOf(input);
  return { content, document: buildDocument(content, input.url, { dictionaries }) };
}

export function asSource(name: string, samples: Sample[]) {
  return { name, documents: samples.map((sample) => ({ ...sample, load: async () => sample.body })) };
}

/** The rules that the samples' labels give. */
export function study({ model, source }: Knowledge, samples: Sample[], origin: Origin) {
  return studySource(model.schema, model.settings, asSource(source, samples), { origin, withoutSummary: true });
}

/** The results that the endpoint would give, for each sample sent alone. */
export function readAsServed(knowledge: Knowledge, samples: Sample[]): Promise<Result[]> {
  return extract(knowledge.model, samples, { each: true, pinpoint: true, storedRules: async () => knowledge });
}

/** The classifier's view of the samples, with candidates, whatever rules there are. */
export function classify(model: Model, samples: Sample[]): Promise<Result[]> {
  return extract({ ...model, sources: [] }, samples, { explain: "brief", pinpoint: true });
}
