import pRetry from "p-retry";
import { GleanerError } from "../util/errors.ts";
import type { Env } from "./env.ts";
import type { DomainState } from "./state/index.ts";

type Remote<Part> = {
  [Name in keyof Part]: Part[Name] extends (...args: infer Args) => infer Returned
    ? (...args: Args) => Promise<Awaited<Returned>>
    : never;
};

/** The parts of a domain's state that are called from outside its Durable Object. */
export type PartName =
  | "domain"
  | "corpus"
  | "eraser"
  | "erasures"
  | "samples"
  | "sources"
  | "versions"
  | "runs"
  | "tasks"
  | "traffic"
  | "mail"
  | "review"
  | "outbox";

export type DomainClient = { [Name in PartName]: Remote<DomainState[Name]> };

export type Reply = { value: unknown } | { error: { code: string; message: string } };

/**
 * Calls into a domain's Durable Object, and again when Cloudflare says that a failed call may be repeated.
 *
 *     const { items } = await domainState(env, "jobs").runs.list({ limit: 10 });
 */
export function domainState(env: Env, domain: string): DomainClient {
  async function call(part: string, method: string, args: unknown[]) {
    // A stub that has thrown stays broken, so each attempt makes its own.
    const attempt = async () => (await env.DOMAINS.getByName(domain).call(part as PartName, method, args)) as Reply;
    const shouldRetry = ({ error }: { error: Error }) => "retryable" in error && !("overloaded" in error);
    const reply = await pRetry(attempt, { retries: 3, minTimeout: 100, shouldRetry });
    if ("error" in reply) throw new GleanerError(reply.error.code, reply.error.message);
    return reply.value;
  }
  const named = (get: (name: string) => unknown) => new Proxy({}, { get: (_, name) => get(String(name)) });
  return named((part) =>
    named(
      (method) =>
        (...args: unknown[]) =>
          call(part, method, args),
    ),
  ) as DomainClient;
}
