import { extract, type Model } from "../index.ts";
import type { Result } from "../types.ts";
import type { Input, ReadDocument } from "./inputs.ts";

export interface ReadingOptions {
  source?: string;
  url?: string;
  each?: boolean;
  explain?: boolean;
}

const BATCH_DOCUMENTS = 100;
const BATCH_BYTES = 16 * 1024 * 1024;

const isRead = (input: Input): input is ReadDocument => "body" in input;

/** Cuts inputs into batches. A short remainder joins the batch before it, so that it has documents to align with. */
export async function* inBatches(inputs: AsyncIterable<Input>): AsyncGenerator<Input[]> {
  let full: Input[] = [];
  let filling: Input[] = [];
  let bytes = 0;
  for await (const input of inputs) {
    filling.push(input);
    if (isRead(input)) bytes += input.body.length;
    if (filling.length < BATCH_DOCUMENTS && bytes < BATCH_BYTES) continue;
    if (full.length) yield full;
    [full, filling, bytes] = [filling, [], 0];
  }
  if (full.length || filling.length) yield [...full, ...filling];
}

/** One result for each input, in order, a batch at a time. */
export async function* extractBatches(
  model: Model,
  inputs: AsyncIterable<Input>,
  { source, url, each, explain }: ReadingOptions,
): AsyncGenerator<Result[]> {
  for await (const batch of inBatches(inputs)) {
    const documents = batch.filter(isRead).map((document) => ({ source, url, ...document }));
    const results = (await extract(model, documents, { each, explain })).values();
    yield batch.map((input) => (isRead(input) ? results.next().value! : errorResult(model, input)));
  }
}

function errorResult(model: Model, { id, error }: Exclude<Input, ReadDocument>): Result {
  const forEachProperty = <T>(value: T) => Object.fromEntries(model.schema.properties.map(({ name }) => [name, value]));
  return {
    id,
    status: "error",
    method: null,
    source: null,
    template: null,
    signature: null,
    model: model.id,
    record: forEachProperty(null),
    evidence: forEachProperty({ reason: "absent" as const }),
    warnings: [],
    error: { code: error.code, message: error.message },
  };
}
