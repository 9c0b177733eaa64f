import { GleanerError } from "../../util/errors.ts";
import type { Stores } from "../object/stores.ts";
import type { StoredVersion } from "./versions.ts";

/** Serves an earlier version's model and rules again, as a new version. */
export function restoreDomain(stores: Stores, restores: number): StoredVersion {
  const { runs, sources, versions } = stores;
  const [current, restored] = [versions.current()!, versions.get(restores)];
  if (restored.erased) throw new GleanerError("conflict", `An erasure has deleted the model of version ${restores}.`);
  const added = versions.add(restored, { kind: "rollback", restores });
  for (const name of sources.changedSince(restores))
    if (restoreRules(stores, name, added)) sources.transition(name, "domainRolledBack");
  if (restored.file.hash !== current.file.hash) runs.holdModel();
  return added;
}

/** Serves the rules that a source had in the restored version, and returns whether they differ. */
export function restoreRules({ sources }: Stores, name: string, { id, restores }: StoredVersion): boolean {
  const file = sources.rulesAt(name, restores!)?.file ?? null;
  if ((file?.hash ?? null) === sources.get(name).rules) return false;
  sources.serve(name, file, id);
  return true;
}
