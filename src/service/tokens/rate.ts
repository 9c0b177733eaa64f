import { entry } from "../../util/collections.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Env } from "../env.ts";

/** The requests of this long are reported in one call, since local workerd writes each call to disk. */
const REPORT_MS = 100;

/** By token's name, so bounded by their number. */
const tallies = new Map<string, { unreported: number; allowedAt: number }>();

export async function checkRate({ RATE_LIMIT }: Env, key: string): Promise<void> {
  if (!RATE_LIMIT) return;
  const tally = entry(tallies, key, () => ({ unreported: 0, allowedAt: 0 }));
  const delta = ++tally.unreported;
  if (Date.now() - tally.allowedAt < REPORT_MS) return;
  tally.unreported = 0;
  const { success } = await RATE_LIMIT.limit({ key, delta });
  tally.allowedAt = success ? Date.now() : 0;
  if (!success)
    throw new GleanerError("rate_limited", "The token is over the request rate that the binding RATE_LIMIT allows.");
}
