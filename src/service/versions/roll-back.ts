import type { Version } from "../../api/domain.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Stores } from "../object/stores.ts";
import { syncPush } from "./archive.ts";
import { restoreDomain, restoreRules } from "./restore.ts";
import { type StoredVersion, toVersion } from "./versions.ts";
import { tryFlushKv } from "./write-kv.ts";

/** Returns the domain, or one source of it, to a version. Without one, it undoes the last change. */
export async function rollBack(stores: Stores, target: { version?: number; source?: string }): Promise<Version> {
  const { version, source } = target;
  await syncPush(stores);
  if (!stores.versions.current())
    throw new GleanerError("conflict", "No model has served yet, so there is nothing to roll back.");
  const added = stores.db.transaction(() =>
    source === undefined ? rollBackDomain(stores, version) : rollBackSource(stores, source, version),
  );
  await tryFlushKv(stores);
  return toVersion(added);
}

function rollBackDomain(stores: Stores, version?: number): StoredVersion {
  const { versions } = stores;
  const restores = version ?? versionBefore(stores, versions.current()!.id);
  if (restores === 0) throw new GleanerError("conflict", "There is no earlier version to roll back to.");
  const added = restoreDomain(stores, restores);
  versions.lastRollback.set({ id: added.id, at: Date.now(), beforePush: version ?? added.id - 1 });
  return added;
}

function rollBackSource(stores: Stores, source: string, version?: number): StoredVersion {
  const { sources, traffic, versions } = stores;
  const restores = version === undefined ? versionBeforeChangeOf(stores, source) : versions.get(version).id;
  if (version === undefined && !sources.rulesAt(source, restores)?.file && traffic.signs(source).length > 0) {
    const message = `"${source}" has no earlier rules, so a rollback would leave it none. Its drift's remedy says what mends it.`;
    throw new GleanerError("conflict", message);
  }
  const added = versions.add(versions.current()!, { kind: "rollback", restores, source });
  if (!restoreRules(stores, source, added))
    throw new GleanerError("conflict", `The source "${source}" has the rules of that version already.`);
  sources.transition(source, "rolledBack");
  return added;
}

/** A second rollback goes further back, rather than undoing the first. */
function versionBefore(stores: Stores, id: number): number {
  const { restores, source } = stores.versions.get(id);
  return restores === null || source !== null ? id - 1 : versionBefore(stores, restores);
}

function versionBeforeChangeOf(stores: Stores, name: string, upTo = Number.MAX_SAFE_INTEGER): number {
  const { sources, versions } = stores;
  const change = sources.rulesAt(sources.get(name).name, upTo);
  if (!change) throw new GleanerError("conflict", `The source "${name}" has no earlier rules to roll back to.`);
  const { id, restores } = versions.get(change.version);
  return restores === null ? id - 1 : versionBeforeChangeOf(stores, name, restores);
}
