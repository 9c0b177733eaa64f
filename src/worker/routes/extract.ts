import { z } from "@hono/zod-openapi";
import { batchShape } from "../../schema/input.ts";
import type { Result } from "../../schema/result.ts";
import { servingModel } from "../../store/serving.ts";
import { GleanerError } from "../../util/errors.ts";
import { domainParams, flag, json, route, router } from "../api.ts";
import { readInputs } from "../inputs.ts";
import { applyTemplate } from "../read.ts";
import { noteTraffic } from "../traffic.ts";

export const resultShape = z
  .object({
    id: z.string(),
    status: z.enum(["ok", "partial", "no_record", "error"]),
    method: z.enum(["rules", "aligned", "single"]).nullable(),
    source: z.string().nullable(),
    template: z.string().nullable(),
    signature: z.string().nullable(),
    model: z.string(),
    record: z.record(z.string(), z.any()).describe("Every column, typed as the schema says, or null."),
    evidence: z.record(z.string(), z.any()).describe("In the record's shape: text, confidence, origin and path."),
    warnings: z.array(z.string()),
    candidates: z.record(z.string(), z.any()).optional(),
    error: z.object({ code: z.string(), message: z.string() }).optional(),
  })
  .meta({ id: "Result" }) as z.ZodType<Result>;

const file = { type: "string", format: "binary" } as const;

/**
 * Plain JSON Schema, which hono documents and does not validate: `readInputs` does, since a body may come under any
 * content type. The cast gives the typed client the JSON form.
 */
const content = {
  "text/html": { schema: file },
  "message/rfc822": { schema: file },
  "text/plain": { schema: file },
  "multipart/form-data": { schema: { type: "object", properties: { files: { type: "array", items: file } } } },
  "application/json": { schema: { $ref: "#/components/schemas/Batch" } },
} as unknown as { "application/json": { schema: typeof batchShape } };

const extractRoute = route("extract", {
  method: "post",
  path: "/v1/domains/{domain}/extract",
  summary: "Read one document or a batch",
  request: {
    params: domainParams,
    query: z.object({
      source: z.string().optional().describe("For the documents that name none."),
      url: z.string().optional().describe("Where the page came from. It is never fetched."),
      each: flag.describe("Read each document alone, without aligning it with the others."),
      explain: flag.describe("Add each column's best candidates."),
    }),
    body: { content },
  },
  responses: {
    200: json(
      "One result, or a batch's in its order.",
      z.union([resultShape, z.object({ results: z.array(resultShape) })]),
    ),
  },
});

export const extraction = router().openapi(extractRoute, async (c) => {
  const { domain } = c.req.valid("param");
  const { source, url, ...options } = c.req.valid("query");
  const serving = await servingModel(c.env, domain);
  const input = await readInputs(c.req.raw, c.var.lease);
  const documents = [input].flat().map((document) => ({
    ...document,
    source: document.source ?? (source || undefined),
    url: document.url ?? (url || undefined),
  }));
  const results = await applyTemplate(c.env, domain, serving, documents, options);
  noteTraffic(c.env, c.executionCtx, domain, serving, documents, results);
  if (Array.isArray(input)) return c.json({ results }, 200);
  const [result] = results as [Result];
  if (result.error) throw new GleanerError(result.error.code, result.error.message);
  return c.json(result, 200);
});

extraction.openAPIRegistry.register("Batch", z.object(batchShape.shape));
