// Deploys the Worker with tokens and the shipped models. Tokens and models that are there already stay.
import { parseArgs } from "node:util";
import { wrangler } from "../src/cli/remote/wrangler.ts";
import { messageOf } from "../src/util/errors.ts";
import { buildConsole } from "./build-console.js";
import { ensureTokens, putShippedModels, randomToken, shippedModels, TOKEN_NAMES, withJsonFile } from "./provision.ts";

const TOKEN_FILE = ".dev.vars.deployed";

const upload = (secrets: Record<string, string>, ...flags: string[]) =>
  withJsonFile(secrets, (file) => wrangler(["deploy", "--secrets-file", file, ...flags], "inherit"));

async function deployedSecrets(): Promise<string[]> {
  try {
    const secrets: { name: string }[] = JSON.parse(await wrangler(["secret", "list"]));
    return secrets.map(({ name }) => name);
  } catch (error) {
    if (/Worker ".*" .*not found/.test(messageOf(error))) return [];
    throw error;
  }
}

async function deploy() {
  await wrangler(["whoami", "--json"]).catch(() => wrangler(["login"], "inherit"));
  const deployed = await deployedSecrets();
  const missing = TOKEN_NAMES.filter((name) => !deployed.includes(name));
  await upload(ensureTokens(TOKEN_FILE, missing));
  if (missing.length > 0) console.log(`Set ${missing.join(" and ")}. The only copy is in ${TOKEN_FILE}.`);
  const models = await putShippedModels(["--remote"]);
  if (models.length > 0) console.log(`Put these models into service: ${models.join(", ")}.`);
}

async function dryRun() {
  await upload(Object.fromEntries(TOKEN_NAMES.map((name) => [name, randomToken()])), "--dry-run");
  console.log(`A deploy would also put these models into KV, where absent: ${shippedModels().join(", ")}.`);
}

try {
  const { values } = parseArgs({ options: { "dry-run": { type: "boolean" } } });
  await buildConsole();
  // npm keeps the flag of `npm run deploy --dry-run` for itself, and only tells of it in the environment.
  await (values["dry-run"] || process.env.npm_config_dry_run === "true" ? dryRun() : deploy());
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
