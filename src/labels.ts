import { z } from "zod";
import type { Label } from "./types.ts";

/** A label line without its `page`. A key named `__proto__` is dropped. */
export const labelShape = z.object({
  url: z.string().optional(),
  fields: z.record(z.string(), z.unknown()),
  also: z.record(z.string(), z.array(z.unknown())).optional(),
  partial: z.boolean().optional(),
}) satisfies z.ZodType<Label>;
