import { isDeepStrictEqual } from "node:util";
import type { Alert } from "../../api/domain.ts";
import { plural } from "../../util/plural.ts";
import type { Stores } from "../object/stores.ts";
import { savedSchema, servingSchema, syncPush } from "../versions/archive.ts";
import { requireDomain } from "./lifecycle.ts";

export async function domainStatus(stores: Stores) {
  const { corpus, definition, name, runs, sources, traffic, versions } = stores;
  await syncPush(stores);
  await requireDomain(stores);
  const [saved, serving] = [await savedSchema(stores), await servingSchema(stores)];
  const refused = versions.refusedPush.get();
  return {
    name,
    schema: saved?.json ?? null,
    settings: definition.get().settings,
    serving: versions.list({ limit: 1 }).items[0] ?? null,
    servingSchema: serving?.json ?? null,
    schemaServes: !serving || isDeepStrictEqual(serving.properties, saved?.properties),
    refusal: runs.lastFit.get()?.refusal ?? null,
    alerts: alertsOf(stores),
    refusedPush: refused ? { code: refused.code, message: refused.message, seenAt: refused.seenAt } : null,
    lastRun: runs.list({ limit: 1 }).items[0] ?? null,
    counts: { ...sources.counts(), labels: corpus.labelCount(), drifted: traffic.driftedCount() },
  };
}

function alertsOf({ runs, sources, traffic, versions }: Stores): Alert[] {
  const [drifted, { toReview }] = [traffic.driftedCount(), sources.counts()];
  const ended = runs.list({ limit: 2 }).items.find(({ state }) => state !== "running");
  const messages: [Alert["code"], string | false | undefined][] = [
    ["drift", drifted > 0 && `The traffic of ${plural(drifted, "source")} has drifted.`],
    ["review", toReview > 0 && `New rules for ${plural(toReview, "source")} wait for review.`],
    ["run_failed", ended?.state === "failed" && `The last run failed. ${ended.reason}`],
    ["model_rejected", runs.lastFit.get()?.refusal && "The gate holds a new model back."],
    ["push_refused", versions.refusedPush.get() && "The pushed model was refused."],
  ];
  return messages.flatMap(([code, message]) => (message ? [{ code, message }] : []));
}
