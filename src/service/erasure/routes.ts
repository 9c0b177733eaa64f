import type { Context } from "hono";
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
import type { App } from "../http/context.ts";
import { domainOf, existingDomain, json, jsonRequest, route, router } from "../http/route.ts";
import { type Domain, openDomain } from "../object/client.ts";
import { CONNECTIONS } from "../storage/retry.ts";
import { holding } from "./match.ts";

/** The call waits about 20 s for the search to end. */
const WAIT = { polls: 100, ms: 200 };

const responses = {
  200: json("The search has ended.", erasureShape),
  202: json("The search goes on by itself.", erasureShape),
};
const begun = { body: jsonRequest(erasureRequestShape), responses };
const shown = { responses: { 200: json("The erasure so far.", erasureShape) } };

const everywhere = route("admin", "POST /v1/erase", "Erase a value from every domain", begun);

const inDomain = route("admin", "POST /v1/domains/{domain}/erase", "Erase a value from one domain", begun);

const show = route("admin", "GET /v1/erasures/{id}", "Show an erasure", shown);

const showInDomain = route("admin", "GET /v1/domains/{domain}/erasures/{id}", "Show a domain's part of it", shown);

const allDomains = async (env: Env) => (await listDomains(env)).map((name) => openDomain(env, name));

async function partsOf(domains: Domain[], id: string): Promise<Erasure[]> {
  const parts = await pMap(domains, ({ state }) => state.erasures.find(id), CONNECTIONS);
  return parts.filter((part) => part !== undefined);
}

async function erase(c: Context<App>, domains: Domain[], request: ErasureRequest) {
  // Refuses a value that is too short.
  holding(request.value);
  const id = crypto.randomUUID();
  await pMap(domains, ({ state }) => state.beginErasure(id, request), CONNECTIONS);
  let polls = 0;
  for (const { state } of domains) {
    for (; polls < WAIT.polls && (await state.erasures.find(id))?.state === "searching"; polls++)
      await scheduler.wait(WAIT.ms);
  }
  const erasure = joinErasures(id, await partsOf(domains, id));
  return c.json(erasure, erasure.state === "searching" ? 202 : 200);
}

async function find(domains: Domain[], id: string): Promise<Erasure> {
  const parts = await partsOf(domains, id);
  if (parts.length === 0) throw new GleanerError("not_found", `There is no erasure "${id}".`);
  return joinErasures(id, parts);
}

export const erasure = router()
  .openapi(everywhere, async (c) => erase(c, await allDomains(c.env), c.req.valid("json")))
  .openapi(inDomain, async (c) => erase(c, [await existingDomain(c)], c.req.valid("json")))
  .openapi(show, async (c) => c.json(await find(await allDomains(c.env), c.req.valid("param").id), 200))
  .openapi(showInDomain, async (c) => c.json(await find([domainOf(c)], c.req.valid("param").id), 200));
