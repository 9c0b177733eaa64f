// The calls that look over a domain's sources.
import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { doubtsOf } from "../../review/doubts.ts";
import { doubtShape } from "../../review/shapes.ts";
import { templateSizes } from "../../review/templates.ts";
import { CONNECTIONS } from "../../store/retry.ts";
import { spread, topBy } from "../../util/collections.ts";
import { domainParams, json, nextCursor, pageQuery, route, router } from "../api.ts";
import { Desk, passOver } from "./desk.ts";

/** Coverage reads at most 600 documents and 60 MB, one source at a time. */
const COVERAGE = { ranked: 10_000, sources: 30, documents: 20 };

const queue = route("review", {
  method: "get",
  path: "/v1/domains/{domain}/queue",
  summary: "List the rules that most need a person's look",
  description: "A page covers `limit` sources, the busiest first.",
  request: { params: domainParams, query: pageQuery(400, 200) },
  responses: {
    200: json(
      "By traffic times uncertainty.",
      z.object({
        queue: z.array(doubtShape),
        unsampled: z.int().describe("The sources that have traffic, and no document to review it on."),
        cursor: nextCursor,
      }),
    ),
  },
});

const coverage = route("review", {
  method: "get",
  path: "/v1/domains/{domain}/coverage",
  summary: "Estimate the sizes of the templates, from which coverage at any Γ follows",
  request: { params: domainParams },
  responses: {
    200: json(
      "For a spread of the sources.",
      z.object({ minSamples: z.int(), sources: z.array(z.object({ name: z.string(), templates: z.array(z.int()) })) }),
    ),
  },
});

export const overview = router()
  .openapi(queue, async (c) => {
    const desk = await Desk.of(c);
    const { items, ...page } = await desk.state.review.ranking(c.req.valid("query"));
    if (items.length === 0) return c.json({ queue: [], ...page }, 200);
    const model = await desk.model();
    const doubts = await pMap(
      items,
      async (row) => doubtsOf(await desk.knowledgeOf(model, row), row.traffic),
      CONNECTIONS,
    );
    return c.json({ queue: topBy(doubts.flat(), ({ traffic, uncertainty }) => traffic * uncertainty), ...page }, 200);
  })
  .openapi(coverage, async (c) => {
    const desk = await Desk.of(c);
    const { settings } = await desk.target();
    const { items } = await desk.state.review.ranking({ limit: COVERAGE.ranked });
    const sources = [];
    for (const { name, documents } of spread(items, COVERAGE.sources)) {
      const samples = await desk.someSamples(name, COVERAGE.documents);
      sources.push({ name, templates: (await templateSizes(samples, documents, settings).catch(passOver)) ?? [] });
    }
    return c.json({ minSamples: settings.minSamples, sources }, 200);
  });
