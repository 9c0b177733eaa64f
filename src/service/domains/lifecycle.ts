import { GleanerError } from "../../util/errors.ts";
import { isUnlearning } from "../erasure/unlearn.ts";
import type { Stores } from "../object/stores.ts";
import { syncPush } from "../versions/archive.ts";
import { tryFlushKv } from "../versions/write-kv.ts";
import { releaseAddresses } from "./registry.ts";

/** Of up to 1,000 objects each. */
const PAGES_AT_ONCE = 20;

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
  return domainExists(stores) && (await bucket.list(keys.corpus)).objects.length > 0;
}

export function refuseIfDeleting({ definition, name }: Stores): void {
  if (definition.isDeleting.get())
    throw new GleanerError("conflict", `The objects of the domain "${name}" are still being deleted. Try again later.`);
}

/** Forgets the domain, and returns whether its objects are gone too. If not, the alarm goes on deleting them. */
export function removeDomain(stores: Stores): Promise<boolean> {
  const { bucket, db, definition, keys, name, outbox, sources } = stores;
  return definition.inTurn(async () => {
    await releaseAddresses(bucket, name, definition.settings().mail.addresses);
    await bucket.delete([keys.marker]);
    db.transaction(() => {
      outbox.markServing();
      for (const served of sources.servedNames()) outbox.markRules(served);
      definition.set(undefined);
      db.clear();
      definition.isDeleting.set(true);
    });
    await tryFlushKv(stores);
    await deleteSomeObjects(stores);
    return !definition.isDeleting.get();
  });
}

/** Each alarm has subrequests of its own, so no domain is too large. */
export const goOnDeleting = (stores: Stores) => stores.definition.inTurn(() => deleteSomeObjects(stores));

async function deleteSomeObjects({ bucket, definition, keys }: Stores): Promise<void> {
  if (!definition.isDeleting.get()) return;
  let pages = 0;
  for (const prefix of keys.prefixes) {
    for await (const page of bucket.keys(prefix)) {
      await bucket.delete(page);
      if (page.length > 0 && ++pages === PAGES_AT_ONCE) return;
    }
  }
  definition.isDeleting.clear();
}
