import { type Definition, serviceSettings } from "../../api/settings.ts";
import { GleanerError } from "../../util/errors.ts";
import { isUnlearning } from "../erasure/unlearn.ts";
import type { Stores } from "../object/stores.ts";
import { syncPush } from "../versions/archive.ts";
import { tryFlushKv } from "../versions/write-kv.ts";
import { claimAddresses, releaseAddresses } from "./registry.ts";

export const domainExists = ({ definition, versions }: Stores) =>
  Boolean(definition.isSet() || versions.current() || versions.refusedPush.get());

/** A pushed model alone makes a domain, so look for one before giving up. */
export async function requireDomain(stores: Stores): Promise<void> {
  if (!domainExists(stores)) await syncPush(stores);
  if (domainExists(stores)) return;
  throw new GleanerError("unknown_domain", `There is no domain "${stores.name}". Create it, or push a model for it.`);
}

/** A domain that is only a pushed model, or only a schema, needs no runs. */
export async function hasMaterial(stores: Stores): Promise<boolean> {
  const { bucket, definition, keys, sources, versions } = stores;
  await syncPush(stores);
  if (isUnlearning(stores) || !sources.isEmpty() || (definition.isSet() && versions.current())) return true;
  const { objects, truncated } = await bucket.list(keys.corpus);
  return domainExists(stores) && (truncated || objects.length > 0);
}

/** What is left out stays as it was. Returns whether the domain is new. */
export function defineDomain(stores: Stores, change: Partial<Definition>): Promise<boolean> {
  const { bucket, definition, keys, name, outbox, versions } = stores;
  return definition.inTurn(async () => {
    await syncPush(stores);
    const before = definition.get();
    const after = { schema: change.schema ?? before.schema, settings: change.settings ?? before.settings };
    if (after.schema === undefined && !versions.current())
      throw new GleanerError("invalid_schema", "A domain without a model needs a schema.");
    const isNew = !domainExists(stores);
    const { addresses } = serviceSettings(after).mail;
    const dropped = definition.settings().mail.addresses.filter((address) => !addresses.includes(address));
    await claimAddresses(bucket, name, addresses);
    if (!definition.isSet()) await bucket.putIfAbsent(keys.marker, "");
    definition.set(after);
    outbox.markServing();
    await releaseAddresses(bucket, name, dropped);
    await tryFlushKv(stores);
    return isNew;
  });
}

export async function domainStatus(stores: Stores) {
  const { corpus, definition, name, runs, sources, traffic, versions } = stores;
  await syncPush(stores);
  await requireDomain(stores);
  const refused = versions.refusedPush.get();
  return {
    name,
    ...definition.get(),
    serving: versions.list({ limit: 1 }).items[0] ?? null,
    refusedPush: refused ? { code: refused.code, message: refused.message, seenAt: refused.seenAt } : null,
    lastRun: runs.list({ limit: 1 }).items[0] ?? null,
    counts: { ...sources.counts(), labels: corpus.labelCount(), drifted: traffic.driftedCount() },
  };
}

/** Forgets the domain. The caller empties the bucket, which can take more calls than one request here may make. */
export function removeDomain(stores: Stores): Promise<void> {
  const { bucket, db, definition, keys, name, outbox, sources } = stores;
  return definition.inTurn(async () => {
    await releaseAddresses(bucket, name, definition.settings().mail.addresses);
    await bucket.delete([keys.marker]);
    db.transaction(() => {
      outbox.markServing();
      for (const served of sources.servedNames()) outbox.markRules(served);
      definition.set(undefined);
      db.clear();
    });
    await tryFlushKv(stores);
  });
}
