import { z } from "@hono/zod-openapi";
import { parseSchema } from "../../index.ts";
import { Bucket } from "../../store/bucket.ts";
import { domainState } from "../../store/client.ts";
import type { Env } from "../../store/env.ts";
import { kvKeys, r2Keys } from "../../store/keys.ts";
import { listDomains } from "../../store/registry.ts";
import { servingModel } from "../../store/serving.ts";
import { checkSettings, serviceSettings } from "../../store/settings.ts";
import { driftShape, runShape, versionShape } from "../../store/shapes.ts";
import { ROLES } from "../../store/token-shapes.ts";
import { GleanerError } from "../../util/errors.ts";
import { domainParams, existingDomain, flag, json, jsonRequest, nextCursor, pageQuery, route, router } from "../api.ts";
import { mayOpen, requireAllDomains } from "../auth.ts";
import { REQUEST_LIMITS } from "../limits.ts";
import { reportTraffic } from "../traffic.ts";

const path = "/v1/domains/{domain}";
const request = { params: domainParams };

const statusShape = z
  .object({
    name: z.string(),
    schema: z.any(),
    settings: z.record(z.string(), z.any()).describe("As they were given, without defaults."),
    serving: versionShape.nullable(),
    refusedPush: z.object({ code: z.string(), message: z.string(), seenAt: z.string() }).nullable(),
    lastRun: runShape.nullable(),
    counts: z.object({ sources: z.int(), documents: z.int(), labels: z.int(), toReview: z.int(), drifted: z.int() }),
  })
  .meta({ id: "Domain" });

const list = route("review", {
  method: "get",
  path: "/v1/domains",
  summary: "List the domains that the token may open, and its role in them",
  responses: {
    200: json("By name.", z.object({ domains: z.array(z.object({ name: z.string() })), role: z.enum(ROLES) })),
  },
});

const status = route("review", {
  method: "get",
  path,
  summary: "Show a domain's schema, settings and status",
  request,
  responses: { 200: json("The domain.", statusShape) },
});

const define = route("admin", {
  method: "put",
  path,
  summary: "Create or change a domain",
  description: "What is left out stays as it was. A domain with a pushed model needs no schema.",
  request: {
    ...request,
    body: jsonRequest(
      z.strictObject({ schema: z.any().optional(), settings: z.record(z.string(), z.any()).optional() }),
    ),
  },
  responses: { 200: json("Changed.", statusShape), 201: json("Created.", statusShape) },
});

const remove = route("admin", {
  method: "delete",
  path,
  summary: "Delete a domain with its documents, labels, samples, versions, rules and mail results",
  request,
  responses: { 200: json("Deleted.", z.object({ warnings: z.array(z.string()) })) },
});

const drift = route("review", {
  method: "get",
  path: `${path}/drift`,
  summary: "Show by source how often rules fit and columns are filled",
  request: { ...request, query: pageQuery().extend({ drifted: flag }) },
  responses: { 200: json("By name.", z.object({ sources: z.array(driftShape), cursor: nextCursor })) },
});

export const domains = router()
  .openapi(list, async (c) => {
    const { caller } = c.var;
    const names = (await listDomains(c.env)).filter((name) => mayOpen(caller, name));
    return c.json({ domains: names.map((name) => ({ name })), role: caller.role }, 200);
  })
  .openapi(status, async (c) => c.json(await describe(c.env, c.req.valid("param").domain), 200))
  .openapi(define, async (c) => {
    const { domain } = c.req.valid("param");
    const definition = c.req.valid("json");
    if (Buffer.byteLength(JSON.stringify(definition)) > REQUEST_LIMITS.definitionBytes) {
      const message = `The schema and settings are over the limit of ${REQUEST_LIMITS.definitionBytes} bytes.`;
      throw new GleanerError("request_too_large", message);
    }
    if (definition.schema !== undefined) parseSchema(definition.schema);
    checkSettings(definition.settings ?? {});
    const state = domainState(c.env, domain);
    // A subaddress would draw mail away from the domain that has the address.
    const had = (await state.domain.settings()).mail.addresses;
    if (serviceSettings({ settings: definition.settings ?? {} }).mail.addresses.some((one) => !had.includes(one)))
      requireAllDomains(c.var.caller, "Adding a mail address");
    const isNew = await state.domain.define(definition);
    const described = await describe(c.env, domain);
    return isNew ? c.json(described, 201) : c.json(described, 200);
  })
  .openapi(remove, async (c) => {
    const { domain } = c.req.valid("param");
    const state = await existingDomain(c);
    // The bucket goes first, so that a call which is cut short can be made again; and last, for what came meanwhile.
    const purge = () => new Bucket(c.env).purge(r2Keys(domain).prefixes);
    await purge();
    await reportTraffic(c.env, domain);
    await state.domain.remove();
    await purge();
    const key = kvKeys.pushed(domain);
    const warning = `The pushed model serves until you run: npx wrangler kv key delete ${key} --binding MODELS`;
    return c.json({ warnings: (await c.env.MODELS.get(key, "arrayBuffer")) ? [warning] : [] }, 200);
  })
  .openapi(drift, async (c) => {
    const state = await existingDomain(c);
    await reportTraffic(c.env, c.req.valid("param").domain);
    const { items, cursor } = await state.traffic.list(c.req.valid("query"));
    return c.json({ sources: items, cursor }, 200);
  });

async function describe(env: Env, domain: string) {
  const found = await domainState(env, domain).domain.status();
  const schema = found.schema ?? (found.serving && (await servingModel(env, domain)).model.schema.json);
  return { ...found, schema };
}
