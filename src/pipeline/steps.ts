// Training and evaluation are made of steps that do not depend on each other, so a caller may run them side by side.
import type { Progress } from "../schema/corpus.ts";

/** What it takes and gives is plain data, but for the `load` of a corpus's documents. */
export type Step<Shared, Item, Outcome> = (shared: Shared, item: Item) => Outcome | Promise<Outcome>;

/** Gives a step's outcome for each item, in their order. */
export type Mapper = <Shared, Item, Outcome>(
  step: Step<Shared, Item, Outcome>,
  shared: Shared,
  items: Item[],
) => AsyncIterable<Outcome>;

export interface StepOptions {
  /** Runs the steps elsewhere, as the command line does on its threads. */
  map?: Mapper;
  onProgress?: Progress;
}

const inTurn: Mapper = async function* (step, shared, items) {
  for (const item of items) yield step(shared, item);
};

export async function runStage<Shared, Item, Outcome>(
  stage: string,
  step: Step<Shared, Item, Outcome>,
  shared: Shared,
  items: Item[],
  { map = inTurn, onProgress }: StepOptions,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  onProgress?.(stage, 0, items.length);
  for await (const outcome of map(step, shared, items)) {
    outcomes.push(outcome);
    onProgress?.(stage, outcomes.length, items.length);
  }
  return outcomes;
}
