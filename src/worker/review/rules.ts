// The calls that show a source's templates and correct their rules.
import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { correct, propertyNamed, withStandby } from "../../review/correct.ts";
import { editShape, effectShape, placeShape, templateViewShape } from "../../review/shapes.ts";
import { placesFor } from "../../review/suggest.ts";
import { describeTemplates } from "../../review/templates.ts";
import { digest, kvKeys } from "../../store/keys.ts";
import { CONNECTIONS } from "../../store/retry.ts";
import { forget } from "../../store/serving.ts";
import { correctionLogShape } from "../../store/shapes.ts";
import { writeRules } from "../../store/source-rules.ts";
import { existingDomain, json, jsonRequest, sourceParams as params, route, router } from "../api.ts";
import { checkLabel } from "../upload.ts";
import { Desk } from "./desk.ts";

const DOCUMENTS_READ = 40;

const path = "/v1/domains/{domain}/sources/{source}";
const revision = z
  .string()
  .describe("From the last read. The call is refused with 409 if the source has changed since.");
const logged = { 200: json("The source's corrections, newest first.", correctionLogShape) };

const templates = route("review", {
  method: "get",
  path: `${path}/templates`,
  summary: "Show a source's templates with their x-cluster tables and rules",
  request: { params },
  responses: { 200: json("Largest first.", correctionLogShape.extend({ templates: z.array(templateViewShape) })) },
});

const candidates = route("review", {
  method: "post",
  path: `${path}/candidates`,
  summary: "Find a column's top 3 places in a template",
  request: { params, body: jsonRequest(editShape.pick({ property: true, documents: true })) },
  responses: { 200: json("Best first.", z.object({ candidates: z.array(placeShape) })) },
});

const effect = route("review", {
  method: "post",
  path: `${path}/corrections/effect`,
  summary: "Show what a correction would do to the samples, without saving it",
  request: { params, body: jsonRequest(editShape) },
  responses: { 200: json("Before and after.", effectShape) },
});

const save = route("review", {
  method: "post",
  path: `${path}/corrections`,
  summary: "Put a correction into service, and label the samples with it",
  request: { params, body: jsonRequest(editShape.extend({ revision })) },
  responses: logged,
});

const undo = route("review", {
  method: "post",
  path: `${path}/corrections/undo`,
  summary: "Take back the source's last correction, with its labels",
  request: { params, body: jsonRequest(z.object({ revision })) },
  responses: logged,
});

async function fetchTemplate(desk: Desk, source: string, ids: string[]) {
  const listed = await desk.state.review.documents(source, ids);
  return { listed, samples: await desk.loadAll(source, listed), knowledge: await desk.knowledge(source) };
}

export const rules = router()
  .openapi(templates, async (c) => {
    const { source } = c.req.valid("param");
    const desk = await Desk.of(c);
    // Read first, so that a change during this call makes the revision stale and not the rules.
    const log = await desk.state.review.log(source);
    const samples = await desk.someSamples(source, DOCUMENTS_READ);
    return c.json({ ...log, templates: await describeTemplates(await desk.knowledge(source), samples) }, 200);
  })
  .openapi(candidates, async (c) => {
    const { property, documents } = c.req.valid("json");
    const { knowledge, samples } = await fetchTemplate(await Desk.of(c), c.req.valid("param").source, documents);
    const { model } = knowledge;
    return c.json({ candidates: await placesFor(model, propertyNamed(model.schema, property), samples) }, 200);
  })
  .openapi(effect, async (c) => {
    const edit = c.req.valid("json");
    const { knowledge, samples } = await fetchTemplate(await Desk.of(c), c.req.valid("param").source, edit.documents);
    return c.json((await correct(knowledge, samples, edit)).effect, 200);
  })
  .openapi(save, async (c) => {
    const { domain, source } = c.req.valid("param");
    const { revision, ...edit } = c.req.valid("json");
    const desk = await Desk.of(c);
    const { bucket, state } = desk;
    await state.review.check(source, revision);
    const { knowledge, listed, samples } = await fetchTemplate(desk, source, edit.documents);
    const { corrections, labels } = await correct(knowledge, samples, edit);
    for (const { id, label } of samples) checkLabel({ fields: { ...label?.fields, [edit.property]: labels.get(id) } });

    const keys = desk.keys.source(source);
    const bytes = writeRules(await withStandby(knowledge, samples, corrections), knowledge.model.schema);
    await bucket.put(keys.corrections(digest(bytes)), bytes);
    // A sample from traffic would expire under its label, so it joins the corpus.
    const adopted = listed.filter(({ id, isSample }) => isSample && labels.has(id));
    await state.review.check(source, revision);
    await pMap(adopted, async ({ id, key }) => bucket.put(keys.document(id), await bucket.get(key)), CONNECTIONS);
    const correction = { hash: digest(bytes), property: edit.property, labels, adopted };
    const log = await state.review.correct(source, revision, correction);
    forget(kvKeys.rules(domain, source));
    return c.json(log, 200);
  })
  .openapi(undo, async (c) => {
    const { domain, source } = c.req.valid("param");
    const log = await (await existingDomain(c)).review.undo(source, c.req.valid("json").revision);
    forget(kvKeys.rules(domain, source));
    return c.json(log, 200);
  });
