// The Worker as wrangler would deploy it, on local workerd. Nothing is retrained, so it has no Workflows.
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { wrangler } from "../src/cli/remote/wrangler.ts";
import { withScratch } from "./scratch.ts";
import { CONFIGURED, DIRECT, RUNTIME, withWorkerd } from "./workerd.ts";

const TOKEN = crypto.randomUUID();

let bundling = null;

/** The bundle's modules, the main one first. */
export function bundle() {
  bundling ??= withScratch(async (folder) => {
    const assets = join(folder, "assets");
    await mkdir(assets);
    await wrangler(["deploy", "--dry-run", "--outdir", folder, "--assets", assets]);
    const data = (await readdir(folder)).filter((name) => name.endsWith(".msgpack"));
    return Promise.all([
      readFile(join(folder, "worker.js"), "utf8").then((contents) => ({
        type: "ESModule",
        path: "worker.js",
        contents,
      })),
      ...data.map(async (path) => ({ type: "Data", path, contents: await readFile(join(folder, path)) })),
    ]);
  });
  return bundling;
}

/** A request to extract, as `fetch` and autocannon both take it. */
export const extraction = (source, body, contentType) => ({
  method: "POST",
  path: `/v1/domains/bench/extract?source=${encodeURIComponent(source)}`,
  headers: { Authorization: `Bearer ${TOKEN}`, "Content-Type": contentType },
  body,
});

export async function send(origin, request) {
  const response = await fetch(origin + request.path, request);
  if (!response.ok) throw new Error(`The service answered ${response.status}: ${await response.text()}`);
  return response.json();
}

/** Serves a workload's model from the isolate `service`, and from `others`, by name, which get no request here. */
export async function withService({ model, source, documents: [first] }, others, use) {
  const { kvNamespaces, r2Buckets, ratelimits, durableObjects } = CONFIGURED;
  const workers = Object.entries({ service: await bundle(), ...others }).map(([name, modules]) => ({
    ...RUNTIME,
    ...DIRECT,
    name,
    modules,
    kvNamespaces,
    r2Buckets,
    // Counted as usual, but load must not be refused.
    ratelimits: { RATE_LIMIT: { ...ratelimits.RATE_LIMIT, simple: { limit: 1e9, period: 10 } } },
    durableObjects: { DOMAINS: { ...durableObjects.DOMAINS, scriptName: name === "service" ? undefined : "service" } },
    bindings: { EXTRACT_TOKEN: TOKEN, RUNS: "", TASKS: "" },
  }));
  return withWorkerd(workers, async (workerd) => {
    const models = await workerd.miniflare.getKVNamespace("MODELS", "service");
    await models.put("model:bench", model);
    await send(await workerd.urlOf("service"), extraction(source, first.body, first.contentType));
    // The first request has the push archived, which later isolates find done.
    for (let tries = 0; tries < 100 && !(await models.get("serving:bench", "arrayBuffer")); tries++) await sleep(100);
    return use(workerd);
  });
}
