import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { storedRulesShape, versionShape } from "../../api/domain.ts";
import { GleanerError } from "../../util/errors.ts";
import { download, existingDomain, json, jsonPage, jsonRequest, pageQuery, route, router } from "../http/route.ts";
import type { SourceRecord } from "../sources/state.ts";
import { CONNECTIONS } from "../storage/retry.ts";
import { readRuleFiles } from "../storage/rules-file.ts";

const path = "/v1/domains/{domain}";

const list = route("review", `GET ${path}/versions`, "List every version that has served, with its scores", {
  query: pageQuery(100, 20),
  responses: { 200: jsonPage("Newest first; the first serves.", "versions", versionShape) },
});

const targetShape = z.strictObject({
  version: z.int().min(1).optional().describe("By default, the one before the last change."),
  source: z.string().optional().describe("Roll back this source's rules alone."),
});

const rollBack = route("admin", `POST ${path}/rollback`, "Return the domain, or one source, to an earlier version", {
  body: { ...jsonRequest(targetShape), required: false },
  responses: { 200: json("The version that now serves.", versionShape) },
});

const model = route("admin", `GET ${path}/model`, "Download the serving model's file", {
  responses: { 200: download("The file.", "application/msgpack") },
});

const rules = route("admin", `GET ${path}/rules`, "Download each source's learnt rules and corrections", {
  query: pageQuery(200),
  responses: { 200: jsonPage("By source.", "rules", storedRulesShape) },
});

export const versions = router()
  .openapi(list, async (c) => {
    const { state } = await existingDomain(c);
    await state.syncPush();
    const { items, cursor } = await state.versions.list(c.req.valid("query"));
    return c.json({ versions: items, cursor }, 200);
  })
  .openapi(rollBack, async (c) => c.json(await (await existingDomain(c)).state.rollBack(c.req.valid("json")), 200))
  .openapi(model, async (c) => {
    const { bucket, keys, state } = await existingDomain(c);
    await state.syncPush();
    const version = await state.versions.current();
    if (!version) throw new GleanerError("not_found", "No model is in service yet.");
    const file = await bucket.stream(keys.model(version.file.hash));
    return new Response(file, { headers: { "Content-Type": "application/msgpack" } });
  })
  .openapi(rules, async (c) => {
    const { bucket, keys, state } = await existingDomain(c);
    const { items, cursor } = await state.sources.list(c.req.valid("query"));
    const read = async (key: string) => Buffer.from(await bucket.get(key)).toString("base64");
    const filesOf = async (source: SourceRecord) => ({
      source: source.name,
      ...(await readRuleFiles(keys, source, read)),
    });
    const ruled = items.filter((source) => source.rules ?? source.corrections);
    return c.json({ rules: await pMap(ruled, filesOf, CONNECTIONS), cursor }, 200);
  });
