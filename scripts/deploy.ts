// Deploys the Worker with tokens and the shipped models. Tokens and models that are there already stay.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { experimental_readRawConfig, unstable_readConfig } from "wrangler";
import { wrangler } from "../src/cli/remote/wrangler.ts";
import { messageOf } from "../src/util/errors.ts";
import { buildConsole } from "./build-console.js";
import { ensureTokens, putShippedModels, randomToken, shippedModels, TOKEN_NAMES, withJsonFile } from "./provision.ts";

const DEFAULT_NAMES = ["gleaner-corpora", "gleaner-run", "gleaner-task"];

/** The Worker of one of wrangler.toml's environments, or with "" of its top level. */
function targetOf(env: string) {
  const config = unstable_readConfig({ config: "wrangler.toml", env }, { hideWarnings: true });
  return { env, config, flags: [`--env=${env}`], tokenFile: `.dev.vars.deployed${env && `.${env}`}` };
}

type Target = ReturnType<typeof targetOf>;

const upload = (secrets: Record<string, string>, flags: string[]) =>
  withJsonFile(secrets, (file) => wrangler(["deploy", "--secrets-file", file, ...flags], "inherit"));

/** Wrangler asks for one of several accounts only if it has the terminal, and then remembers the answer. */
async function logIn({ flags }: Target): Promise<void> {
  const whoami = () => wrangler(["whoami", "--json"]);
  const { accounts } = JSON.parse(await whoami().catch(() => wrangler(["login"], "inherit").then(whoami)));
  if (accounts.length > 1) await wrangler(["kv", "namespace", "list", ...flags], "inherit");
}

/** Nothing if the Worker has never been deployed. */
async function deployedSecrets({ flags }: Target): Promise<string[] | undefined> {
  try {
    const secrets: { name: string }[] = JSON.parse(await wrangler(["secret", "list", ...flags]));
    return secrets.map(({ name }) => name);
  } catch (error) {
    if (/Worker ".*" .*not found/.test(messageOf(error))) return undefined;
    throw error;
  }
}

/** Wrangler would connect a renamed copy to the original's bucket, and take its Workflows over, without a word. */
function checkNames({ config }: Target): void {
  const names = [
    ...config.r2_buckets.map(({ bucket_name }) => bucket_name),
    ...config.workflows.map(({ name }) => name),
  ];
  const shared = DEFAULT_NAMES.filter((name) => names.includes(name));
  if (config.name === "gleaner" || shared.length === 0) return;
  throw new Error(
    `"${config.name}" would share ${shared.join(", ")} with "gleaner". Rename these in wrangler.toml too.`,
  );
}

/** A first deploy that failed may have left its KV namespace, which wrangler would try to create again. */
async function firstUpload({ config, env, flags }: Target, secrets: Record<string, string>): Promise<string> {
  const namespaces: { id: string; title: string }[] = JSON.parse(await wrangler(["kv", "namespace", "list", ...flags]));
  const left = namespaces.find(({ title }) => title === `${config.name}-models`);
  if (!left) return upload(secrets, flags);
  const { rawConfig } = experimental_readRawConfig({ config: "wrangler.toml" });
  const { kv_namespaces = [] } = (env && rawConfig.env?.[env]) || rawConfig;
  for (const namespace of kv_namespaces) if (namespace.binding === "MODELS") namespace.id ??= left.id;
  const assets = { ...rawConfig.assets, directory: resolve(rawConfig.assets!.directory!) };
  const completed = { ...rawConfig, main: config.main, assets };
  return withJsonFile(completed, (file) => upload(secrets, ["--config", file, ...flags]));
}

async function deploy(target: Target) {
  const { flags, tokenFile } = target;
  await logIn(target);
  const deployed = await deployedSecrets(target);
  if (!deployed) checkNames(target);
  const missing = TOKEN_NAMES.filter((name) => !deployed?.includes(name));
  const secrets = ensureTokens(tokenFile, missing);
  await (deployed ? upload(secrets, flags) : firstUpload(target, secrets));
  if (missing.length > 0) console.log(`Set ${missing.join(" and ")}. The only copy is in ${tokenFile}.`);
  const models = await putShippedModels(["--remote", ...flags]);
  if (models.length > 0) console.log(`Put these models into service: ${models.join(", ")}.`);
}

async function dryRun({ flags }: Target) {
  await upload(Object.fromEntries(TOKEN_NAMES.map((name) => [name, randomToken()])), ["--dry-run", ...flags]);
  console.log(`A deploy would also put these models into KV, where absent: ${shippedModels().join(", ")}.`);
}

try {
  const { values } = parseArgs({ options: { "dry-run": { type: "boolean" }, env: { type: "string" } } });
  // npm keeps the flags of `npm run deploy --dry-run` for itself, and only tells of them in the environment.
  const { npm_config_dry_run, npm_config_env, CLOUDFLARE_ENV } = process.env;
  const target = targetOf(values.env ?? npm_config_env ?? CLOUDFLARE_ENV ?? "");
  await buildConsole();
  await (values["dry-run"] || npm_config_dry_run === "true" ? dryRun(target) : deploy(target));
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
