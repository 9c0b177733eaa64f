import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { REQUEST_LIMITS } from "../../api/limits.ts";
import { domainName } from "../../api/names.ts";
import { resultShape } from "../../api/result.ts";
import { batchShape, fetchedAtShape } from "../../schema/input.ts";
import { nestedResult } from "../../schema/nesting.ts";
import type { Result } from "../../schema/result.ts";
import { GleanerError } from "../../util/errors.ts";
import type { App } from "../http/context.ts";
import { readInputs } from "../http/inputs.ts";
import { domainOf, fileSchema, flag, json, route, router } from "../http/route.ts";
import { openDomain } from "../object/client.ts";
import { mayOpen } from "../tokens/auth.ts";
import { noteTraffic } from "../traffic/tally.ts";
import { extractAmong } from "./among.ts";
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

const query = z.object({
  source: z.string().optional().describe("For the documents that name none."),
  url: z.string().optional().describe("Where the page came from. It is never fetched."),
  fetchedAt: fetchedAtShape,
  each: flag.describe("Read each document alone, without aligning it with the others."),
  explain: flag.describe("Add each column's best candidates."),
});

const responses = {
  200: json(
    "One result, or a batch's in its order.",
    z.union([resultShape, z.object({ results: z.array(resultShape) })]),
  ),
};

const inOne = route("extract", "POST /v1/domains/{domain}/extract", "Read one document or a batch", {
  query,
  body: { content },
  responses,
});

const amongSeveral = route("extract", "POST /v1/extract", "Read each document with the domain that fits it", {
  query: query.extend({
    domains: z
      .string()
      .transform((names) => [...new Set(names.split(",").map((name) => name.trim()))])
      .pipe(z.array(domainName).max(REQUEST_LIMITS.domains))
      .describe("Their names, with commas between them."),
  }),
  body: { content },
  responses,
});

async function receive(c: Context<App>, { source, url, fetchedAt }: z.infer<typeof query>) {
  const input = await readInputs(c.req.raw, c.var.lease);
  const documents = [input].flat().map((document) => ({
    ...document,
    source: document.source ?? (source || undefined),
    url: document.url ?? (url || undefined),
    fetchedAt: document.fetchedAt ?? fetchedAt,
  }));
  function answer(results: Result[]) {
    if (Array.isArray(input)) return { results };
    const [result] = results as [Result];
    if (result.error) throw new GleanerError(result.error.code, result.error.message);
    return result;
  }
  return { documents, answer };
}

export const extraction = router()
  .openapi(inOne, async (c) => {
    const domain = domainOf(c);
    const given = c.req.valid("query");
    const serving = await servingModel(domain);
    const { documents, answer } = await receive(c, given);
    const flat = await extractAll(domain, serving, documents, { each: given.each, explain: given.explain });
    noteTraffic(c.executionCtx, domain, serving, documents, flat);
    return c.json(answer(flat.map((result) => nestedResult(serving.model.schema, result))), 200);
  })
  .openapi(amongSeveral, async (c) => {
    const given = c.req.valid("query");
    const closed = given.domains.find((name) => !mayOpen(c.var.caller, name));
    if (closed) throw new GleanerError("forbidden", `The token is not for the domain "${closed}".`);
    const { documents, answer } = await receive(c, given);
    const domains = given.domains.map((name) => openDomain(c.env, name));
    const { results, note } = await extractAmong(domains, documents, { each: given.each, explain: given.explain });
    note(c.executionCtx);
    return c.json(answer(results), 200);
  });

extraction.openAPIRegistry.register("Batch", z.object(batchShape.shape));
