import { z } from "zod";
import { inputShape } from "../schema/input.ts";
import { labelShape } from "../schema/labels.ts";

export const uploadShape = inputShape.extend(labelShape.omit({ url: true, fetchedAt: true }).partial().shape);

export const outcomeShape = z.object({
  source: z.string().nullable(),
  id: z.string().nullable().describe("For a duplicate, that of the document which it repeats."),
  status: z.enum(["stored", "replaced", "duplicate", "error"]),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});
