import { z } from "@hono/zod-openapi";
import { changeOfDomainShape, statusShape } from "../../api/domain.ts";
import { ROLES } from "../../api/tokens.ts";
import { GleanerError } from "../../util/errors.ts";
import { domainOf, existingDomain, json, jsonRequest, route, router } from "../http/route.ts";
import type { Domain } from "../object/client.ts";
import { uncache } from "../storage/cache.ts";
import { kvKeys } from "../storage/keys.ts";
import { mayOpen } from "../tokens/auth.ts";
import { reportTraffic } from "../traffic/tally.ts";
import { listDomains } from "./registry.ts";

const path = "/v1/domains/{domain}";

const list = route("review", "GET /v1/domains", "List the domains that the token may open, and its role in them", {
  responses: {
    200: json("By name.", z.object({ domains: z.array(z.object({ name: z.string() })), role: z.enum(ROLES) })),
  },
});

const status = route("review", `GET ${path}`, "Show a domain's schema, settings and status", {
  responses: { 200: json("The domain.", statusShape) },
});

const health = route("review", `GET ${path}/health`, "Check a domain, for a monitor", {
  description: "While the domain has alerts, it answers 503 with the code `unhealthy` and their messages.",
  responses: { 200: json("Nothing needs a person.", z.object({ status: z.literal("ok") })) },
});

const define = route("admin", `PUT ${path}`, "Create or change a domain", {
  description: "What is left out stays as it was. A domain with a pushed model needs no schema.",
  body: jsonRequest(changeOfDomainShape),
  responses: { 200: json("Changed.", statusShape), 201: json("Created.", statusShape) },
});

const deletion = z.object({ warnings: z.array(z.string()) });

const remove = route("admin", `DELETE ${path}`, "Delete a domain and all that is stored for it", {
  responses: { 200: json("Deleted.", deletion), 202: json("Deleted. Its objects in R2 follow.", deletion) },
});

export const domains = router()
  .openapi(list, async (c) => {
    const { caller } = c.var;
    const names = (await listDomains(c.env)).filter((name) => mayOpen(caller, name));
    return c.json({ domains: names.map((name) => ({ name })), role: caller.role }, 200);
  })
  .openapi(status, async (c) => c.json(await currentStatus(domainOf(c)), 200))
  .openapi(health, async (c) => {
    const { alerts } = await currentStatus(domainOf(c));
    if (alerts.length > 0) throw new GleanerError("unhealthy", alerts.map(({ message }) => message).join(" "));
    return c.json({ status: "ok" as const }, 200);
  })
  .openapi(define, async (c) => {
    const { state } = domainOf(c);
    const isNew = await state.defineDomain(c.req.valid("json"), c.var.caller.domains === "all");
    uncache(kvKeys.serving(domainOf(c).name));
    const described = await state.domainStatus();
    return isNew ? c.json(described, 201) : c.json(described, 200);
  })
  .openapi(remove, async (c) => {
    const domain = await existingDomain(c);
    await reportTraffic(domain);
    const isDone = await domain.state.removeDomain();
    const key = kvKeys.pushed(domain.name);
    const warning = `The pushed model serves until you run: npx wrangler kv key delete ${key} --binding MODELS`;
    const warnings = (await c.env.MODELS.get(key, "arrayBuffer")) ? [warning] : [];
    return isDone ? c.json({ warnings }, 200) : c.json({ warnings }, 202);
  });

async function currentStatus(domain: Domain) {
  await reportTraffic(domain);
  return domain.state.domainStatus();
}
