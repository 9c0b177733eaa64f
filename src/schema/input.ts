// Documents as JSON, as the service and `gleaner extract --stream` take them.
import { z } from "zod";
import { GleanerError } from "../util/errors.ts";

/** One page or mail to read. A string body is text that is already decoded. */
export interface InputDocument {
  body: Uint8Array | string;
  contentType?: string;
  id?: string;
  url?: string;
  /** When a page was fetched, in ISO 8601. Dates such as "yesterday" count from it. */
  fetchedAt?: string;
  source?: string;
}

/** Clients in other languages send `null` or `""` for what they do not have. */
const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);

const MOMENT = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);
const NO_MOMENT = "Give a day or a moment in ISO 8601, such as 2026-03-10 or 2026-03-10T09:15:00+01:00.";

/** Databases write a space for the `T` and short offsets, and a query makes a space of the `+`. */
const tidyMoment = (text: string) =>
  text
    .trim()
    .replace(/^(.{10}) /, "$1T")
    .replace(
      /(T.*)([ +-]\d\d):?(\d\d)?$/,
      (_, time, hours, minutes = "00") => `${time}${hours.replace(" ", "+")}:${minutes}`,
    )
    .replace(/(T\d\d:\d\d)(?=[Z+-])/, "$1:00");

export const fetchedAtShape = optionalText
  .transform((text) => text && tidyMoment(text))
  .refine((text) => !text || MOMENT.safeParse(text).success, NO_MOMENT)
  .optional()
  .describe('When the page was fetched, in ISO 8601. Dates such as "yesterday" count from it.');

export function checkFetchedAt(text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const { data, error } = fetchedAtShape.safeParse(text);
  if (error)
    throw new GleanerError(
      "invalid_request",
      `The time of fetching, ${JSON.stringify(text)}, cannot be read. ${NO_MOMENT}`,
    );
  return data;
}

export const inputShape = z.object({
  id: z.union([z.number().transform(String), optionalText]).optional(),
  body: z.string().describe("Decoded text, or the bytes if `encoding` is base64."),
  encoding: z.literal("base64").optional(),
  contentType: optionalText,
  url: optionalText,
  fetchedAt: fetchedAtShape,
  source: optionalText,
});

export const batchShape = z.object({ documents: z.array(inputShape) });

export function toDocument({ body, encoding, ...rest }: z.infer<typeof inputShape>): InputDocument {
  return { ...rest, body: encoding ? Buffer.from(body, encoding) : body };
}
