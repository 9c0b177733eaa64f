// What the API says about an erasure.
import { z } from "zod";

export const erasureRequestShape = z.strictObject({
  value: z.string().max(500).describe("A person's name or address."),
  dryRun: z.boolean().default(false).describe("Count what holds it, and erase nothing."),
});

/** From the least finished to the most. */
const STATES = ["searching", "failed", "retraining", "done"] as const;

const KEPT_WARNINGS = 100;

export const erasureShape = z
  .object({
    id: z.string(),
    state: z.enum(STATES).describe("From `retraining` on the text is gone, and at `done` what was learnt from it."),
    found: z.object({
      documents: z.int(),
      labels: z.int(),
      samples: z.int(),
      mail: z.int(),
      sources: z.int().describe("Named after the value."),
      rules: z.int().describe("Files of rules whose readable text held it."),
    }),
    warnings: z.array(z.string()).describe("The first 100 places where the value stays, or may."),
  })
  .meta({ id: "Erasure" });

export type ErasureRequest = z.infer<typeof erasureRequestShape>;
export type Erasure = z.infer<typeof erasureShape>;
export type ErasureReport = Pick<Erasure, "found" | "warnings">;

export const emptyReport = (): ErasureReport => ({
  found: { documents: 0, labels: 0, samples: 0, mail: 0, sources: 0, rules: 0 },
  warnings: [],
});

export function addToReport(to: ErasureReport, { found, warnings }: ErasureReport): void {
  for (const kind of Object.keys(found) as (keyof typeof found)[]) to.found[kind] += found[kind];
  to.warnings = [...to.warnings, ...warnings].slice(0, KEPT_WARNINGS);
}

/** One erasure, from its parts in each domain. */
export function joinErasures(id: string, parts: Erasure[]): Erasure {
  const state = STATES.find((each) => parts.some((part) => part.state === each)) ?? "done";
  const joined = { id, state, ...emptyReport() };
  for (const part of parts) addToReport(joined, part);
  return joined;
}
