import { driftShape } from "../../api/domain.ts";
import { domainParams, existingDomain, flag, jsonPage, pageQuery, route, router } from "../http/route.ts";
import { reportTraffic } from "./tally.ts";

const drift = route("review", {
  method: "get",
  path: "/v1/domains/{domain}/drift",
  summary: "Show by source how often rules fit and columns are filled",
  request: { params: domainParams, query: pageQuery().extend({ drifted: flag }) },
  responses: { 200: jsonPage("By name.", "sources", driftShape) },
});

export const traffic = router().openapi(drift, async (c) => {
  const domain = await existingDomain(c);
  await reportTraffic(domain);
  const { items, cursor } = await domain.state.traffic.list(c.req.valid("query"));
  return c.json({ sources: items, cursor }, 200);
});
