import pMap from "p-map";
import {
  type Erasure,
  type ErasureRequest,
  erasureRequestShape,
  erasureShape,
  joinErasures,
} from "../../api/erasure.ts";
import { GleanerError } from "../../util/errors.ts";
import { listDomains } from "../domains/registry.ts";
import type { Env } from "../env.ts";
import { existingDomain, json, jsonRequest, route, router } from "../http/route.ts";
import { openDomain } from "../object/client.ts";
import { CONNECTIONS } from "../storage/retry.ts";
import { holding } from "./match.ts";

/** The call waits about 20 s for the search to end. */
const WAIT = { polls: 100, ms: 200 };

const body = jsonRequest(erasureRequestShape);
const responses = {
  200: json("The search has ended.", erasureShape),
  202: json("The search goes on by itself.", erasureShape),
};
const shown = { 200: json("The erasure so far.", erasureShape) };

const everywhere = route("admin", "POST /v1/erase", "Erase from every domain whatever holds a value", {
  body,
  responses,
});

const inDomain = route("admin", "POST /v1/domains/{domain}/erase", "Erase from one domain whatever holds a value", {
  body,
  responses,
});

const show = route("admin", "GET /v1/erasures/{id}", "Show an erasure", { responses: shown });

const showInDomain = route("admin", "GET /v1/domains/{domain}/erasures/{id}", "Show one domain's part of an erasure", {
  responses: shown,
});

async function partsOf(env: Env, domains: string[], id: string): Promise<Erasure[]> {
  const parts = await pMap(domains, (domain) => openDomain(env, domain).state.erasures.find(id), CONNECTIONS);
  return parts.filter((part) => part !== undefined);
}

async function erase(env: Env, domains: string[], request: ErasureRequest): Promise<Erasure> {
  // Refuses a value that is too short.
  holding(request.value);
  const id = crypto.randomUUID();
  await pMap(domains, (domain) => openDomain(env, domain).state.beginErasure(id, request), CONNECTIONS);
  let polls = 0;
  for (const domain of domains) {
    const { erasures } = openDomain(env, domain).state;
    while (polls < WAIT.polls && (await erasures.find(id))?.state === "searching") {
      polls++;
      await scheduler.wait(WAIT.ms);
    }
  }
  return joinErasures(id, await partsOf(env, domains, id));
}

async function find(env: Env, domains: string[], id: string): Promise<Erasure> {
  const parts = await partsOf(env, domains, id);
  if (parts.length === 0) throw new GleanerError("not_found", `There is no erasure "${id}".`);
  return joinErasures(id, parts);
}

const statusOf = ({ state }: Erasure) => (state === "searching" ? 202 : 200);

export const erasure = router()
  .openapi(everywhere, async (c) => {
    const begun = await erase(c.env, await listDomains(c.env), c.req.valid("json"));
    return c.json(begun, statusOf(begun));
  })
  .openapi(inDomain, async (c) => {
    await existingDomain(c);
    const begun = await erase(c.env, [c.req.valid("param").domain], c.req.valid("json"));
    return c.json(begun, statusOf(begun));
  })
  .openapi(show, async (c) => c.json(await find(c.env, await listDomains(c.env), c.req.valid("param").id), 200))
  .openapi(showInDomain, async (c) => {
    const { domain, id } = c.req.valid("param");
    return c.json(await find(c.env, [domain], id), 200);
  });
