// A wallet pass is a zip file. Its pass.json lists the fields that it shows, each with a label.
import { unzipSync } from "fflate";
import { z } from "zod";
import { decodeText } from "../decode.ts";

const MAX_BYTES = 2 ** 20;
const STYLES = ["boardingPass", "eventTicket", "coupon", "storeCard", "generic"];
const AREAS = ["headerFields", "primaryFields", "secondaryFields", "auxiliaryFields", "backFields"];
const fieldsShape = z
  .array(z.object({ key: z.string(), label: z.string().optional(), value: z.coerce.string() }))
  .default([]);

/** A pass as plain text, with a line for each field. */
export function readPass(bytes: Uint8Array): string {
  const files = unzipSync(bytes, {
    filter: ({ name, originalSize }) => name === "pass.json" && originalSize <= MAX_BYTES,
  });
  const pass = JSON.parse(decodeText({ body: files["pass.json"]! }));
  const fields = STYLES.flatMap((style) => AREAS.flatMap((area) => fieldsShape.parse(pass[style]?.[area])));
  const lines = fields.map(({ key, label, value }) => `${label || key}: ${value}`);
  return [pass.organizationName, pass.description, pass.relevantDate && `Date: ${pass.relevantDate}`, ...lines]
    .filter(Boolean)
    .join("\n");
}
