import { decodeModel } from "../../model/file/format.ts";
import type { Schema } from "../../schema/columns.ts";
import { parseSchema } from "../../schema/parse.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Stores } from "../object/stores.ts";
import { isNewPush, readPush, withinLimit } from "../storage/push.ts";
import { restoreDomain } from "./restore.ts";
import { describeModel, type ModelFile } from "./versions.ts";
import { encodeServing } from "./write-kv.ts";

/** Looks at the user's key. A new valid push is archived and becomes the version that serves. */
export function syncPush(stores: Stores): Promise<void> {
  const { bucket, definition, env, keys, name, runs, versions } = stores;
  const { lastPush, refusedPush } = versions;
  return versions.inTurn(async () => {
    // Its copy would be deleted with the rest.
    if (definition.isDeleting.get()) return;
    const push = await readPush(env, name);
    if (!push || !isNewPush(push, lastPush.get())) return refusedPush.clear();
    if (push.hash === refusedPush.get()?.hash) return;
    const { bytes, hash, nonce, pushedAt } = push;
    let file: ModelFile;
    try {
      file = { ...describeModel(withinLimit(bytes)), isPushed: true };
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      return refusedPush.set({ hash, code: error.code, message: error.message, seenAt: new Date().toISOString() });
    }
    await bucket.put(keys.model(hash), bytes);
    await bucket.putIfAbsent(keys.marker, "");
    lastPush.set({ hash, nonce });
    refusedPush.clear();
    const { id } = versions.add({ file, scores: null }, { kind: "pushed" });
    runs.holdModel();
    // A rollback that was made after this push, while KV did not show it yet, was meant for it.
    const rollback = versions.lastRollback.get();
    if (rollback?.id === id - 1 && pushedAt < rollback.at) restoreDomain(stores, rollback.beforePush);
  });
}

/** For an isolate that has seen a push which its copy of `serving:<domain>` does not account for. */
export async function archivePush(stores: Stores): Promise<Uint8Array | undefined> {
  await syncPush(stores);
  return encodeServing(stores);
}

export async function servingSchema({ bucket, keys, versions }: Stores): Promise<Schema | undefined> {
  const hash = versions.current()?.file.hash;
  if (hash === undefined) return undefined;
  if (versions.lastDecoded?.hash !== hash)
    versions.lastDecoded = { hash, schema: decodeModel(await bucket.get(keys.model(hash))).schema };
  return versions.lastDecoded.schema;
}

/** A domain that was given no schema has its model's. */
export async function savedSchema(stores: Stores): Promise<Schema | undefined> {
  const { schema } = stores.definition.get();
  return schema === undefined ? servingSchema(stores) : parseSchema(schema);
}
