// `gleaner extract --stream`: one line of JSON out for each line in, in the forms that the service takes.
import { isUtf8 } from "node:buffer";
import { createInterface } from "node:readline";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { InputDocument } from "../schema/input.ts";
import { batchShape, inputShape, toDocument } from "../schema/input.ts";
import type { Result } from "../schema/result.ts";
import { isObject } from "../util/collections.ts";
import { GleanerError, messageOf } from "../util/errors.ts";
import { errorResult } from "./batches.ts";
import type { Reader, ReadingOptions } from "./reader.ts";
import { printJson } from "./terminal.ts";

const FEWEST_SAMPLES = 3;
const MOST_TRIES = 5;
const WAITING_BYTES = 256 * 2 ** 20;

export async function answerLines(reader: Reader, minSamples: number, options: ReadingOptions): Promise<void> {
  const waiting = new LRUCache<string, InputDocument[]>({
    maxSize: WAITING_BYTES,
    sizeCalculation: (documents) => documents.reduce((sum, { body }) => sum + body.length, 1),
  });

  /** A document that no rule covers waits, once answered, until its source has enough of them to learn from. */
  async function readOne(document: InputDocument): Promise<Result> {
    const [result] = (await reader.read([document])) as [Result];
    if (options.each || result.method !== "single" || !result.source) return result;
    const samples = [...(waiting.get(result.source) ?? []), document];
    // A source's documents may be of several templates, so a first try may find too few of each.
    const tries = samples.length / Math.max(FEWEST_SAMPLES, minSamples);
    waiting.set(result.source, tries < MOST_TRIES ? samples : []);
    if (!Number.isInteger(tries)) return result;
    return { ...(await reader.read(samples)).at(-1)!, id: result.id };
  }

  let number = 0;
  // Read as UTF-8, a line would also end at U+2028, which JSON strings may hold.
  for await (const bytes of createInterface({ input: process.stdin.setEncoding("latin1"), crlfDelay: Infinity })) {
    number++;
    const line = Buffer.from(bytes, "latin1");
    if (!line.toString().trim()) continue;
    const id = String(number);
    const request = parseLine(line);
    if (request instanceof GleanerError) await printJson(errorResult(reader, { id, error: request }));
    else if (Array.isArray(request)) await printJson({ results: await reader.read(request) });
    else await printJson(await readOne({ ...request, id: request.id ?? id }));
  }
}

function parseLine(line: Buffer): InputDocument | InputDocument[] | GleanerError {
  if (!isUtf8(line)) return new GleanerError("invalid_request", "The line is not UTF-8.");
  try {
    const json: unknown = JSON.parse(line.toString().trim());
    if (isObject(json) && "documents" in json) return batchShape.parse(json).documents.map(toDocument);
    return toDocument(inputShape.parse(json));
  } catch (error) {
    return new GleanerError("invalid_request", error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  }
}
