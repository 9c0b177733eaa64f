// The one place where Gleaner fetches pages. The library and the service never do.
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../../package.json" with { type: "json" };
import { LIMITS } from "../../schema/limits.ts";
import { GleanerError, messageOf } from "../../util/errors.ts";
import { collect } from "../collect.ts";
import type { Input } from "../input.ts";
import { httpError, isDocumentType } from "./response.ts";

/** Both in seconds. */
export interface FetchOptions {
  timeout?: number;
  pause?: number;
}

const HEADERS = { "User-Agent": `Gleaner/${manifest.version}`, Accept: "text/html,application/xhtml+xml,*/*;q=0.5" };
const MOST_REDIRECTS = 10;

export class Fetcher {
  readonly #timeout: number;
  readonly #pause: number;
  readonly #doneAt = new Map<string, number>();

  constructor({ timeout = 30, pause = 1 }: FetchOptions) {
    this.#timeout = timeout;
    this.#pause = pause;
  }

  /** The page at `id`, or why it cannot be had. `admit` sees each URL before it is asked for, and may throw. */
  async get(id: string, admit?: (url: URL) => void): Promise<Input> {
    const url = URL.parse(id);
    if (!url) return { id, error: new GleanerError("fetch_failed", "This is no valid URL.") };
    await sleep(Math.max(0, (this.#doneAt.get(url.host) ?? -Infinity) + this.#pause * 1000 - performance.now()));
    try {
      return { id, ...(await download(url, AbortSignal.timeout(Math.ceil(this.#timeout * 1000)), admit)) };
    } catch (error) {
      return { id, error: this.#explain(error as Error) };
    } finally {
      this.#doneAt.set(url.host, performance.now());
    }
  }

  #explain(error: Error): GleanerError {
    if (error instanceof GleanerError) return error;
    // fetch() says only "fetch failed", and keeps the reason in `cause`.
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    const reason =
      error.name === "TimeoutError"
        ? `it took over ${this.#timeout} s. --timeout allows more`
        : message || code || messageOf(error);
    return new GleanerError("fetch_failed", `The page could not be fetched: ${reason}.`);
  }
}

async function download(first: URL, signal: AbortSignal, admit?: (url: URL) => void) {
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    if (!/^https?:$/.test(url.protocol)) throw new Error(`${url} is no web address`);
    admit?.(url);
    const { ok, status, headers, body } = await fetch(url, { headers: HEADERS, redirect: "manual", signal });
    const contentType = headers.get("Content-Type") ?? undefined;
    if (ok && isDocumentType(contentType)) {
      const bytes = await collect(body ?? [], LIMITS.documentBytes);
      return { body: bytes, contentType, url: url.href, fetchedAt: new Date().toISOString() };
    }
    await body?.cancel();
    if (ok) throw new GleanerError("fetch_failed", `The server sent ${contentType}, which is no page.`);
    const location = status < 400 && headers.get("Location");
    if (!location) throw httpError(status);
    url = new URL(location, url);
  }
  throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
}
