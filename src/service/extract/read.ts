import { type ExtractOptions, extract } from "../../pipeline/extract.ts";
import type { InputDocument } from "../../schema/input.ts";
import type { Result } from "../../schema/result.ts";
import type { Domain } from "../object/client.ts";
import { partsOf } from "./parts.ts";
import { type Serving, storedRules } from "./serving.ts";

/** Extracts with a domain's model and its stored rules. Requests and routed mail both come through here. The results are flat. */
export async function extractAll(
  domain: Domain,
  { model }: Serving,
  documents: InputDocument[],
  options: Pick<ExtractOptions, "each" | "explain" | "pinpoint"> = {},
): Promise<Result[]> {
  const withRules = { ...options, flat: true, storedRules: storedRules(domain, model) };
  const results: Result[] = [];
  for (const positions of partsOf(documents, model)) {
    const part = positions.map((at) => ({ ...documents[at]!, id: documents[at]!.id ?? String(at) }));
    for (const [index, result] of (await extract(model, part, withRules)).entries())
      results[positions[index]!] = result;
  }
  return results;
}
