// What was learnt from erased documents: the rules of their sources and, if those have labels, every trained model.
// These are "tainted" and go on serving until a run has learnt them afresh. Then they are "replaced", and deleted.

import type { Stores } from "../object/stores.ts";
import { isLabelled } from "../sources/state.ts";

/** Each takes a few calls to R2, and all stay far below a request's 10,000. */
const SOURCES_AT_ONCE = 200;

export function taint({ erasures, sources, versions }: Stores, name: string): void {
  const source = sources.find(name);
  if (!source) return;
  // Before anything has served, there are only the files of runs that came to nothing.
  const hasServed = versions.current() !== undefined;
  if (isLabelled(source)) erasures.models.set(hasServed ? "tainted" : "replaced");
  if (hasServed) sources.transition(name, "erased");
  else erasures.addReplaced(name);
  sources.setProposal(name, null);
}

export const isUnlearning = ({ erasures, sources }: Stores) =>
  erasures.models.get() !== undefined || sources.hasTainted() || erasures.replaced(1).length > 0;

/** A pushed model was not learnt from the corpus. */
export function servesTaintedModel({ erasures, versions }: Stores): boolean {
  const serving = versions.current();
  return erasures.models.get() === "tainted" && serving !== undefined && !serving.file.isPushed;
}

export function retireTaintedRules({ erasures, sources }: Stores, name: string): void {
  sources.overwriteHistory(name);
  erasures.addReplaced(name);
}

export function retireTaintedModels({ erasures, versions }: Stores): void {
  if (erasures.models.get() !== "tainted") return;
  versions.eraseTrained();
  erasures.models.set("replaced");
}

/** Deletes the files that were replaced, and returns whether more are left. No task may be writing new ones. */
export async function deleteReplaced(stores: Stores): Promise<boolean> {
  const { bucket, erasures, keys, sources, versions } = stores;
  const names = erasures.replaced(SOURCES_AT_ONCE);
  for (const name of names) {
    const { rules } = keys.source(name);
    await bucket.purge([rules("")], (key) => sources.rulesInUse(name).map(rules).includes(key));
    erasures.forgetSource(name);
  }
  if (names.length === SOURCES_AT_ONCE) return true;
  if (erasures.models.get() === "replaced") {
    await versions.inTurn(() => {
      const used = new Set(versions.modelsInUse().map(keys.model));
      return bucket.purge([keys.model("")], (key) => used.has(key));
    });
  }
  // Another erasure may have tainted them again meanwhile.
  if (erasures.models.get() === "replaced") erasures.models.clear();
  if (!isUnlearning(stores)) erasures.complete();
  return false;
}
