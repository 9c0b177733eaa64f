import type { ChangeOfDomain } from "../../api/domain.ts";
import { REQUEST_LIMITS } from "../../api/limits.ts";
import { checkSettings, type Definition, mergePatch, serviceSettings } from "../../api/settings.ts";
import type { Schema } from "../../schema/columns.ts";
import { parseSchema } from "../../schema/parse.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Stores } from "../object/stores.ts";
import { storedKeyOf, storedKeysOf, withStoredKeys } from "../storage/stored-keys.ts";
import { savedSchema, syncPush } from "../versions/archive.ts";
import { tryFlushKv } from "../versions/write-kv.ts";
import { domainExists, refuseIfDeleting } from "./lifecycle.ts";
import { claimAddresses, releaseAddresses } from "./registry.ts";
import { namesIn, Renaming } from "./renaming.ts";

/** What is left out stays as it was. Returns whether the domain is new. */
export function defineDomain(stores: Stores, change: ChangeOfDomain, mayAddAddresses: boolean): Promise<boolean> {
  const { bucket, db, definition, keys, name, outbox, runs } = stores;
  return definition.inTurn(async () => {
    refuseIfDeleting(stores);
    await syncPush(stores);
    const before = definition.get();
    const { renaming, ...columns } = changeSchema(stores, await savedSchema(stores), change);
    const after = { ...before, ...columns, settings: mergePatch(before.settings, change.settings ?? {}) };
    check(after);

    const [had, addresses] = [definition.settings().mail.addresses, serviceSettings(after).mail.addresses];
    // A subaddress would draw mail away from the domain that has the address.
    if (!mayAddAddresses && addresses.some((address) => !had.includes(address)))
      throw new GleanerError("forbidden", "Adding a mail address needs an admin token for all domains.");
    const isNew = !domainExists(stores);
    await claimAddresses(bucket, name, addresses);
    if (!definition.isSet()) await bucket.putIfAbsent(keys.marker, "");
    db.transaction(() => {
      definition.set(after);
      if (renaming?.keys.size) renameColumns(stores, renaming);
      if (renaming) runs.forgetRemovedColumns(after);
      outbox.markServing();
    });
    await releaseAddresses(
      bucket,
      name,
      had.filter((address) => !addresses.includes(address)),
    );
    await tryFlushKv(stores);
    return isNew;
  });
}

function check(definition: Definition): void {
  if (Buffer.byteLength(JSON.stringify(definition)) > REQUEST_LIMITS.definitionBytes) {
    const message = `The schema and settings are over the limit of ${REQUEST_LIMITS.definitionBytes} bytes.`;
    throw new GleanerError("request_too_large", message);
  }
  checkSettings(definition.settings);
}

function changeSchema(
  { db, definition }: Stores,
  before: Schema | undefined,
  { schema, renames }: ChangeOfDomain,
): Pick<Definition, "schema" | "removed"> & { renaming?: Renaming } {
  if (schema === undefined) {
    if (!before) throw new GleanerError("invalid_schema", "A domain without a model needs a schema.");
    if (renames)
      throw new GleanerError("invalid_schema", "Give renames together with the schema that has the new names.");
    return {};
  }
  const after = parseSchema(schema);
  if (!before) return { schema };
  const renaming = new Renaming(before, after, renames ?? {});

  const moved = [...renaming.keys].map(([key, renamed]) => [renamed, storedKeyOf(before, key)] as const);
  // A later column that takes a vacated name must not find the renamed one's rules.
  const vacated = [...renaming.keys.keys()].map((key) => [key, `${key}#${db.tick()}`] as const);

  const keys = before.columns.map(({ key }) => renaming.keys.get(key) ?? key);
  const added = after.columns.map(({ key }) => key).filter((key) => !keys.includes(key));
  const had = namesIn(before).map((name) => renaming.keys.get(name) ?? renaming.property(name));
  const has = namesIn(after);
  const removed = [...(definition.get().removed ?? []), ...had.map((column) => ({ column, added }))];
  return {
    renaming,
    schema: withStoredKeys(after, new Map([...storedKeysOf(before), ...vacated, ...moved])),
    removed: removed.filter(({ column }) => !has.includes(column)),
  };
}

function renameColumns({ corpus, corrections, runs, sources, versions }: Stores, renaming: Renaming): void {
  // It would read the new names of the labels against the old ones of its schema.
  runs.end("A column was renamed during the run. The next one starts afresh.");
  for (const store of [corpus, corrections, runs, sources, versions]) store.renameColumns(renaming);
}
