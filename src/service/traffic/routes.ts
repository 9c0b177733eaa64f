import { driftShape } from "../../api/domain.ts";
import { existingDomain, flag, jsonPage, pageQuery, route, router } from "../http/route.ts";
import { reportTraffic } from "./tally.ts";

const drift = route("review", "GET /v1/domains/{domain}/drift", "Show how well the rules do, by source", {
  query: pageQuery().extend({ drifted: flag }),
  responses: { 200: jsonPage("By name.", "sources", driftShape) },
});

export const traffic = router().openapi(drift, async (c) => {
  const domain = await existingDomain(c);
  await reportTraffic(domain);
  const { items, cursor } = await domain.state.traffic.list(c.req.valid("query"));
  return c.json({ sources: items, cursor }, 200);
});
