// One inbox holds many kinds of mail. Each domain reads every document, and the one that fits it best has the say.
import type { Model } from "../model/model.ts";
import type { InputDocument } from "../schema/input.ts";
import type { Result } from "../schema/result.ts";
import { isObject, maxBy, mean } from "../util/collections.ts";
import { type ExtractOptions, extract } from "./extract.ts";

/**
 * Reads each document into a record of the domain that fits it, and names that domain in the result.
 *
 *     const [result] = await extractAmong({ flights, shipments, receipts }, [{ body }]);
 */
export async function extractAmong(
  models: Record<string, Model>,
  inputs: InputDocument[],
  options: Omit<ExtractOptions, "storedRules" | "onRules"> = {},
): Promise<Result[]> {
  const readings = new Map<string, Result[]>();
  for (const [domain, model] of Object.entries(models)) readings.set(domain, await extract(model, inputs, options));
  return chooseDomains(readings);
}

/** From each domain's results for the same documents, the best for each document. The earlier domain wins a tie. */
export function chooseDomains(readings: Map<string, Result[]>): Result[] {
  const [first = []] = readings.values();
  return first.map((_, at) => {
    const results = [...readings].map(([domain, all]) => ({ ...all[at]!, domain }));
    // The domain that failed may be the one that fits.
    const best = results.find(({ error }) => error) ?? maxBy(results, fitOf)!;
    return best.error || best.status === "no_record" ? { ...best, domain: null, record: {}, evidence: {} } : best;
  });
}

/** How much of its schema a result fills, and how surely. Rules that a source's labels gave come before any guess. */
function fitOf({ status, method, evidence }: Result): number {
  if (status === "no_record") return -1;
  const isKnown = method === "rules" && cellsIn(evidence).some(({ origin }) => origin && origin !== "inferred");
  const sureness = (property: unknown) =>
    mean(cellsIn(property), ({ reason, confidence = 0 }) => (reason ? 0 : confidence));
  return Number(isKnown) + mean(Object.values(evidence), sureness);
}

function cellsIn(evidence: unknown): { reason?: string; confidence?: number; origin?: string }[] {
  const isCell = isObject(evidence) && (typeof evidence.reason === "string" || typeof evidence.confidence === "number");
  return isCell ? [evidence] : Object.values(evidence as object).flatMap(cellsIn);
}
