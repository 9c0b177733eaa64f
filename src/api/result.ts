import { z } from "zod";
import type { Result } from "../schema/result.ts";

export const resultShape = z
  .object({
    id: z.string(),
    status: z.enum(["ok", "partial", "no_record", "error"]),
    method: z.enum(["rules", "aligned", "single"]).nullable(),
    source: z.string().nullable(),
    template: z.string().nullable(),
    signature: z.string().nullable(),
    model: z.string(),
    domain: z.string().nullable().optional().describe("Of several that were tried, the one that fits."),
    record: z.record(z.string(), z.any()).describe("Every column, typed as the schema says, or null."),
    evidence: z.record(z.string(), z.any()).describe("In the record's shape: text, confidence, origin and path."),
    warnings: z.array(z.object({ code: z.string(), message: z.string(), column: z.string().optional() })),
    candidates: z.record(z.string(), z.any()).optional(),
    error: z.object({ code: z.string(), message: z.string() }).optional(),
  })
  .meta({ id: "Result" }) as z.ZodType<Result>;

export const mailShape = z
  .object({
    id: z.string(),
    recipient: z.string(),
    messageId: z.string().nullable(),
    receivedAt: z.iso.datetime(),
    authenticated: z.boolean().describe("It is proven to come from its source. A forwarded mail is not."),
    result: resultShape,
  })
  .meta({ id: "MailResult" });

export type MailResult = z.infer<typeof mailShape>;
