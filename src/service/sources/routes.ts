import { z } from "@hono/zod-openapi";
import { sourceShape } from "../../api/domain.ts";
import { existingDomain, flag, json, jsonPage, jsonRequest, pageQuery, route, router } from "../http/route.ts";
import { reportTraffic } from "../traffic/tally.ts";

const path = "/v1/domains/{domain}/sources/{source}";

const list = route("review", "GET /v1/domains/{domain}/sources", "List sources", {
  query: pageQuery().extend({ review: flag.describe("Whether new rules wait for review.") }),
  responses: { 200: jsonPage("By name.", "sources", sourceShape) },
});

const show = route("review", `GET ${path}`, "Show a source", {
  responses: { 200: json("The source.", sourceShape) },
});

const review = route("review", `POST ${path}/review`, "Accept or dismiss the rules that wait for review", {
  body: jsonRequest(z.strictObject({ accept: z.boolean() })),
  responses: { 200: json("The source.", sourceShape) },
});

const remove = route("admin", `DELETE ${path}`, "Delete a source with its documents, labels, samples and rules", {
  responses: { 204: { description: "Deleted." } },
});

export const sources = router()
  .openapi(list, async (c) => {
    const { items, cursor } = await (await existingDomain(c)).state.listSources(c.req.valid("query"));
    return c.json({ sources: items, cursor }, 200);
  })
  .openapi(show, async (c) =>
    c.json(await (await existingDomain(c)).state.describeSource(c.req.valid("param").source), 200),
  )
  .openapi(review, async (c) => {
    const { state } = await existingDomain(c);
    return c.json(await state.decideProposal(c.req.valid("param").source, c.req.valid("json").accept), 200);
  })
  .openapi(remove, async (c) => {
    const { source } = c.req.valid("param");
    const domain = await existingDomain(c);
    // Counts that this isolate reported later would bring the name back.
    await reportTraffic(domain);
    await domain.state.removeSource(source);
    await domain.bucket.purge(domain.keys.source(source).prefixes);
    return c.body(null, 204);
  });
