import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { x } from "tinyexec";
import { expect, onTestFinished, test } from "vitest";
import { OFFLINE } from "../../src/cli/remote/wrangler.ts";
import { mockCloudflare } from "./cloudflare.ts";

const [FIRST, SECOND] = ["a", "b"].map((digit) => digit.repeat(32));

/** A checkout of its own, with a home of its own, so that no real login is in reach. */
function checkout(cloudflare, edit = (config) => config) {
  const cwd = mkdtempSync(join(tmpdir(), "gleaner-deploy-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const name of ["src", "models", "dist", "node_modules", "package.json"])
    symlinkSync(resolve(name), join(cwd, name));
  writeFileSync(join(cwd, "wrangler.toml"), edit(readFileSync("wrangler.toml", "utf8")));
  const env = {
    ...Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined])),
    ...OFFLINE,
    ...{ PATH: process.env.PATH, HOME: cwd, WRANGLER_CACHE_DIR: join(cwd, "cache") },
    ...{ CLOUDFLARE_API_BASE_URL: cloudflare.url, CLOUDFLARE_API_TOKEN: "for-the-mock" },
  };
  async function deploy(flags = [], more = {}) {
    const nodeOptions = { cwd, env: { ...env, ...more } };
    const { exitCode, stdout, stderr } = await x(process.execPath, [resolve("scripts/deploy.ts"), ...flags], {
      nodeOptions,
    });
    return exitCode === 0 ? "deployed" : stdout + stderr;
  }
  return { deploy, read: (file) => readFileSync(join(cwd, file), "utf8") };
}

const bindingOf = ({ bindings }, wanted) => bindings.find(({ name }) => name === wanted);

test("a first deploy that failed is made again, and staging shares nothing with it", async () => {
  const cloudflare = await mockCloudflare([FIRST]);
  const { deploy, read } = checkout(cloudflare);
  cloudflare.hasR2 = false;
  expect(await deploy()).toContain("enable R2");
  expect(cloudflare.namespaces).toHaveLength(1);
  cloudflare.hasR2 = true;
  expect(await deploy()).toBe("deployed");
  expect(await deploy(["--env", "staging"])).toBe("deployed");

  const files = { gleaner: ".dev.vars.deployed", "gleaner-staging": ".dev.vars.deployed.staging" };
  for (const [name, file] of Object.entries(files)) {
    const worker = cloudflare.workers[name];
    expect(bindingOf(worker, "CORPORA").bucket_name).toBe(`${name}-corpora`);
    expect(bindingOf(worker, "MODELS").namespace_id).toBe(`id-of-${name}-models`);
    expect(cloudflare.models[`id-of-${name}-models`]).toContain("model:jobs");
    expect(cloudflare.workflows[`${name}-run`].script_name).toBe(name);
    expect(read(file)).toContain(bindingOf(worker, "ADMIN_TOKEN").text);
    expect(worker.observability.redact_query_string).toBe(true);
  }
  const [production, staging] = Object.values(cloudflare.workers).map(({ bindings }) =>
    bindings.map(({ name }) => name),
  );
  expect(staging.sort()).toEqual(production.sort());
  expect(read(files.gleaner)).not.toBe(read(files["gleaner-staging"]));
});

test("of two accounts one must be chosen, and a renamed copy must rename its bucket and Workflows", async () => {
  const cloudflare = await mockCloudflare([FIRST, SECOND]);
  const { deploy } = checkout(cloudflare, (config) => config.replace('name = "gleaner"', 'name = "copy"'));
  expect(await deploy()).toContain(SECOND);
  expect(await deploy([], { CLOUDFLARE_ACCOUNT_ID: SECOND })).toContain("would share gleaner-corpora");
  expect(cloudflare).toMatchObject({ used: new Set([SECOND]), namespaces: [], buckets: [] });
});
