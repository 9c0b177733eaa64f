import { z } from "@hono/zod-openapi";
import { runShape } from "../../api/domain.ts";
import { domainOf, existingDomain, json, jsonPage, jsonRequest, pageQuery, route, router } from "../http/route.ts";
import { reportTraffic } from "../traffic/tally.ts";

const path = "/v1/domains/{domain}/runs";

const optionsShape = z.strictObject({
  force: z.boolean().optional().describe("Fit and publish a model whatever the gate or a rollback says."),
  full: z.boolean().optional().describe("Read every source again."),
});

const start = route("admin", `POST ${path}`, "Start retraining", {
  body: { ...jsonRequest(optionsShape), required: false },
  responses: {
    202: json(
      "The new run or, if `started` is false, the one that was running.",
      z.object({ id: z.string(), started: z.boolean() }),
    ),
  },
});

const list = route("review", `GET ${path}`, "List runs", {
  query: pageQuery(100, 20),
  responses: { 200: jsonPage("Newest first.", "runs", runShape) },
});

const show = route("review", `GET ${path}/{id}`, "Show a run", {
  responses: { 200: json("The run.", runShape) },
});

export const runs = router()
  .openapi(start, async (c) => {
    const domain = domainOf(c);
    await reportTraffic(domain);
    return c.json(await domain.state.startRun("request", c.req.valid("json")), 202);
  })
  .openapi(list, async (c) => {
    const { items, cursor } = await (await existingDomain(c)).state.runs.list(c.req.valid("query"));
    return c.json({ runs: items, cursor }, 200);
  })
  .openapi(show, async (c) => c.json(await (await existingDomain(c)).state.runs.get(c.req.valid("param").id), 200));
