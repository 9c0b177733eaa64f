// Tries rules on some of a source's documents, through the same `extract` that serves them.
import { isDeepStrictEqual } from "node:util";
import { extract, type Model, type SourceRules } from "../../index.ts";
import type { CorpusSource } from "../../schema/corpus.ts";
import type { Result, Value } from "../../schema/result.ts";
import { type Counts, count, noCounts } from "../../store/drift.ts";
import type { Change } from "../../store/shapes.ts";
import { GleanerError } from "../../util/errors.ts";

const SHOWN_LENGTH = 500;

export async function probe(
  model: Model,
  { name, documents }: CorpusSource,
  rules: SourceRules | undefined,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const { id, contentType, load } of documents) {
    const body = await load().catch((error) => (error instanceof GleanerError ? "" : Promise.reject(error)));
    results.push(...(await extract(model, [{ id, body, contentType, source: name }], { rulesFor: async () => rules })));
  }
  return results;
}

export function countsOf(results: Result[]): Counts {
  const counts = noCounts();
  for (const result of results) count(counts, result);
  return counts;
}

/** Whether a value was kept. Rows may gain cells. */
function isKept(before: unknown, after: unknown): boolean {
  if (before === null || isDeepStrictEqual(before, after)) return true;
  if (typeof before !== "object" || typeof after !== "object" || after === null) return false;
  if (Array.isArray(before) && before.length > 0 && before.length !== (after as unknown[]).length) return false;
  return Object.entries(before).every(([key, value]) => isKept(value, Reflect.get(after, key)));
}

/** Where two sets of rules differ on the same documents. Unless `all`, a value where there was none is no change. */
export function changesBetween(before: Result[], after: Result[], all: boolean): Change[] {
  const byRules = ({ method, record }: Result, column: string) =>
    method === "rules" ? (record[column] ?? null) : null;
  return before.flatMap((result, index) =>
    Object.keys(result.record).flatMap((column) => {
      const [was, is] = [byRules(result, column), byRules(after[index]!, column)];
      if (all ? isDeepStrictEqual(was, is) : isKept(was, is)) return [];
      return [{ column, document: result.id, before: shortened(was), after: shortened(is) }];
    }),
  );
}

function shortened(value: Value): Value {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : value;
}
