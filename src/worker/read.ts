import { type ExtractOptions, extract } from "../index.ts";
import type { Env } from "../store/env.ts";
import { type Serving, storedRules } from "../store/serving.ts";
import type { InputDocument, Result } from "../types.ts";

/** Extracts with a domain's model and its stored rules. Requests and routed mail both come through here. */
export function readWith(
  env: Env,
  domain: string,
  { model }: Serving,
  documents: InputDocument[],
  options: Pick<ExtractOptions, "each" | "explain"> = {},
): Promise<Result[]> {
  return extract(model, documents, { ...options, ...storedRules(env, domain, model) });
}
