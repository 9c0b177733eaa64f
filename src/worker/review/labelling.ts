// The calls that show one document: to try it, or to label it.
import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { cellsOf, locateLabel, marksOf } from "../../review/marks.ts";
import { previewOf } from "../../review/preview.ts";
import { open } from "../../review/samples.ts";
import { labelProblemShape, markShape, previewShape, suggestionShape } from "../../review/shapes.ts";
import { suggest } from "../../review/suggest.ts";
import { inputShape, toDocument } from "../../schema/input.ts";
import { labelShape } from "../../schema/labels.ts";
import { servingModel } from "../../store/serving.ts";
import { documentShape } from "../../store/shapes.ts";
import { byKey } from "../../util/by-key.ts";
import { own } from "../../util/collections.ts";
import { type App, domainParams, json, jsonRequest, route, router, sourceParams } from "../api.ts";
import { checkCount } from "../inputs.ts";
import { applyTemplate } from "../read.ts";
import { resultShape } from "../routes/extract.ts";
import { Desk } from "./desk.ts";

/** Enough for alignment to tell what varies, and for labels to teach a rule. */
const NEIGHBOURS = 7;

const path = "/v1/domains/{domain}/sources/{source}/documents/{id}";
const params = sourceParams.extend({ id: z.string().min(1) });
const marks = z.array(markShape);
const cell = z.looseObject({ path: z.string().optional(), text: z.string().optional() });
const evidenceShape = byKey(z.union([z.array(z.union([byKey(cell), cell])), cell]));

const attempt = route("review", {
  method: "post",
  path: "/v1/domains/{domain}/try",
  summary: "Extract without counting the documents as traffic or sampling them",
  request: { params: domainParams, body: jsonRequest(z.object({ documents: z.array(inputShape) })) },
  responses: { 200: json("In order.", z.object({ results: z.array(resultShape) })) },
});

const highlight = route("review", {
  method: "post",
  path: "/v1/domains/{domain}/highlight",
  summary: "Show where a result's values stand in its document",
  request: { params: domainParams, body: jsonRequest(z.object({ document: inputShape, evidence: evidenceShape })) },
  responses: { 200: json("The document and the places.", z.object({ preview: previewShape, marks })) },
});

const show = route("review", {
  method: "get",
  path: `${path}/preview`,
  summary: "Show a document or a sample from traffic",
  request: { params },
  responses: {
    200: json(
      "`document` is null for a sample.",
      z.object({ preview: previewShape, document: documentShape.nullable() }),
    ),
  },
});

const suggestions = route("review", {
  method: "get",
  path: `${path}/suggestions`,
  summary: "Suggest labels for a document",
  request: { params },
  responses: {
    200: json("By property, best first.", z.object({ suggestions: z.record(z.string(), z.array(suggestionShape)) })),
  },
});

const locate = route("review", {
  method: "post",
  path: `${path}/locate`,
  summary: "Find a label's values in a document, without saving it",
  request: { params, body: jsonRequest(labelShape) },
  responses: { 200: json("Found and not found.", z.object({ marks, problems: z.array(labelProblemShape) })) },
});

async function fetchSample(c: Context<App>, { source, id }: z.infer<typeof params>) {
  const desk = await Desk.of(c);
  const [listed] = await desk.state.review.documents(source, [id]);
  return { desk, listed: listed!, sample: await desk.load(source, listed!) };
}

export const labelling = router()
  .openapi(attempt, async (c) => {
    const { domain } = c.req.valid("param");
    const { documents } = c.req.valid("json");
    checkCount(documents);
    const serving = await servingModel(c.env, domain);
    return c.json(
      { results: await applyTemplate(c.env, domain, serving, documents.map(toDocument), { pinpoint: true }) },
      200,
    );
  })
  .openapi(highlight, async (c) => {
    const { document, evidence } = c.req.valid("json");
    const { schema, settings } = (await servingModel(c.env, c.req.valid("param").domain)).model;
    const opened = await open(toDocument(document), settings);
    const cells = schema.properties.flatMap((property) => cellsOf(property, own(evidence, property.name) as never));
    return c.json({ preview: previewOf(opened), marks: marksOf(opened.document, cells) }, 200);
  })
  .openapi(show, async (c) => {
    const address = c.req.valid("param");
    const { desk, sample } = await fetchSample(c, address);
    const stored = await desk.state.corpus.find(address);
    const document = stored ? documentShape.parse(stored) : null;
    return c.json({ preview: previewOf(await open(sample, (await desk.target()).settings)), document }, 200);
  })
  .openapi(suggestions, async (c) => {
    const address = c.req.valid("param");
    const { desk, listed, sample } = await fetchSample(c, address);
    const others = await desk.someSamples(address.source, 1 + NEIGHBOURS, listed);
    return c.json({ suggestions: await suggest(await desk.knowledge(address.source), sample, others) }, 200);
  })
  .openapi(locate, async (c) => {
    const { desk, sample } = await fetchSample(c, c.req.valid("param"));
    const { schema, settings } = await desk.target();
    return c.json(locateLabel(await open(sample, settings), schema, c.req.valid("json")), 200);
  });
