// Tries rules on some of a source's documents, through the same `extract` that serves them.
import { dequal } from "dequal/lite";
import type { Model } from "../model/model.ts";
import type { SourceRules } from "../rules/rule.ts";
import type { CorpusDocument, CorpusSource } from "../schema/corpus.ts";
import type { InputDocument } from "../schema/input.ts";
import type { Result, Value } from "../schema/result.ts";
import { GleanerError } from "../util/errors.ts";
import { extract } from "./extract.ts";
import { wasMissed } from "./warnings.ts";

export interface Change {
  column: string;
  document: string;
  before: Value;
  after: Value;
}

const SHOWN_LENGTH = 500;

/** A corpus's document as `extract` takes it. One that cannot be loaded is empty, and so gets an error as its result. */
export async function inputOf(
  source: string,
  { id, contentType, label, load }: CorpusDocument,
): Promise<InputDocument> {
  const body = await load().catch((error) => (error instanceof GleanerError ? "" : Promise.reject(error)));
  return { id, contentType, source, url: label?.url, fetchedAt: label?.fetchedAt, body };
}

export async function probe(model: Model, { name, documents }: CorpusSource, learnt?: SourceRules): Promise<Result[]> {
  const results: Result[] = [];
  for (const document of documents)
    results.push(
      ...(await extract(model, [await inputOf(name, document)], { flat: true, storedRules: async () => ({ learnt }) })),
    );
  return results;
}

/** Whether a value was kept. Rows may gain cells. */
function isKept(before: unknown, after: unknown): boolean {
  if (before === null || dequal(before, after)) return true;
  if (typeof before !== "object" || typeof after !== "object" || after === null) return false;
  if (Array.isArray(before) && before.length > 0 && before.length !== (after as unknown[]).length) return false;
  return Object.entries(before).every(([key, value]) => isKept(value, Reflect.get(after, key)));
}

/** Where two sets of rules differ on the same documents. Unless `all`, a value where there was none is no change. */
export function changesBetween(before: Result[], after: Result[], all: boolean): Change[] {
  const byRules = ({ method, record, warnings }: Result, column: string) =>
    method === "rules" && !wasMissed({ warnings }, column) ? (record[column] ?? null) : null;
  return before.flatMap((result, index) =>
    Object.keys(result.record).flatMap((column) => {
      const [was, is] = [byRules(result, column), byRules(after[index]!, column)];
      if (all ? dequal(was, is) : isKept(was, is)) return [];
      return [{ column, document: result.id, before: shortened(was), after: shortened(is) }];
    }),
  );
}

function shortened(value: Value): Value {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : value;
}
