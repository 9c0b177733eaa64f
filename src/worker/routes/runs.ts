import { z } from "@hono/zod-openapi";
import { domainState } from "../../store/client.ts";
import { runShape } from "../../store/shapes.ts";
import { domainParams, existingDomain, json, jsonRequest, nextCursor, pageQuery, route, router } from "../api.ts";

const path = "/v1/domains/{domain}/runs";

const optionsShape = z.strictObject({
  force: z.boolean().optional().describe("Fit and publish a model whatever the gate or a rollback says."),
  full: z.boolean().optional().describe("Read every source again."),
});

const start = route("admin", {
  method: "post",
  path,
  summary: "Start retraining",
  request: { params: domainParams, body: { ...jsonRequest(optionsShape), required: false } },
  responses: {
    202: json(
      "The new run or, if `started` is false, the one that was running.",
      z.object({ id: z.string(), started: z.boolean() }),
    ),
  },
});

const list = route("review", {
  method: "get",
  path,
  summary: "List runs",
  request: { params: domainParams, query: pageQuery(100, 20) },
  responses: { 200: json("Newest first.", z.object({ runs: z.array(runShape), cursor: nextCursor })) },
});

const show = route("review", {
  method: "get",
  path: `${path}/{id}`,
  summary: "Show a run",
  request: { params: domainParams.extend({ id: z.string() }) },
  responses: { 200: json("The run.", runShape) },
});

export const runs = router()
  .openapi(start, async (c) => {
    const state = domainState(c.env, c.req.valid("param").domain);
    return c.json(await state.runs.start("request", c.req.valid("json")), 202);
  })
  .openapi(list, async (c) => {
    const { items, cursor } = await (await existingDomain(c)).runs.list(c.req.valid("query"));
    return c.json({ runs: items, cursor }, 200);
  })
  .openapi(show, async (c) => c.json(await (await existingDomain(c)).runs.get(c.req.valid("param").id), 200));
