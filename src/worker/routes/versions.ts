import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { Bucket } from "../../store/bucket.ts";
import { r2Keys } from "../../store/keys.ts";
import { CONNECTIONS } from "../../store/retry.ts";
import { storedRulesShape, versionShape } from "../../store/shapes.ts";
import { GleanerError } from "../../util/errors.ts";
import { domainParams, existingDomain, json, jsonRequest, nextCursor, pageQuery, route, router } from "../api.ts";

const path = "/v1/domains/{domain}";

const list = route("review", {
  method: "get",
  path: `${path}/versions`,
  summary: "List every version that has served, with its scores",
  request: { params: domainParams, query: pageQuery(100, 20) },
  responses: {
    200: json("Newest first; the first serves.", z.object({ versions: z.array(versionShape), cursor: nextCursor })),
  },
});

const targetShape = z.strictObject({
  version: z.int().min(1).optional().describe("By default, the one before the last change."),
  source: z.string().optional().describe("Roll back this source's rules alone."),
});

const rollBack = route("admin", {
  method: "post",
  path: `${path}/rollback`,
  summary: "Return the domain, or one source, to an earlier version",
  request: { params: domainParams, body: { ...jsonRequest(targetShape), required: false } },
  responses: { 200: json("The version that now serves.", versionShape) },
});

const model = route("admin", {
  method: "get",
  path: `${path}/model`,
  summary: "Download the serving model's file",
  request: { params: domainParams },
  responses: {
    200: {
      description: "The file.",
      content: { "application/msgpack": { schema: { type: "string", format: "binary" } } },
    },
  },
});

const rules = route("admin", {
  method: "get",
  path: `${path}/rules`,
  summary: "Download each source's learnt rules and corrections",
  request: { params: domainParams, query: pageQuery(200) },
  responses: { 200: json("By source.", z.object({ rules: z.array(storedRulesShape), cursor: nextCursor })) },
});

export const versions = router()
  .openapi(list, async (c) => {
    const state = await existingDomain(c);
    await state.versions.syncPush();
    const { items, cursor } = await state.versions.list(c.req.valid("query"));
    return c.json({ versions: items, cursor }, 200);
  })
  .openapi(rollBack, async (c) => c.json(await (await existingDomain(c)).versions.rollBack(c.req.valid("json")), 200))
  .openapi(model, async (c) => {
    const state = await existingDomain(c);
    await state.versions.syncPush();
    const version = await state.versions.current();
    if (!version) throw new GleanerError("not_found", "No model is in service yet.");
    const file = await new Bucket(c.env).stream(r2Keys(c.req.valid("param").domain).model(version.file.hash));
    return new Response(file, { headers: { "Content-Type": "application/msgpack" } });
  })
  .openapi(rules, async (c) => {
    const { items, cursor } = await (await existingDomain(c)).sources.rows(c.req.valid("query"));
    const bucket = new Bucket(c.env);
    const keys = r2Keys(c.req.valid("param").domain);
    const read = async (key: string | null) => key && Buffer.from(await bucket.get(key)).toString("base64");
    const stored = await pMap(
      items.filter((source) => source.rules ?? source.corrections),
      async ({ name, rules, corrections }) => ({
        source: name,
        learnt: await read(rules && keys.source(name).rules(rules)),
        corrections: await read(corrections && keys.source(name).corrections(corrections)),
      }),
      CONNECTIONS,
    );
    return c.json({ rules: stored, cursor }, 200);
  });
