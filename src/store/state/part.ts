import type { Database } from "./database.ts";
import type { DomainState } from "./index.ts";

export abstract class Part {
  protected readonly state: DomainState;
  protected readonly db: Database;

  constructor(state: DomainState) {
    this.state = state;
    this.db = state.db;
  }
}

/** Runs asynchronous work one piece after another. */
export function queue() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(work: () => Promise<T>): Promise<T> => {
    const result = last.then(work, work);
    last = result;
    return result;
  };
}
