// Runs the Worker on workerd, with the bindings of wrangler.toml.
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { afterAll, beforeAll, expect } from "vitest";
import { createTestHarness, experimental_readRawConfig } from "wrangler";
import { encodeModel, train } from "../../src/index.ts";
import { entry } from "../../src/util/collections.ts";
import { corpus, documents, page, SHOPS, schema } from "./shops.ts";

export const ADMIN_TOKEN = "admin-token-for-tests";
export const EXTRACT_TOKEN = "extract-token-for-tests";

export const labelledShops = (options) => SHOPS.flatMap((shop) => documents(shop, options));

const models = new Map();

export function modelFile(uploads = labelledShops(), settings, columns) {
  const make = async () => encodeModel((await train(corpus(uploads, settings, columns))).model);
  return entry(models, JSON.stringify([uploads, settings, columns]), make);
}

/** Bundled once for all the files that a process runs. */
const FAULTY = fileURLToPath(
  new URL(`../../node_modules/.cache/tests/${process.env.VITEST_POOL_ID}/worker.js`, import.meta.url),
);
await build({
  entryPoints: ["test/service/faulty-worker.ts"],
  outfile: FAULTY,
  bundle: true,
  format: "esm",
  conditions: ["workerd", "worker", "browser"],
  external: ["node:*", "cloudflare:*"],
});

/** Starts a service for the tests of one file. Wrangler bundles a `main` that is given, as it would for a deploy. */
export function useService({ main = FAULTY, assets } = {}) {
  const { rawConfig } = experimental_readRawConfig({ config: "wrangler.toml" });
  const options = (vars, config) => ({
    // Away from .dev.vars, whose tokens would replace these.
    root: import.meta.dirname,
    workers: [
      {
        config: {
          ...rawConfig,
          ...config,
          main,
          no_bundle: main === FAULTY,
          minify: main !== FAULTY,
          assets,
          vars: { ADMIN_TOKEN, EXTRACT_TOKEN, ...vars },
        },
      },
    ],
  });
  const harness = createTestHarness(options());
  let restarts = 0;

  const service = {
    harness,
    async connect() {
      service.url = (await harness.listen()).url;
      service.worker = harness.getWorker();
      service.env = await service.worker.getEnv();
    },
    /** Ends workerd and starts it again on the same storage. */
    async restart(vars, config) {
      await harness.update(options({ RESTARTS: ++restarts, ...vars }, config));
      await service.connect();
    },
    async call(method, path, { token = ADMIN_TOKEN, json, body = JSON.stringify(json), headers, ...init } = {}) {
      const authorization = token && { Authorization: `Bearer ${token}` };
      const response = await fetch(new URL(path, service.url), {
        method,
        body,
        headers: { ...authorization, ...headers },
        ...init,
      });
      const isJson = response.headers.get("Content-Type")?.includes("json");
      return {
        status: response.status,
        headers: response.headers,
        body: await (isJson ? response.json() : response.text()),
      };
    },
    control: async (json = {}) => (await service.call("POST", "/control", { json })).body,
    async keys(prefix) {
      return (await service.env.CORPORA.list({ prefix })).objects.map(({ key }) => key);
    },
    domain: (name) => domainOf(service, name),
  };
  beforeAll(async () => {
    await service.connect();
  });
  afterAll(() => harness.close());
  return service;
}

function domainOf(service, name) {
  const call = (method, path, options) => service.call(method, `/v1/domains/${name}${path}`, options);
  async function ok(method, path, json) {
    const { status, body } = await call(method, path, { json });
    expect(status, JSON.stringify(body)).toBeLessThan(300);
    return body;
  }
  const domain = {
    name,
    call,
    ok,
    get: (path = "") => ok("GET", path),
    upload: async (given) => (await ok("POST", "/documents", { documents: given })).documents,
    async create(uploads = labelledShops(), settings = {}) {
      await ok("PUT", "", { schema, settings: { minSamples: 5, ...settings } });
      await domain.upload(uploads);
      return domain;
    },
    push: (bytes, options) => service.env.MODELS.put(`model:${name}`, bytes, options),
    start: async (options) => (await ok("POST", "/runs", options)).id,
    async ended(id) {
      const run = await domain.get(`/runs/${id}?ended`);
      return run.state === "running" ? sleep(100).then(() => domain.ended(id)) : run;
    },
    retrain: async (options) => domain.ended(await domain.start(options)),
    async cron() {
      await service.worker.scheduled({ cron: "17 * * * *" });
      return domain.ended((await domain.get("/runs")).runs[0].id);
    },
    async read(shop, n, look) {
      return (await call("POST", `/extract?source=${encodeURIComponent(shop)}`, { body: page(shop, n, look) })).body;
    },
    /** Each page alone, as traffic that trickles in. */
    async readAll(shop, numbers, look) {
      const batch = numbers.map((n) => ({ source: shop, body: page(shop, n, look) }));
      return (await ok("POST", "/extract?each=true", { documents: batch })).results;
    },
  };
  return domain;
}
