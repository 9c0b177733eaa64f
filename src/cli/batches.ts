import { nested } from "../schema/nesting.ts";
import type { Result } from "../schema/result.ts";
import type { Input, ReadDocument } from "./input.ts";
import type { Reader } from "./reader.ts";

const BATCH_DOCUMENTS = 100;
const BATCH_BYTES = 16 * 1024 * 1024;

export const isRead = (input: Input): input is ReadDocument => "body" in input;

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
export async function* extractBatches(reader: Reader, inputs: AsyncIterable<Input>): AsyncGenerator<Result[]> {
  for await (const batch of inBatches(inputs)) yield withErrors(reader, batch, await reader.read(batch.filter(isRead)));
}

/** Puts the inputs that could not be had in their places among the results of the others. */
export function withErrors(reader: Reader, batch: Input[], read: Result[]): Result[] {
  const results = read.values();
  return batch.map((input) => (isRead(input) ? results.next().value! : errorResult(reader, input)));
}

export function errorResult({ model, headings, isMixed }: Reader, { id, error }: Exclude<Input, ReadDocument>): Result {
  const forEachProperty = <T>(value: T) => nested(isMixed ? [] : headings, () => value) as Record<string, T>;
  return {
    id,
    status: "error",
    method: null,
    source: null,
    template: null,
    signature: null,
    model,
    ...(isMixed && { domain: null }),
    record: forEachProperty(null),
    evidence: forEachProperty({ reason: "absent" as const }),
    warnings: [],
    error: { code: error.code, message: error.message },
  };
}
