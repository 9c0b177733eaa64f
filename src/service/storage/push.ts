import type { Env } from "../env.ts";
import type { Push } from "./entries.ts";
import { digest, kvKeys } from "./keys.ts";
import { retried } from "./retry.ts";

/** Reads the user's key. `gleaner push` puts a nonce into its metadata. */
export async function readPush(env: Env, domain: string): Promise<(Push & { bytes: Uint8Array }) | undefined> {
  const options = { type: "arrayBuffer", cacheTtl: 30 } as const;
  const { value, metadata } = await retried(() =>
    env.MODELS.getWithMetadata<{ nonce?: unknown }>(kvKeys.pushed(domain), options),
  );
  if (!value) return undefined;
  const pushed = new Uint8Array(value);
  return { bytes: pushed, hash: digest(pushed), nonce: metadata?.nonce ? String(metadata.nonce) : null };
}

/** The same bytes again are a new push only with a new nonce. */
export function isNewPush(push: Push, known: Push | null | undefined): boolean {
  return push.hash !== known?.hash || (push.nonce !== null && push.nonce !== known.nonce);
}
