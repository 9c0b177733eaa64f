import { driftShape } from "../../api/domain.ts";
import { existingDomain, flag, jsonPage, pageQuery, route, router } from "../http/route.ts";
import { reportTraffic } from "./tally.ts";

const drift = route("review", "GET /v1/domains/{domain}/drift", "Show how well the rules do, by source", {
  query: pageQuery().extend({ drifted: flag }),
  responses: { 200: jsonPage("By name.", "sources", driftShape) },
});

const dismiss = route("review", "DELETE /v1/domains/{domain}/drift/{source}", "Take a source's drift for normal", {
  responses: { 204: { description: "Its recent traffic is the usual from now on." } },
});

export const traffic = router()
  .openapi(dismiss, async (c) => {
    await (await existingDomain(c)).state.traffic.dismiss(c.req.valid("param").source);
    return c.body(null, 204);
  })
  .openapi(drift, async (c) => {
    const domain = await existingDomain(c);
    await reportTraffic(domain);
    const { items, cursor } = await domain.state.listDrift(c.req.valid("query"));
    return c.json({ sources: items, cursor }, 200);
  });
