import { chooseDomains } from "../../pipeline/choose-domain.ts";
import type { InputDocument } from "../../schema/input.ts";
import { nestedResult } from "../../schema/nesting.ts";
import type { Result } from "../../schema/result.ts";
import type { Domain } from "../object/client.ts";
import { noteTraffic } from "../traffic/tally.ts";
import { extractAll } from "./read.ts";
import { type Serving, servingModel } from "./serving.ts";

/** The result of the domain that fits each document. `note` counts and samples each document for that domain alone. */
export async function extractAmong(
  domains: Domain[],
  documents: InputDocument[],
  options?: Parameters<typeof extractAll>[3],
) {
  const readings: { domain: Domain; serving: Serving; flat: Result[] }[] = [];
  for (const domain of domains) {
    const serving = await servingModel(domain);
    readings.push({ domain, serving, flat: await extractAll(domain, serving, documents, options) });
  }
  const nested = readings.map(({ domain, serving, flat }): [string, Result[]] => [
    domain.name,
    flat.map((result) => nestedResult(serving.model.schema, result)),
  ]);
  const isAlone = domains.length === 1;
  const results = isAlone
    ? nested[0]![1].map((result) => ({ ...result, domain: domains[0]!.name }))
    : chooseDomains(new Map(nested));
  function note(ctx: Pick<ExecutionContext, "waitUntil">) {
    for (const { domain, serving, flat } of readings) {
      const isOwn = (_: unknown, at: number) => results[at]!.domain === domain.name;
      noteTraffic(ctx, domain, serving, documents.filter(isOwn), flat.filter(isOwn));
    }
  }
  return { results, note };
}
