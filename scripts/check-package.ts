// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it there on the oldest Node
// that it supports. The git URL gives what is committed. `--crawlers` also runs the recipes for Scrapy and Crawlee.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { x } from "tinyexec";
import manifest from "../package.json" with { type: "json" };
import { OFFLINE } from "../src/cli/remote/wrangler.ts";

Object.assign(process.env, OFFLINE);
const { createTestHarness } = await import("wrangler");

const OLDEST_NODE = `${manifest.engines.node.replace(">=", "")}.0`;
const TOKEN = crypto.randomUUID();
const TITLE = /<h1[^>]*>([^<]+)/.exec(readFileSync("examples/pages/job.html", "utf8"))![1]!;

const withCrawlers = process.argv.includes("--crawlers");
const scratch = mkdtempSync(join(tmpdir(), "gleaner-"));
const tsc = resolve("node_modules/typescript/bin/tsc");

// A user's shell has neither this checkout's programs nor the settings of its `npm run`.
const PATH = process.env.PATH!.split(delimiter).filter((folder) => !folder.startsWith(resolve("node_modules")));
const env: NodeJS.ProcessEnv = { ...process.env, PATH: PATH.join(delimiter), npm_config_local_prefix: undefined };

async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { exitCode, stdout, stderr } = await x(command, args, { nodeOptions: { cwd, env } });
  assert.equal(exitCode, 0, `${command} ${args.join(" ")} failed in ${cwd}:\n${stdout}${stderr}`);
  return stdout;
}

async function expectRecord(project: string, command: string, ...args: string[]): Promise<void> {
  const printed = await run(project, command, ...args);
  assert.match(printed.replaceAll('": "', '":"'), new RegExp(`"title":"${RegExp.escape(TITLE)}"`));
  console.log(`ok  ${project.slice(scratch.length + 1)}: ${command} ${args.join(" ")}`);
}

/** The code blocks of the manual that have a file name. */
function writeFilesOfManual(project: string): void {
  const manual = ["docs/recipes.md", "docs/deploying.md"].map((page) => readFileSync(page, "utf8")).join("");
  for (const [, name, code] of manual.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms))
    writeFileSync(join(project, name!), code!);
}

async function install(name: string, ...packages: string[]): Promise<string> {
  const project = join(scratch, name);
  mkdirSync(project);
  const allowScripts = { node: true, gleaner: true };
  writeFileSync(join(project, "package.json"), JSON.stringify({ name: "user", type: "module", allowScripts }));
  await run(
    project,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    `node@${OLDEST_NODE}`,
    ...packages,
  );
  assert.equal((await run(project, "node", "--version")).trim(), `v${OLDEST_NODE}`);
  cpSync("examples/pages", join(project, "pages"), { recursive: true });
  writeFilesOfManual(project);
  return project;
}

async function checkTypes(project: string): Promise<void> {
  cpSync("test/service/client.types.ts", join(project, "client.ts"));
  const library = `import { decodeModel, extract } from "gleaner";
    const [result] = await extract(decodeModel(new Uint8Array()), [{ body: "" }]);
    // @ts-expect-error: a status is no number
    result!.status satisfies number;`;
  writeFileSync(join(project, "library.ts"), library);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  await run(project, process.execPath, tsc, ...options, "library.ts", "client.ts");
  await run(project, process.execPath, tsc, ...options, "--skipLibCheck", "worker.ts");
}

/** Serves a user's own wrangler project, made as docs/deploying.md says, and calls it. */
async function checkWorker(project: string): Promise<void> {
  const config = readFileSync(join(project, "node_modules/gleaner/wrangler.toml"), "utf8")
    .replace("src/worker.ts", "worker.ts")
    .replace("dist/console", "node_modules/gleaner/dist/console");
  writeFileSync(join(project, "wrangler.toml"), config);
  writeFileSync(join(project, ".dev.vars"), `EXTRACT_TOKEN=${TOKEN}`);
  const harness = createTestHarness({ root: project, workers: [{ configPath: "wrangler.toml" }] });
  try {
    const { url } = await harness.listen();
    const { MODELS } = await harness.getWorker().getEnv();
    await MODELS.put("model:jobs", readFileSync(join(project, "node_modules/gleaner/models/jobs.msgpack")));
    assert.match(await (await fetch(url)).text(), /<title>Gleaner/);
    Object.assign(env, { GLEANER_ENDPOINT: url.origin, GLEANER_TOKEN: TOKEN });
    await expectRecord(project, "npx", "gleaner", "extract", "--model", "jobs", "--endpoint", url.origin, "pages");
    await expectRecord(project, "sh", "extract.sh");
    await expectRecord(project, "node", "client.mjs");
    await expectRecord(project, "python3", "service.py");
    if (withCrawlers) await checkCrawlers(project);
  } finally {
    await harness.close();
  }
}

async function checkCrawlers(project: string): Promise<void> {
  const pages = new Map(readdirSync("examples/pages").map((name) => [`/${name}`, `examples/pages/${name}`]));
  const links = [...pages.keys()].map((path) => `<a href="${path}">A job</a>`).join("");
  const site = createServer(({ url }, response) => {
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.end(pages.has(url!) ? readFileSync(pages.get(url!)!) : links);
  }).listen(0, "127.0.0.1");
  try {
    await once(site, "listening");
    env.START_URL = `http://127.0.0.1:${site.address().port}/`;
    await expectRecord(project, "scrapy", "runspider", "spider.py", "-o", "-:jsonlines");
    await expectRecord(project, "node", "crawler.mjs");
  } finally {
    site.close();
  }
}

async function checkOffline(project: string): Promise<void> {
  await expectRecord(project, "npx", "gleaner", "extract", "--model", "jobs", "pages/job.html");
  await expectRecord(project, "node", "library.mjs");
  await checkTypes(project);
}

async function checkPacked(): Promise<void> {
  await run(".", "npm", "pack", "--silent", "--pack-destination", scratch);
  const tarball = join(scratch, `${manifest.name}-${manifest.version}.tgz`);
  const project = await install("packed", tarball, "@types/node@20", ...(withCrawlers ? ["@crawlee/cheerio@3"] : []));
  await checkOffline(project);
  await expectRecord(project, "npx", "gleaner", "extract", "--model", "jobs", "--cores", "2", "pages");
  await expectRecord(project, "python3", "stream.py");
  await checkWorker(project);
}

async function checkCloned(): Promise<void> {
  await checkOffline(await install("cloned", `git+${pathToFileURL(".").href}`, "@types/node@20"));
}

const outcomes = await Promise.allSettled([checkPacked(), checkCloned()]);
rmSync(scratch, { recursive: true, force: true });
for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
