import { DurableObject } from "cloudflare:workers";
import { GleanerError } from "../../util/errors.ts";
import { goOnDeleting } from "../domains/lifecycle.ts";
import type { Env, Reply } from "../env.ts";
import { logError } from "../log.ts";
import { expireMail } from "../mail/remove.ts";
import { expireSamples } from "../traffic/record.ts";
import { flushKv } from "../versions/write-kv.ts";
import * as operations from "./operations.ts";
import { openStores } from "./stores.ts";
import { WATCH_MS, watchErasures, watchRun } from "./watchdog.ts";

const RETRY_MS = 5000;

const CHORES = [watchRun, watchErasures, flushKv, expireSamples, expireMail, goOnDeleting];

/** One domain's consistent state. It does bookkeeping only: reading documents and training happen elsewhere. */
export class DomainObject extends DurableObject<Env> {
  readonly #stores = openStores(this.env, this.ctx.id.name!, this.ctx.storage);

  /** The one entry point, which `DomainClient` gives types to. `path` names an operation, or a store and its method. */
  async call([name, method]: string[], args: unknown[]): Promise<Reply> {
    try {
      if (!method) return { value: await Reflect.get(operations, name!)(this.#stores, ...args) };
      return { value: await Reflect.get(this.#stores, name!)[method](...args) };
    } catch (error) {
      if (error instanceof GleanerError) return { error: { code: error.code, message: error.message } };
      throw error;
    } finally {
      await this.#schedule(0);
    }
  }

  override async alarm(): Promise<void> {
    let pause = 0;
    for (const chore of CHORES) {
      await chore(this.#stores).catch((error) => {
        logError("chore_failed", error, { domain: this.#stores.name });
        pause = RETRY_MS;
      });
    }
    await this.#schedule(pause);
  }

  /** Alarms survive a restart, so whatever is left to do has one. */
  async #schedule(pause: number): Promise<void> {
    const { definition, runs, erasures, outbox, samples, mail } = this.#stores;
    const now = Date.now();
    const isBusy = runs.active() !== undefined || erasures.openRounds().length > 0;
    const isBehind = outbox.isPending() || definition.isDeleting.get();
    const times = [isBusy && now + WATCH_MS, isBehind && now, samples.nextExpiry(), mail.nextExpiry()];
    const due = Math.max(now + pause, Math.min(...times.filter((time) => typeof time === "number")));
    if (due < ((await this.ctx.storage.getAlarm()) ?? Infinity)) await this.ctx.storage.setAlarm(due);
  }
}
