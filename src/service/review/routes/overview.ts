// The calls that look over a domain's sources.

import { z } from "@hono/zod-openapi";
import { LRUCache } from "lru-cache";
import pMap from "p-map";
import { queueItemShape } from "../../../api/review.ts";
import { spread, topBy } from "../../../util/collections.ts";
import { json, nextCursor, pageQuery, route, router } from "../../http/route.ts";
import { digestOf } from "../../storage/keys.ts";
import { CONNECTIONS, passOver } from "../../storage/retry.ts";
import { loadModel, loadRules, loadSome, loadTarget, type ReviewCall, reviewCall } from "../load.ts";
import { queueItemsOf } from "../queue.ts";
import type { RuledSource } from "../read.ts";
import { type SeenTemplate, templateSizes, templatesAmong } from "../templates.ts";

/** A call reads at most 600 documents, one source at a time. */
const READ = { sources: 30, documents: 20 };
const MOST_RANKED = 10_000;

/** The queue is asked for after every correction, and then only one source has changed. */
const seenBefore = new LRUCache<string, SeenTemplate[]>({ max: 1000 });

const queue = route("review", "GET /v1/domains/{domain}/queue", "List the rules that most need a person's look", {
  description: `A page covers \`limit\` sources, the busiest first. The documents of the first ${READ.sources} are read for templates without rules.`,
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

async function templatesIn(call: ReviewCall, ruled: RuledSource, rules: unknown): Promise<SeenTemplate[]> {
  const documents = (await call.state.documentsToReview(ruled.source)).map(({ id, hash }) => [id, hash]);
  const key = digestOf([call.name, ruled.model.id, rules, documents]);
  const seen = seenBefore.get(key) ?? (await templatesAmong(ruled, await loadSome(call, ruled.source, READ.documents)));
  seenBefore.set(key, seen);
  return seen;
}

export const overview = router()
  .openapi(queue, async (c) => {
    const call = await reviewCall(c);
    const { items, ...page } = await call.state.rankSources(c.req.valid("query"));
    if (items.length === 0) return c.json({ queue: [], ...page }, 200);
    const model = await loadModel(call);
    const entries = await pMap(
      items.slice(READ.sources),
      async (row) => queueItemsOf(await loadRules(call, model, row), row.traffic),
      CONNECTIONS,
    );
    for (const row of items.slice(0, READ.sources)) {
      const ruled = await loadRules(call, model, row);
      const seen = await templatesIn(call, ruled, [row.name, row.rules, row.corrections]).catch(passOver);
      entries.push(queueItemsOf(ruled, row.traffic, seen));
    }
    return c.json({ queue: topBy(entries.flat(), ({ traffic, uncertainty }) => traffic * uncertainty), ...page }, 200);
  })
  .openapi(coverage, async (c) => {
    const call = await reviewCall(c);
    const { settings } = await loadTarget(call);
    const { items } = await call.state.rankSources({ limit: MOST_RANKED });
    const sources = [];
    for (const { name, documents } of spread(items, READ.sources)) {
      const samples = await loadSome(call, name, READ.documents);
      sources.push({ name, templates: (await templateSizes(samples, documents, settings).catch(passOver)) ?? [] });
    }
    return c.json({ minSamples: settings.minSamples, sources }, 200);
  });
