import { type ExtractOptions, extract, failed } from "../../pipeline/extract.ts";
import { sourceOf } from "../../pipeline/sources.ts";
import type { InputDocument } from "../../schema/input.ts";
import type { Result } from "../../schema/result.ts";
import { sum } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Domain } from "../object/client.ts";
import { heapOf, partsOf } from "./parts.ts";
import { type Serving, storedRules } from "./serving.ts";

/**
 * The clock stands still while a Worker computes, so work is counted: in bytes of trees, each weighed by how it was
 * read. A megabyte that is read alone takes up to half a second, and Cloudflare ends a request at 30. Rules are far
 * quicker, but take up to a tenth of a second where they ask the classifier.
 */
const BUDGET = 40 * 2 ** 20;
const COST = { single: 1, aligned: 0.5, rules: 0.125 };

const overBudget = () =>
  new GleanerError("over_budget", "The request's other documents have used up its time. Send this one again.");

/** Extracts with a domain's model and its stored rules. Requests and routed mail both come through here. The results are flat. */
export async function extractAll(
  domain: Domain,
  { model }: Serving,
  documents: InputDocument[],
  options: Pick<ExtractOptions, "each" | "explain" | "pinpoint"> = {},
): Promise<Result[]> {
  const withRules = { ...options, flat: true, storedRules: storedRules(domain, model) };
  const results: Result[] = [];
  const parts = partsOf(documents, model);
  let left = BUDGET;
  for (const positions of parts) {
    const part = positions.map((at) => ({ ...documents[at]!, id: documents[at]!.id ?? String(at) }));
    const sizes = part.map((document) => (parts.length > 1 ? heapOf(document) : 0));
    const isAffordable = positions === parts[0] || sum(sizes, (size) => size * COST.aligned) <= left;
    const read = isAffordable
      ? await extract(model, part, withRules)
      : part.map((document) => failed(model, document.id, sourceOf(document, undefined, model), overBudget()));
    for (const [index, result] of read.entries()) {
      results[positions[index]!] = result;
      if (result.method) left -= sizes[index]! * COST[result.method];
    }
  }
  return results;
}
