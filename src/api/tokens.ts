// What the API says about tokens.

import { z } from "zod";
import { domainName } from "./names.ts";

/** From the least to the most that a caller may do. */
export const ROLES = ["extract", "review", "admin"] as const;

export const grantShape = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, "A name has 1 to 64 letters, digits, hyphens or underscores."),
  role: z.enum(ROLES),
  domains: z.union(
    [z.literal("all"), z.array(domainName).min(1).max(100)],
    'Give 1 to 100 names of domains, or "all".',
  ),
});

export const tokenShape = z
  .object({
    ...grantShape.shape,
    createdAt: z.iso.datetime(),
    previousUntil: z.iso.datetime().nullable().describe("When the secret from before the last rotation stops working."),
  })
  .meta({ id: "Token" });

export type Role = (typeof ROLES)[number];
export type Grant = z.infer<typeof grantShape>;
export type Token = z.infer<typeof tokenShape>;
