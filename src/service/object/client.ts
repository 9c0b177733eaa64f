import pRetry from "p-retry";
import { GleanerError } from "../../util/errors.ts";
import type { Env, Reply } from "../env.ts";
import { Bucket } from "../storage/bucket.ts";
import type { Store } from "../storage/database.ts";
import { r2Keys } from "../storage/keys.ts";
import type * as operations from "./operations.ts";
import type { Stores } from "./stores.ts";

/** Functions as they are called from afar: they return promises, and the object supplies the arguments in `Given`. */
type Remote<Functions, Given extends unknown[] = []> = {
  [Name in keyof Functions]: Functions[Name] extends (...args: [...Given, ...infer Args]) => infer Returned
    ? (...args: Args) => Promise<Awaited<Returned>>
    : never;
};

type DomainClient = Remote<typeof operations, [Stores]> & {
  [Name in keyof Stores as Stores[Name] extends Store ? Name : never]: Remote<Stores[Name]>;
};

/** A domain as a request or a Workflow step sees it. */
export interface Domain extends Pick<Stores, "env" | "name" | "bucket" | "keys"> {
  /** Its Durable Object. */
  state: DomainClient;
}

/** A second call would act twice, or be refused because the first has acted. */
const UNREPEATABLE: (keyof DomainClient | `${keyof Stores}.${string}`)[] = [
  "corpus.label",
  "decideProposal",
  "defineDomain",
  "recordTraffic",
  "removeDocument",
  "rollBack",
  "saveCorrection",
  "undoCorrection",
];

/** Cloudflare marks the faults that are its own. An overloaded object has not begun the call. */
function explain(error: Error, isRepeatable: boolean): Error {
  if (!("retryable" in error || "overloaded" in error)) return error;
  if (isRepeatable || "overloaded" in error)
    return new GleanerError("storage_unavailable", "The domain's Durable Object is not answering, so try again.");
  return new GleanerError("unconfirmed", "The reply was lost. See whether the call took effect before you repeat it.");
}

/**
 * A call to the domain's object is made again if Cloudflare says that its fault may pass, and that can do no harm.
 *
 *     const { state } = openDomain(env, "jobs");
 *     const { id } = await state.startRun("request");
 *     const run = await state.runs.get(id);
 */
export function openDomain(env: Env, name: string): Domain {
  async function call(path: string[], args: unknown[]) {
    // A stub that has thrown stays broken, so each attempt makes its own.
    const attempt = async () => (await env.DOMAINS.getByName(name).call(path, args)) as Reply;
    const isRepeatable = !UNREPEATABLE.some((name) => name === path.join("."));
    const shouldRetry = ({ error }: { error: Error }) => "retryable" in error && !("overloaded" in error);
    const reply = await pRetry(attempt, { retries: isRepeatable ? 3 : 0, minTimeout: 100, shouldRetry }).catch(
      (error) => {
        throw explain(error, isRepeatable);
      },
    );
    if ("error" in reply) throw new GleanerError(reply.error.code, reply.error.message);
    return reply.value;
  }
  const at = (path: string[]): unknown =>
    new Proxy((...args: unknown[]) => call(path, args), { get: (_, next) => at([...path, String(next)]) });
  return { env, name, bucket: new Bucket(env), keys: r2Keys(name), state: at([]) as DomainClient };
}
