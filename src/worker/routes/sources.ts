import { z } from "@hono/zod-openapi";
import { Bucket } from "../../store/bucket.ts";
import { r2Keys } from "../../store/keys.ts";
import { sourceShape } from "../../store/shapes.ts";
import {
  domainParams,
  existingDomain,
  flag,
  json,
  jsonRequest,
  nextCursor,
  pageQuery,
  route,
  router,
  sourceParams,
} from "../api.ts";
import { reportTraffic } from "../traffic.ts";

const path = "/v1/domains/{domain}/sources/{source}";
const request = { params: sourceParams };

const list = route("review", {
  method: "get",
  path: "/v1/domains/{domain}/sources",
  summary: "List sources, or only those whose new rules wait for review",
  request: { params: domainParams, query: pageQuery().extend({ review: flag }) },
  responses: { 200: json("By name.", z.object({ sources: z.array(sourceShape), cursor: nextCursor })) },
});

const show = route("review", {
  method: "get",
  path,
  summary: "Show a source",
  request,
  responses: { 200: json("The source.", sourceShape) },
});

const review = route("review", {
  method: "post",
  path: `${path}/review`,
  summary: "Accept or dismiss the rules that wait for review",
  request: { ...request, body: jsonRequest(z.strictObject({ accept: z.boolean() })) },
  responses: { 200: json("The source.", sourceShape) },
});

const remove = route("admin", {
  method: "delete",
  path,
  summary: "Delete a source with its documents, labels, samples and rules",
  request,
  responses: { 204: { description: "Deleted." } },
});

export const sources = router()
  .openapi(list, async (c) => {
    const { items, cursor } = await (await existingDomain(c)).sources.list(c.req.valid("query"));
    return c.json({ sources: items, cursor }, 200);
  })
  .openapi(show, async (c) =>
    c.json(await (await existingDomain(c)).sources.describe(c.req.valid("param").source), 200),
  )
  .openapi(review, async (c) => {
    const state = await existingDomain(c);
    return c.json(await state.sources.review(c.req.valid("param").source, c.req.valid("json").accept), 200);
  })
  .openapi(remove, async (c) => {
    const { domain, source } = c.req.valid("param");
    const state = await existingDomain(c);
    // Counts that this isolate reported later would bring the name back.
    await reportTraffic(c.env, domain);
    await state.sources.remove(source);
    await new Bucket(c.env).purge(r2Keys(domain).source(source).prefixes);
    return c.body(null, 204);
  });
