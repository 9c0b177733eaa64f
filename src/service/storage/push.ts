import { PUSHED_BYTES } from "../../api/limits.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Env } from "../env.ts";
import type { Push } from "./entries.ts";
import { digest, kvKeys } from "./keys.ts";
import { retried } from "./retry.ts";

type Pushed = Push & { bytes: Uint8Array; pushedAt: number };

/** Reads the user's key. `gleaner push` puts a nonce and the time into its metadata. */
export async function readPush(env: Env, domain: string): Promise<Pushed | undefined> {
  const options = { type: "arrayBuffer", cacheTtl: 30 } as const;
  const { value, metadata } = await retried(() =>
    env.MODELS.getWithMetadata<{ nonce?: unknown; pushedAt?: unknown }>(kvKeys.pushed(domain), options),
  );
  if (!value) return undefined;
  const pushed = new Uint8Array(value);
  const nonce = metadata?.nonce ? String(metadata.nonce) : null;
  return { bytes: pushed, hash: digest(pushed), nonce, pushedAt: Number(metadata?.pushedAt) || Infinity };
}

export function withinLimit(model: Uint8Array): Uint8Array {
  if (model.length <= PUSHED_BYTES) return model;
  throw new GleanerError(
    "model_too_large",
    `It is over the limit of ${PUSHED_BYTES} bytes. Upload its corpus instead.`,
  );
}

/** The same bytes again are a new push only with a new nonce. */
export function isNewPush(push: Push, known: Push | null | undefined): boolean {
  return push.hash !== known?.hash || (push.nonce !== null && push.nonce !== known.nonce);
}
