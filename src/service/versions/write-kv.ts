// The only writer of KV. It writes whatever a marked key should hold by then, so writes are never out of order, and
// one that fails is made again by the alarm.

import pMap from "p-map";
import { logError } from "../log.ts";
import type { Stores } from "../object/stores.ts";
import { uncache } from "../storage/cache.ts";
import { rulesEntry, servingEntry } from "../storage/entries.ts";
import { kvKeys } from "../storage/keys.ts";
import { CONNECTIONS, retried } from "../storage/retry.ts";
import { readRuleFiles } from "../storage/rules-file.ts";
import { encodeRulesIndex } from "../storage/rules-index.ts";
import type { Marked } from "./outbox.ts";

/** With retries, this stays under KV's 1,000 operations in one invocation. */
const KEYS_AT_ONCE = 150;

/** Writes some of the marked keys, and returns whether more are left. */
export function flushKv(stores: Stores): Promise<boolean> {
  const { env, outbox } = stores;
  async function write(marked: Marked) {
    const value = await entryFor(stores, marked);
    await retried(() => (value ? env.MODELS.put(marked.key, value) : env.MODELS.delete(marked.key)));
    outbox.unmark(marked);
    uncache(marked.key);
  }
  return outbox.inTurn(async () => {
    await pMap(outbox.oldest(KEYS_AT_ONCE), write, { ...CONNECTIONS, stopOnError: false });
    return outbox.isPending();
  });
}

/** For a change that is stored already, and should not be reported as failed if KV is slow to take it. */
export async function tryFlushKv(stores: Stores): Promise<void> {
  await flushKv(stores).catch((error) => logError("flush_failed", error, { domain: stores.name }));
}

export async function encodeServing({ bucket, definition, keys, versions }: Stores): Promise<Uint8Array | undefined> {
  const [version, push] = [versions.current(), versions.lastPush.get() ?? null];
  if (!version) return undefined;
  const model = await bucket.get(keys.model(version.file.hash));
  return servingEntry.encode({ push, model, sampling: definition.settings().sampling });
}

async function entryFor(stores: Stores, { key, name }: Marked): Promise<Uint8Array | undefined> {
  const { bucket, keys, sources } = stores;
  if (key === kvKeys.rulesIndex(stores.name)) return encodeRulesIndex(sources.servedNames());
  if (name === null) return encodeServing(stores);
  const source = sources.answeringTo(name);
  return source && rulesEntry.encode(await readRuleFiles(keys, source, (key) => bucket.find(key)));
}
