import { DurableObject } from "cloudflare:workers";
import { GleanerError } from "../util/errors.ts";
import type { PartName, Reply } from "./client.ts";
import type { Env } from "./env.ts";
import { logError } from "./log.ts";
import { DomainState } from "./state/index.ts";
import { WATCH_MS, watchErasures, watchRun } from "./state/watchdog.ts";

const RETRY_MS = 5000;

/** One domain's consistent state. It does bookkeeping only: reading documents and training happen elsewhere. */
export class DomainObject extends DurableObject<Env> {
  readonly #state = new DomainState(this.env, this.ctx.id.name!, this.ctx.storage);

  /** The one entry point, which `domainState` gives types to. */
  async call(part: PartName, method: string, args: unknown[]): Promise<Reply> {
    try {
      const target = this.#state[part];
      return { value: await Reflect.apply(Reflect.get(target, method), target, args) };
    } catch (error) {
      if (error instanceof GleanerError) return { error: { code: error.code, message: error.message } };
      throw error;
    } finally {
      await this.#schedule(0);
    }
  }

  override async alarm(): Promise<void> {
    const state = this.#state;
    const chores = [
      () => watchRun(state),
      () => watchErasures(state),
      () => state.outbox.flush(),
      () => state.samples.expire(),
      () => state.mail.expire(),
    ];
    let pause = 0;
    for (const chore of chores) {
      await chore().catch((error) => {
        logError("chore_failed", error, { domain: state.name });
        pause = RETRY_MS;
      });
    }
    await this.#schedule(pause);
  }

  /** Alarms survive a restart, so whatever is left to do has one. */
  async #schedule(pause: number): Promise<void> {
    const { runs, erasures, outbox, samples, mail } = this.#state;
    const now = Date.now();
    const isBusy = runs.active() !== undefined || erasures.rounds().length > 0;
    const times = [isBusy && now + WATCH_MS, outbox.isPending() && now, samples.nextExpiry(), mail.nextExpiry()];
    const due = Math.max(now + pause, Math.min(...times.filter((time) => typeof time === "number")));
    if (due < ((await this.ctx.storage.getAlarm()) ?? Infinity)) await this.ctx.storage.setAlarm(due);
  }
}
