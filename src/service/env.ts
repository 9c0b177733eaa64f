import { GleanerError } from "../util/errors.ts";

/** One round of an erasure's search. */
export interface Round {
  id: string;
  round: number;
}

/** Names a run, or one of its tasks, to the Workflow instance that does it. */
export interface WorkflowParams {
  domain: string;
  id: string;
  /** For a task that is a round of an erasure, and no part of a run. */
  erasure?: Round;
}

/** Starts instances. One that exists is no error, and the watchdog creates any other that is missing. */
export async function launch(workflow: Workflow<WorkflowParams>, all: WorkflowParams[]): Promise<void> {
  if (all.length > 0) await workflow.createBatch({ instances: all.map((params) => ({ id: params.id, params })) });
}

export type Reply = { value: unknown } | { error: { code: string; message: string } };

interface DomainRpc extends Rpc.DurableObjectBranded {
  call(path: string[], args: unknown[]): Promise<Reply>;
}

export interface Env {
  MODELS: KVNamespace;
  CORPORA: R2Bucket;
  DOMAINS: DurableObjectNamespace<DomainRpc>;
  RUNS: Workflow<WorkflowParams>;
  TASKS: Workflow<WorkflowParams>;
  /** Without it, no token is limited. */
  RATE_LIMIT?: RateLimit;
  ADMIN_TOKEN?: string;
  EXTRACT_TOKEN?: string;
}

const SECTIONS = {
  MODELS: "kv_namespaces",
  CORPORA: "r2_buckets",
  DOMAINS: "durable_objects.bindings",
  RUNS: "workflows",
  TASKS: "workflows",
};

export function checkBindings(env: Env): void {
  for (const [name, section] of Object.entries(SECTIONS)) {
    if (name in env) continue;
    const mend = `Add it under [[${section}]] in wrangler.toml and run: npx wrangler deploy`;
    throw new GleanerError("not_configured", `The binding ${name} is missing. ${mend}`);
  }
}
