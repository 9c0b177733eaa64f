// What the API says about an erasure. Free of Workers types, so that a client can import it.
import { z } from "zod";

export const erasureShape = z.strictObject({
  value: z.string().max(500).describe("A person's name or address."),
  dryRun: z.boolean().default(false).describe("Count what holds it, and erase nothing."),
  cursor: z.string().nullish().describe("From the previous answer."),
});

export const erasedShape = z
  .object({
    found: z.object({
      documents: z.int(),
      labels: z.int(),
      samples: z.int(),
      mail: z.int(),
      sources: z.int().describe("Named after the value."),
      rules: z.int().describe("Files of rules whose readable text held it."),
    }),
    warnings: z.array(z.string()).describe("Where the value stays, or may."),
    cursor: z.string().nullable().describe("Call again with it to search the rest; null when all was searched."),
  })
  .meta({ id: "Erased" });

export type ErasureRequest = z.infer<typeof erasureShape>;
export type Erased = z.infer<typeof erasedShape>;

export const nothingErased = (): Erased => ({
  found: { documents: 0, labels: 0, samples: 0, mail: 0, sources: 0, rules: 0 },
  warnings: [],
  cursor: null,
});
