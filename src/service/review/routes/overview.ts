// The calls that look over a domain's sources.

import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { queueItemShape } from "../../../api/review.ts";
import { spread, topBy } from "../../../util/collections.ts";
import { json, nextCursor, pageQuery, route, router } from "../../http/route.ts";
import { CONNECTIONS, passOver } from "../../storage/retry.ts";
import { loadModel, loadRules, loadSome, loadTarget, reviewCall } from "../load.ts";
import { queueItemsOf } from "../queue.ts";
import { templateSizes } from "../templates.ts";

/** Coverage reads at most 600 documents and 60 MB, one source at a time. */
const COVERAGE = { ranked: 10_000, sources: 30, documents: 20 };

const queue = route("review", "GET /v1/domains/{domain}/queue", "List the rules that most need a person's look", {
  description: "A page covers `limit` sources, the busiest first.",
  query: pageQuery(400, 200),
  responses: {
    200: json(
      "By traffic times uncertainty.",
      z.object({
        queue: z.array(queueItemShape),
        unsampled: z.int().describe("The sources that have traffic, and no document to review it on."),
        cursor: nextCursor,
      }),
    ),
  },
});

const coverage = route("review", "GET /v1/domains/{domain}/coverage", "Estimate the sizes of the templates", {
  responses: {
    200: json(
      "For a spread of the sources.",
      z.object({
        minSamples: z.int(),
        sources: z.array(z.object({ name: z.string(), templates: z.array(z.int()) })),
      }),
    ),
  },
});

export const overview = router()
  .openapi(queue, async (c) => {
    const call = await reviewCall(c);
    const { items, ...page } = await call.state.rankSources(c.req.valid("query"));
    if (items.length === 0) return c.json({ queue: [], ...page }, 200);
    const model = await loadModel(call);
    const entries = await pMap(
      items,
      async (row) => queueItemsOf(await loadRules(call, model, row), row.traffic),
      CONNECTIONS,
    );
    return c.json({ queue: topBy(entries.flat(), ({ traffic, uncertainty }) => traffic * uncertainty), ...page }, 200);
  })
  .openapi(coverage, async (c) => {
    const call = await reviewCall(c);
    const { settings } = await loadTarget(call);
    const { items } = await call.state.rankSources({ limit: COVERAGE.ranked });
    const sources = [];
    for (const { name, documents } of spread(items, COVERAGE.sources)) {
      const samples = await loadSome(call, name, COVERAGE.documents);
      sources.push({ name, templates: (await templateSizes(samples, documents, settings).catch(passOver)) ?? [] });
    }
    return c.json({ minSamples: settings.minSamples, sources }, 200);
  });
