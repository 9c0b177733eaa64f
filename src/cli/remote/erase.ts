import { add } from "../../collections.ts";
import type { Erased } from "../../store/erase-shapes.ts";
import { print, warn } from "../terminal.ts";
import { connect, type ServiceOptions } from "./service.ts";

interface Options extends ServiceOptions {
  domain?: string;
  dryRun?: boolean;
}

export async function run(value: string, options: Options): Promise<void> {
  const { domain, dryRun } = options;
  const service = await connect(domain, options);
  const totals = new Map<string, number>();
  let cursor: string | null = null;
  do {
    const erased: Erased = await service.call(["erase"], { method: "POST", json: { value, dryRun, cursor } });
    for (const [kind, count] of Object.entries(erased.found)) add(totals, kind, count);
    for (const warning of erased.warnings) warn(`warning: ${warning}`);
    if (erased.warnings.length > 0) process.exitCode = 1;
    cursor = erased.cursor;
  } while (cursor);
  const counts = [...totals].filter(([, count]) => count > 0).map(([kind, count]) => `${kind}: ${count}`);
  await print(counts.length > 0 ? `${dryRun ? "Would erase" : "Erased"} ${counts.join(", ")}.` : "Found nothing.");
}
