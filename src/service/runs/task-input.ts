import { GleanerError } from "../../util/errors.ts";
import type { Stores } from "../object/stores.ts";

export type TaskInput = ReturnType<typeof taskInput>;
export type SourceInput = NonNullable<ReturnType<typeof sourceInput>>;

/** What every task goes by. */
export function taskInput({ runs, tasks }: Stores, id: string) {
  const plan = runs.active();
  if (!plan || !tasks.work(id)) throw new GleanerError("run_ended", "The run has ended.");
  return { plan, definition: runs.definition.get()! };
}

/** A source as it is now, for a task to read. Nothing if it was deleted. */
export function sourceInput(stores: Stores, id: string, name: string, kind: "study" | "compile") {
  const { corpus, db, definition, samples, sources, traffic, versions } = stores;
  const input = taskInput(stores, id);
  const source = sources.find(name);
  if (!source) return undefined;
  const stored = corpus.select(name, definition.settings().retraining.perSource, kind === "compile");
  return {
    ...input,
    source,
    documents: kind === "compile" ? [...stored, ...samples.of(name)] : stored,
    /** A tainted source's rules are learnt afresh, beside those that this file has for it. */
    lastPushed: source.state === "tainted" ? versions.lastPushed() : undefined,
    emptyColumns: traffic.health(name)?.columns ?? [],
    tick: db.tick(),
  };
}
