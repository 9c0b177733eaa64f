// An isolate's 128 MB are shared by all of its requests, so a request says how many bytes it will hold before it does.

import { ADMISSION } from "../../api/limits.ts";
import { sum } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";

const POLL_MS = 20;

/** A request that Cloudflare cuts off runs no `finally`. */
const EXPIRY_MS = 120_000;

const small = new Set<Lease>();
let large: Lease | undefined;

/**
 * Small requests share a pool, and one request at a time may hold more. That one never waits again, so requests cannot
 * wait for each other in a circle, and a slow upload holds up no page.
 */
export class Lease {
  #bytes = 0;
  #renewedAt = 0;
  readonly #buffers: ArrayBuffer[] = [];

  /** Runs a request's work, to its end even if the client hangs up. */
  static during<T>(ctx: Pick<ExecutionContext, "waitUntil">, work: (lease: Lease) => Promise<T>): Promise<T> {
    const lease = new Lease();
    const done = work(lease).finally(() => {
      lease.#release();
      for (const buffer of lease.#buffers) buffer.transfer(0);
    });
    ctx.waitUntil(done.catch(() => {}));
    return done;
  }

  /** Waits until the request may hold this many bytes in all. It polls, since it must not await another's promise. */
  async hold(bytes: number): Promise<void> {
    for (let waited = 0; !this.#take(Math.max(bytes, this.#bytes)); waited += POLL_MS) {
      if (waited >= ADMISSION.waitMs) {
        const message = `Other requests have filled the service's memory for ${ADMISSION.waitMs / 1000} s. Try again.`;
        throw new GleanerError("service_busy", message);
      }
      await scheduler.wait(POLL_MS);
    }
  }

  /** Frees large bytes when the request ends. Left to the garbage collector, those of several requests would pile up. */
  own(bytes: Uint8Array): Uint8Array {
    if (bytes.length > ADMISSION.sharedBytes) this.#buffers.push(bytes.buffer as ArrayBuffer);
    return bytes;
  }

  #take(bytes: number): boolean {
    this.#renewedAt = Date.now();
    for (const lease of [...small, large]) if (lease && Date.now() - lease.#renewedAt > EXPIRY_MS) lease.#release();
    if (large === this) return true;
    const others = sum(small, (lease) => (lease === this ? 0 : lease.#bytes));
    if (others + bytes <= ADMISSION.sharedBytes) {
      this.#bytes = bytes;
      small.add(this);
    } else if (!large) {
      this.#release();
      large = this;
    } else return false;
    return true;
  }

  #release(): void {
    small.delete(this);
    if (large === this) large = undefined;
  }
}
