// The calls that show a source's templates and correct their rules.

import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { correctionLogShape } from "../../../api/domain.ts";
import { editShape, effectShape, placeShape, templateViewShape } from "../../../api/review.ts";
import { checkLabel } from "../../corpus/upload.ts";
import { existingDomain, json, jsonRequest, route, router } from "../../http/route.ts";
import { uncache } from "../../storage/cache.ts";
import { digest, kvKeys } from "../../storage/keys.ts";
import { CONNECTIONS } from "../../storage/retry.ts";
import { writeRules } from "../../storage/rules-file.ts";
import { correct, propertyNamed, withStandby } from "../correct.ts";
import { loadNamed, loadSome, loadSource, type ReviewCall, reviewCall } from "../load.ts";
import { placesFor } from "../suggest.ts";
import { describeTemplates } from "../templates.ts";

const DOCUMENTS_READ = 40;

const path = "/v1/domains/{domain}/sources/{source}";
const revision = z
  .string()
  .describe("From the last read. The call is refused with 409 if the source has changed since.");
const logged = { 200: json("The source's corrections, newest first.", correctionLogShape) };

const templates = route("review", `GET ${path}/templates`, "Show a source's templates, tables and rules", {
  responses: { 200: json("Largest first.", correctionLogShape.extend({ templates: z.array(templateViewShape) })) },
});

const candidates = route("review", `POST ${path}/candidates`, "Find a column's top 3 places in a template", {
  body: jsonRequest(editShape.pick({ property: true, documents: true })),
  responses: { 200: json("Best first.", z.object({ candidates: z.array(placeShape) })) },
});

const effect = route("review", `POST ${path}/corrections/effect`, "Try a correction without saving it", {
  body: jsonRequest(editShape),
  responses: { 200: json("Before and after.", effectShape) },
});

const save = route("review", `POST ${path}/corrections`, "Serve a correction, and label its samples", {
  body: jsonRequest(editShape.extend({ revision })),
  responses: logged,
});

const undo = route("review", `POST ${path}/corrections/undo`, "Undo the last correction and its labels", {
  body: jsonRequest(z.object({ revision })),
  responses: logged,
});

async function loadTemplate(call: ReviewCall, source: string, ids: string[]) {
  return { ...(await loadNamed(call, source, ids)), ruled: await loadSource(call, source) };
}

export const rules = router()
  .openapi(templates, async (c) => {
    const { source } = c.req.valid("param");
    const call = await reviewCall(c);
    // Read first, so that a change during this call makes the revision stale and not the rules.
    const log = await call.state.correctionLog(source);
    const samples = await loadSome(call, source, DOCUMENTS_READ);
    return c.json({ ...log, templates: await describeTemplates(await loadSource(call, source), samples) }, 200);
  })
  .openapi(candidates, async (c) => {
    const { property, documents } = c.req.valid("json");
    const { ruled, samples } = await loadTemplate(await reviewCall(c), c.req.valid("param").source, documents);
    const { model } = ruled;
    return c.json({ candidates: await placesFor(model, propertyNamed(model.schema, property), samples) }, 200);
  })
  .openapi(effect, async (c) => {
    const edit = c.req.valid("json");
    const { ruled, samples } = await loadTemplate(await reviewCall(c), c.req.valid("param").source, edit.documents);
    return c.json((await correct(ruled, samples, edit)).effect, 200);
  })
  .openapi(save, async (c) => {
    const { domain, source } = c.req.valid("param");
    const { revision, ...edit } = c.req.valid("json");
    const call = await reviewCall(c);
    const { bucket, state } = call;
    await state.checkRevision(source, revision);
    const { ruled, listed, samples } = await loadTemplate(call, source, edit.documents);
    const { corrections, labels } = await correct(ruled, samples, edit);
    for (const { id, label } of samples) checkLabel({ fields: { ...label?.fields, [edit.property]: labels.get(id) } });

    const keys = call.keys.source(source);
    const bytes = writeRules(await withStandby(ruled, samples, corrections), ruled.model.schema);
    await bucket.put(keys.corrections(digest(bytes)), bytes);
    // A sample from traffic would expire under its label, so it joins the corpus.
    const adopted = listed.filter(({ id, isSample }) => isSample && labels.has(id));
    await state.checkRevision(source, revision);
    await pMap(adopted, async ({ id, key }) => bucket.put(keys.document(id), await bucket.get(key)), CONNECTIONS);
    const correction = { hash: digest(bytes), property: edit.property, labels, adopted };
    const log = await state.saveCorrection(source, revision, correction);
    uncache(kvKeys.rules(domain, source), kvKeys.rulesIndex(domain));
    return c.json(log, 200);
  })
  .openapi(undo, async (c) => {
    const { domain, source } = c.req.valid("param");
    const log = await (await existingDomain(c)).state.undoCorrection(source, c.req.valid("json").revision);
    uncache(kvKeys.rules(domain, source), kvKeys.rulesIndex(domain));
    return c.json(log, 200);
  });
