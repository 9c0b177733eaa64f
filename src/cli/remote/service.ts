import { setTimeout as sleep } from "node:timers/promises";
import { parseEnv } from "node:util";
import pRetry from "p-retry";
import { GleanerError, messageOf } from "../../util/errors.ts";
import { exists, readText } from "../files.ts";

export interface ServiceOptions {
  endpoint?: string;
  token?: string;
}

interface Call {
  method?: string;
  query?: Record<string, string | undefined>;
  json?: unknown;
  /** For a call that would act twice if it were sent twice. */
  once?: boolean;
}

const PASSING = ["unreachable", "storage_unavailable", "service_busy", "rate_limited"];
const MAX_PAUSE_SECONDS = 60;
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

export type Service = Awaited<ReturnType<typeof connect>>;

/** Calls to one domain of a service or, without one, to the whole. A fault that may pass is retried. */
export async function connect(domain: string | undefined, options: ServiceOptions) {
  const endpoint = URL.parse(options.endpoint ?? `http://127.0.0.1:${process.env.PORT || 8787}`);
  if (!endpoint?.protocol.startsWith("http")) {
    throw new GleanerError(
      "invalid_endpoint",
      "Give the endpoint as a whole URL, such as https://gleaner.example.com.",
    );
  }
  const token = options.token ?? (LOOPBACK.includes(endpoint.hostname) ? await localToken() : undefined);
  if (!token) throw new GleanerError("unauthorized", "Give a token in GLEANER_TOKEN or with --token.");
  const within = domain === undefined ? "" : `/domains/${encodeURIComponent(domain)}`;
  const base = `${endpoint.origin}${endpoint.pathname.replace(/\/$/, "")}/v1${within}`;

  function send(path: string[], { method = "GET", query = {}, json, once }: Call = {}): Promise<Uint8Array> {
    const url = new URL([base, ...path.map(encodeURIComponent)].join("/"));
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, value);
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    return pRetry(() => request(url, { method, headers, body: JSON.stringify(json) }), {
      retries: once ? 0 : 3,
      minTimeout: 500,
      shouldRetry,
    });
  }

  const call = async <T>(path: string[], details?: Call): Promise<T> =>
    JSON.parse(Buffer.from(await send(path, details)).toString());

  /** Every item of a list, whose name is also its path. */
  async function* list<T>(name: string): AsyncGenerator<T> {
    let cursor: string | undefined;
    do {
      const page = await call<Record<string, T[]> & { cursor: string | null }>([name], {
        query: { cursor, limit: "200" },
      });
      yield* page[name]!;
      cursor = page.cursor ?? undefined;
    } while (cursor);
  }

  return { send, call, list };
}

/** Also waits for as long as the service has asked. */
async function shouldRetry({ error }: { error: Error & { retryAfter?: number } }): Promise<boolean> {
  const seconds = error.retryAfter || 0;
  if (!(error instanceof GleanerError && PASSING.includes(error.code))) return false;
  await sleep(1000 * Math.min(seconds, MAX_PAUSE_SECONDS));
  return true;
}

async function localToken(): Promise<string | undefined> {
  return (await exists(".dev.vars")) ? parseEnv(await readText(".dev.vars")).ADMIN_TOKEN?.split(",")[0] : undefined;
}

async function request(url: URL, init: RequestInit): Promise<Uint8Array> {
  let response: Response;
  let body: Buffer;
  try {
    response = await fetch(url, init);
    body = Buffer.from(await response.arrayBuffer());
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    throw new GleanerError("unreachable", `Cannot reach ${url.origin} (${cause}). Start it, or give --endpoint.`);
  }
  if (response.ok) return body;
  const error = response.headers.get("Content-Type")?.includes("json") && JSON.parse(body.toString()).error;
  const code = response.status === 429 || response.status >= 500 ? "service_busy" : "invalid_endpoint";
  const refusal = error?.code
    ? new GleanerError(error.code, error.message)
    : new GleanerError(code, `${url.origin} answered with status ${response.status}.`);
  throw Object.assign(refusal, { retryAfter: Number(response.headers.get("Retry-After")) });
}
