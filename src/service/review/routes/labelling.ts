// The calls that show one document: to try it, or to label it.

import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { documentShape } from "../../../api/domain.ts";
import { resultShape } from "../../../api/result.ts";
import { locatedShape, markShape, previewShape, suggestionShape } from "../../../api/review.ts";
import { inputShape, toDocument } from "../../../schema/input.ts";
import { labelShape } from "../../../schema/labels.ts";
import { byKey } from "../../../util/by-key.ts";
import { own } from "../../../util/collections.ts";
import type { Address } from "../../corpus/corpus.ts";
import { extractAll } from "../../extract/read.ts";
import { servingModel } from "../../extract/serving.ts";
import type { App } from "../../http/context.ts";
import { checkCount } from "../../http/inputs.ts";
import { domainOf, json, jsonRequest, route, router } from "../../http/route.ts";
import { loadNamed, loadSome, loadSource, loadTarget, reviewCall } from "../load.ts";
import { locateLabel } from "../locate-label.ts";
import { highlightsOf, placesOf } from "../marks.ts";
import { previewOf } from "../preview.ts";
import { open } from "../read.ts";
import { suggest } from "../suggest.ts";

/** Enough for alignment to tell what varies, and for labels to teach a rule. */
const NEIGHBOURS = 7;

const path = "/v1/domains/{domain}/sources/{source}/documents/{id}";
const marks = z.array(markShape);
const cell = z.looseObject({ path: z.string().optional(), text: z.string().optional() });
const evidenceShape = byKey(z.union([z.array(z.union([byKey(cell), cell])), cell]));

const attempt = route("review", "POST /v1/domains/{domain}/try", "Extract, with no counting or sampling", {
  body: jsonRequest(z.object({ documents: z.array(inputShape) })),
  responses: {
    200: json(
      "In order, with nested objects under dotted names and maps as rows.",
      z.object({ results: z.array(resultShape) }),
    ),
  },
});

const highlight = route("review", "POST /v1/domains/{domain}/highlight", "Find a result's values in its document", {
  body: jsonRequest(z.object({ document: inputShape, evidence: evidenceShape })),
  responses: { 200: json("The document and the places.", z.object({ preview: previewShape, marks })) },
});

const show = route("review", `GET ${path}/preview`, "Show a document or a sample from traffic", {
  responses: {
    200: json(
      "`document` is null for a sample.",
      z.object({ preview: previewShape, document: documentShape.nullable() }),
    ),
  },
});

const suggestions = route("review", `GET ${path}/suggestions`, "Suggest labels for a document", {
  responses: {
    200: json("By property, best first.", z.object({ suggestions: z.record(z.string(), z.array(suggestionShape)) })),
  },
});

const locate = route("review", `POST ${path}/locate`, "Find a label's values in a document, without saving it", {
  body: jsonRequest(labelShape.extend({ places: marks.optional().describe("Those that were pointed at.") })),
  responses: { 200: json("Found and not found.", locatedShape) },
});

async function loadDocument(c: Context<App>, { source, id }: Address) {
  const call = await reviewCall(c);
  const { listed, samples } = await loadNamed(call, source, [id]);
  return { call, listed: listed[0]!, loaded: samples[0]! };
}

export const labelling = router()
  .openapi(attempt, async (c) => {
    const domain = domainOf(c);
    const { documents } = c.req.valid("json");
    checkCount(documents);
    const serving = await servingModel(domain);
    return c.json({ results: await extractAll(domain, serving, documents.map(toDocument), { pinpoint: true }) }, 200);
  })
  .openapi(highlight, async (c) => {
    const { document, evidence } = c.req.valid("json");
    const { schema, settings } = (await servingModel(domainOf(c))).model;
    const opened = await open(toDocument(document), settings);
    const marks = schema.properties.flatMap((property) => {
      const places = placesOf(opened.document, property, own(evidence, property.name) as never);
      return highlightsOf(opened.document, property, places);
    });
    return c.json({ preview: previewOf(opened), marks }, 200);
  })
  .openapi(show, async (c) => {
    const address = c.req.valid("param");
    const { call, loaded } = await loadDocument(c, address);
    const stored = await call.state.corpus.find(address);
    const document = stored ? documentShape.parse(stored) : null;
    return c.json({ preview: previewOf(await open(loaded, (await loadTarget(call)).settings)), document }, 200);
  })
  .openapi(suggestions, async (c) => {
    const address = c.req.valid("param");
    const { call, listed, loaded } = await loadDocument(c, address);
    const others = await loadSome(call, address.source, 1 + NEIGHBOURS, listed);
    return c.json({ suggestions: await suggest(await loadSource(call, address.source), loaded, others) }, 200);
  })
  .openapi(locate, async (c) => {
    const { call, loaded } = await loadDocument(c, c.req.valid("param"));
    const { schema, settings } = await loadTarget(call);
    const { places, ...label } = c.req.valid("json");
    return c.json(locateLabel(await open(loaded, settings), schema, label, places), 200);
  });
