// What an isolate notes about its traffic, after it has answered.

import { LRUCache } from "lru-cache";
import pMap from "p-map";
import { REQUEST_LIMITS } from "../../api/limits.ts";
import type { InputDocument } from "../../schema/input.ts";
import { LIMITS } from "../../schema/limits.ts";
import type { Result } from "../../schema/result.ts";
import { entry } from "../../util/collections.ts";
import { storedForm } from "../corpus/content.ts";
import type { Serving } from "../extract/serving.ts";
import { logError } from "../log.ts";
import type { Domain } from "../object/client.ts";
import { RECHECK_MS } from "../storage/cache.ts";
import { CONNECTIONS } from "../storage/retry.ts";
import { addCounts, count, noCounts, type TimedCounts } from "./counts.ts";
import { WINDOW } from "./drift.ts";

const REPORT_MS = 5000;
const MAX_SOURCES = 1000;
const MAX_WINDOWS = 25;
const WINDOW_MS = 250;

interface Tally {
  since: number;
  sources: Map<string, TimedCounts[]>;
}

const tallies = new Map<string, Tally>();

/** By domain and source: whether it has drifted, and until when it takes no more samples. */
const drifted = new LRUCache<string, true>({ max: MAX_SOURCES });
const fullUntil = new LRUCache<string, number>({ max: MAX_SOURCES });

interface Seen {
  source: string;
  document: InputDocument;
  result: Result;
}

/** Counts results and, with sampling on, keeps some of the documents. It never fails a request. */
export function noteTraffic(
  ctx: Pick<ExecutionContext, "waitUntil">,
  domain: Domain,
  serving: Serving,
  documents: InputDocument[],
  results: Result[],
): void {
  const seen = results.flatMap((result, index): Seen[] => {
    const { source, status } = result;
    if (!source || status === "error" || Buffer.byteLength(source) > REQUEST_LIMITS.nameBytes) return [];
    return [{ source, result, document: documents[index]! }];
  });
  if (seen.length === 0) return;
  const tally = entry(tallies, domain.name, () => ({ since: 0, sources: new Map() }));
  for (const { source, result } of seen) addToTally(tally, source, result);
  // One report for all the requests of a few seconds. If the request that was to send it is lost, a later one does.
  if (Date.now() - tally.since > 2 * REPORT_MS) {
    tally.since = Date.now();
    later(ctx, domain, reportSoon(domain));
  }
  if (serving.sampling.enabled) later(ctx, domain, keepSamples(domain, serving, seen.filter(fitsCorpus)));
}

/** A mail may be larger than a corpus allows. */
const fitsCorpus = ({ document }: Seen) => document.body.length <= LIMITS.documentBytes;

// These two stand apart, since a closure inside `noteTraffic` would keep the request's documents in memory meanwhile.
function later(ctx: Pick<ExecutionContext, "waitUntil">, domain: Domain, work: Promise<void>): void {
  ctx.waitUntil(work.catch((error) => logError("traffic_failed", error, { domain: domain.name })));
}

async function reportSoon(domain: Domain): Promise<void> {
  await scheduler.wait(REPORT_MS);
  await reportTraffic(domain);
}

function addToTally({ sources }: Tally, source: string, result: Result): void {
  if (!sources.has(source) && sources.size >= MAX_SOURCES) return;
  const windows = entry(sources, source, (): TimedCounts[] => []);
  const [last, at] = [windows.at(-1), Date.now()];
  if (!last || last.documents + last.noRecord >= WINDOW || at - last.at > WINDOW_MS)
    windows.push({ ...noCounts(), at });
  if (windows.length > MAX_WINDOWS) addCounts(windows[1]!, windows.shift()!);
  count(windows.at(-1)!, result);
}

export async function reportTraffic(domain: Domain): Promise<void> {
  const tally = tallies.get(domain.name);
  if (!tally) return;
  tallies.delete(domain.name);
  const found = await domain.state.recordTraffic(tally.sources);
  for (const source of tally.sources.keys()) drifted.delete(`${domain.name}/${source}`);
  for (const source of found) drifted.set(`${domain.name}/${source}`, true);
}

const copyOf = (body: InputDocument["body"]) => (typeof body === "string" ? body : new Uint8Array(body));

async function keepSamples(domain: Domain, { model, sampling }: Serving, seen: Seen[]): Promise<void> {
  const offers = seen
    .filter(({ source, result }) => {
      const key = `${domain.name}/${source}`;
      const isWanted = result.status !== "no_record" && (result.method !== "rules" || drifted.has(key));
      return isWanted && (fullUntil.get(key) ?? 0) < Date.now();
    })
    .slice(0, sampling.perSource)
    // The request's own bytes are freed when it has been answered.
    .map(({ source, document }) => ({ source, ...storedForm({ ...document, body: copyOf(document.body) }) }));
  if (offers.length === 0) return;
  const described = offers.map(({ source, content }) => ({ source, ...content }));
  const verdicts = await domain.state.admitSamples(described, model.settings.minSamples);
  await pMap(
    offers,
    async ({ source, data }, index) => {
      const verdict = verdicts[index]!;
      if (verdict === "full") fullUntil.set(`${domain.name}/${source}`, Date.now() + RECHECK_MS);
      else if (verdict !== "known") await domain.bucket.put(verdict.key, data);
    },
    CONNECTIONS,
  );
}
