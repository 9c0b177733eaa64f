import { type ExtractOptions, extract } from "../index.ts";
import type { InputDocument } from "../schema/input.ts";
import type { Result } from "../schema/result.ts";
import type { Env } from "../store/env.ts";
import { type Serving, storedRules } from "../store/serving.ts";
import { partsOf } from "./parts.ts";

/** Extracts with a domain's model and its stored rules. Requests and routed mail both come through here. */
export async function applyTemplate(
  env: Env,
  domain: string,
  { model }: Serving,
  documents: InputDocument[],
  options: Pick<ExtractOptions, "each" | "explain" | "pinpoint"> = {},
): Promise<Result[]> {
  const withRules = { ...options, storedRules: storedRules(env, domain, model) };
  const results: Result[] = [];
  for (const positions of partsOf(documents, model)) {
    const part = positions.map((at) => ({ ...documents[at]!, id: documents[at]!.id ?? String(at) }));
    for (const [index, result] of (await extract(model, part, withRules)).entries())
      results[positions[index]!] = result;
  }
  return results;
}
