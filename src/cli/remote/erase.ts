import { setTimeout as sleep } from "node:timers/promises";
import type { Erasure } from "../../api/erasure.ts";
import { print, warn } from "../terminal.ts";
import { connect, type ServiceOptions } from "./service.ts";

const POLL_MS = 2000;

interface Options extends ServiceOptions {
  domain?: string;
  dryRun?: boolean;
}

export async function run(value: string, options: Options): Promise<void> {
  const { domain, dryRun } = options;
  const service = await connect(domain, options);
  let erasure = await service.call<Erasure>(["erase"], { method: "POST", json: { value, dryRun } });
  if (erasure.state === "searching") warn(`Erasure ${erasure.id} is still searching, and goes on if you stop waiting.`);
  while (erasure.state === "searching") {
    await sleep(POLL_MS);
    erasure = await service.call<Erasure>(["erasures", erasure.id]);
  }
  const { found, warnings, state } = erasure;
  for (const warning of warnings) warn(`warning: ${warning}`);
  if (warnings.length > 0) process.exitCode = 1;
  const counts = Object.entries(found).flatMap(([kind, count]) => (count > 0 ? `${kind}: ${count}` : []));
  await print(counts.length > 0 ? `${dryRun ? "Would erase" : "Erased"} ${counts.join(", ")}.` : "Found nothing.");
  if (state === "retraining") warn("A run now replaces the rules and models that were learnt from them.");
}
