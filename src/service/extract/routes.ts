import { z } from "@hono/zod-openapi";
import { resultShape } from "../../api/result.ts";
import { batchShape, fetchedAtShape } from "../../schema/input.ts";
import { nestedResult } from "../../schema/nesting.ts";
import type { Result } from "../../schema/result.ts";
import { GleanerError } from "../../util/errors.ts";
import { readInputs } from "../http/inputs.ts";
import { domainOf, fileSchema, flag, json, route, router } from "../http/route.ts";
import { noteTraffic } from "../traffic/tally.ts";
import { extractAll } from "./read.ts";
import { servingModel } from "./serving.ts";

/**
 * Plain JSON Schema, which hono documents and does not validate: `readInputs` does, since a body may come under any
 * content type. The cast gives the typed client the JSON form.
 */
const content = {
  "text/html": { schema: fileSchema },
  "message/rfc822": { schema: fileSchema },
  "text/plain": { schema: fileSchema },
  "multipart/form-data": { schema: { type: "object", properties: { files: { type: "array", items: fileSchema } } } },
  "application/json": { schema: { $ref: "#/components/schemas/Batch" } },
} as unknown as { "application/json": { schema: typeof batchShape } };

const extractRoute = route("extract", "POST /v1/domains/{domain}/extract", "Read one document or a batch", {
  query: z.object({
    source: z.string().optional().describe("For the documents that name none."),
    url: z.string().optional().describe("Where the page came from. It is never fetched."),
    fetchedAt: fetchedAtShape,
    each: flag.describe("Read each document alone, without aligning it with the others."),
    explain: flag.describe("Add each column's best candidates."),
  }),
  body: { content },
  responses: {
    200: json(
      "One result, or a batch's in its order.",
      z.union([resultShape, z.object({ results: z.array(resultShape) })]),
    ),
  },
});

export const extraction = router().openapi(extractRoute, async (c) => {
  const domain = domainOf(c);
  const { source, url, fetchedAt, ...options } = c.req.valid("query");
  const serving = await servingModel(domain);
  const input = await readInputs(c.req.raw, c.var.lease);
  const documents = [input].flat().map((document) => ({
    ...document,
    source: document.source ?? (source || undefined),
    url: document.url ?? (url || undefined),
    fetchedAt: document.fetchedAt ?? fetchedAt,
  }));
  const flat = await extractAll(domain, serving, documents, options);
  noteTraffic(c.executionCtx, domain, serving, documents, flat);
  const results = flat.map((result) => nestedResult(serving.model.schema, result));
  if (Array.isArray(input)) return c.json({ results }, 200);
  const [result] = results as [Result];
  if (result.error) throw new GleanerError(result.error.code, result.error.message);
  return c.json(result, 200);
});

extraction.openAPIRegistry.register("Batch", z.object(batchShape.shape));
