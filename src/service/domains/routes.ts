import { z } from "@hono/zod-openapi";
import { statusShape } from "../../api/domain.ts";
import { REQUEST_LIMITS } from "../../api/limits.ts";
import { checkSettings, serviceSettings } from "../../api/settings.ts";
import { ROLES } from "../../api/tokens.ts";
import { parseSchema } from "../../schema/parse.ts";
import { GleanerError } from "../../util/errors.ts";
import { servingModel } from "../extract/serving.ts";
import { domainOf, existingDomain, json, jsonRequest, route, router } from "../http/route.ts";
import type { Domain } from "../object/client.ts";
import { kvKeys } from "../storage/keys.ts";
import { mayOpen, requireAllDomains } from "../tokens/auth.ts";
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

const define = route("admin", `PUT ${path}`, "Create or change a domain", {
  description: "What is left out stays as it was. A domain with a pushed model needs no schema.",
  body: jsonRequest(z.strictObject({ schema: z.any().optional(), settings: z.record(z.string(), z.any()).optional() })),
  responses: { 200: json("Changed.", statusShape), 201: json("Created.", statusShape) },
});

const remove = route("admin", `DELETE ${path}`, "Delete a domain and all that is stored for it", {
  responses: { 200: json("Deleted.", z.object({ warnings: z.array(z.string()) })) },
});

export const domains = router()
  .openapi(list, async (c) => {
    const { caller } = c.var;
    const names = (await listDomains(c.env)).filter((name) => mayOpen(caller, name));
    return c.json({ domains: names.map((name) => ({ name })), role: caller.role }, 200);
  })
  .openapi(status, async (c) => c.json(await describe(domainOf(c)), 200))
  .openapi(define, async (c) => {
    const domain = domainOf(c);
    const definition = c.req.valid("json");
    if (Buffer.byteLength(JSON.stringify(definition)) > REQUEST_LIMITS.definitionBytes) {
      const message = `The schema and settings are over the limit of ${REQUEST_LIMITS.definitionBytes} bytes.`;
      throw new GleanerError("request_too_large", message);
    }
    if (definition.schema !== undefined) parseSchema(definition.schema);
    checkSettings(definition.settings ?? {});
    // A subaddress would draw mail away from the domain that has the address.
    const had = (await domain.state.definition.settings()).mail.addresses;
    if (serviceSettings({ settings: definition.settings ?? {} }).mail.addresses.some((one) => !had.includes(one)))
      requireAllDomains(c.var.caller, "Adding a mail address");
    const isNew = await domain.state.defineDomain(definition);
    const described = await describe(domain);
    return isNew ? c.json(described, 201) : c.json(described, 200);
  })
  .openapi(remove, async (c) => {
    const domain = await existingDomain(c);
    // The bucket goes first, so that a call which is cut short can be made again; and last, for what came meanwhile.
    await domain.bucket.purge(domain.keys.prefixes);
    await reportTraffic(domain);
    await domain.state.removeDomain();
    await domain.bucket.purge(domain.keys.prefixes);
    const key = kvKeys.pushed(domain.name);
    const warning = `The pushed model serves until you run: npx wrangler kv key delete ${key} --binding MODELS`;
    return c.json({ warnings: (await c.env.MODELS.get(key, "arrayBuffer")) ? [warning] : [] }, 200);
  });

async function describe(domain: Domain) {
  const found = await domain.state.domainStatus();
  const schema = found.schema ?? (found.serving && (await servingModel(domain)).model.schema.json);
  return { ...found, schema };
}
