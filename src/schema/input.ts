// Documents as JSON, as the service and `gleaner extract --stream` take them.
import { z } from "zod";

/** One page or mail to read. A string body is text that is already decoded. */
export interface InputDocument {
  body: Uint8Array | string;
  contentType?: string;
  id?: string;
  url?: string;
  source?: string;
}

/** Clients in other languages send `null` or `""` for what they do not have. */
const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);

export const inputShape = z.object({
  id: z.union([z.number().transform(String), optionalText]).optional(),
  body: z.string().describe("Decoded text, or the bytes if `encoding` is base64."),
  encoding: z.literal("base64").optional(),
  contentType: optionalText,
  url: optionalText,
  source: optionalText,
});

export const batchShape = z.object({ documents: z.array(inputShape) });

export function toDocument({ body, encoding, ...rest }: z.infer<typeof inputShape>): InputDocument {
  return { ...rest, body: encoding ? Buffer.from(body, encoding) : body };
}
