import { GleanerError } from "../../util/errors.ts";
import type { Stores } from "../object/stores.ts";
import { needsStudy } from "../sources/state.ts";

export type TaskInput = ReturnType<typeof taskInput>;
export type SourceInput = NonNullable<ReturnType<typeof sourceInput>>;

/** What every task goes by. */
export function taskInput({ runs, tasks }: Stores, id: string) {
  const plan = runs.active();
  if (!plan || !tasks.work(id)) throw new GleanerError("run_ended", "The run has ended.");
  return { plan, definition: runs.definition.get()! };
}

/** A source as it is now, for a task to read. Nothing if it was deleted, or is to be passed over. */
export function sourceInput(stores: Stores, id: string, name: string, kind: "study" | "compile") {
  const { corpus, db, definition, samples, sources, traffic, versions } = stores;
  const input = taskInput(stores, id);
  const source = sources.find(name);
  if (!source) return undefined;
  // It has changed since it was studied, so the next run takes it.
  const isOutdated = needsStudy(source, input.plan.definitionKey) && source.state !== "tainted";
  if (kind === "compile" && isOutdated && !input.plan.inherited?.includes(name)) return undefined;
  const stored = corpus.select(name, definition.settings().retraining.perSource, kind === "compile");
  return {
    ...input,
    source,
    documents: kind === "compile" ? [...stored, ...samples.of(name)] : stored,
    /** A tainted source's rules are learnt afresh, beside those that this file has for it. */
    lastPushed: source.state === "tainted" ? versions.lastPushed() : undefined,
    signs: traffic.signs(name),
    tick: db.tick(),
  };
}
