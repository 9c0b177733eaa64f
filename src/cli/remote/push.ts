import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { parse, resolve } from "node:path";
import { PUSHED_BYTES } from "../../api/limits.ts";
import { DOMAIN_NAME, DOMAIN_NAME_RULE } from "../../api/names.ts";
import { kvKeys } from "../../service/storage/keys.ts";
import { GleanerError } from "../../util/errors.ts";
import { findModel, loadModel } from "../models.ts";
import { print } from "../terminal.ts";
import { wrangler } from "./wrangler.ts";

interface Options {
  domain?: string;
  remote?: boolean;
  config?: string;
  env?: string;
  persistTo?: string;
}

export async function run(model: string, { remote, config, env, persistTo, ...options }: Options): Promise<void> {
  const file = await findModel(model);
  const { id } = await loadModel(file);
  const domain = options.domain ?? parse(file).name;
  if (!DOMAIN_NAME.test(domain))
    throw new GleanerError("invalid_request", `"${domain}" cannot be a domain. ${DOMAIN_NAME_RULE}`);
  if ((await stat(file)).size > PUSHED_BYTES) {
    throw new GleanerError(
      "model_too_large",
      `${file} is over the limit of ${PUSHED_BYTES} bytes. Upload its corpus instead.`,
    );
  }
  // The nonce makes a push of the same bytes take effect again. The time orders it with a rollback.
  const flags = {
    binding: "MODELS",
    path: resolve(file),
    metadata: JSON.stringify({ nonce: randomUUID(), pushedAt: Date.now() }),
    config,
    env,
    "persist-to": persistTo,
  };
  const args = Object.entries(flags).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []));
  await wrangler(["kv", "key", "put", kvKeys.pushed(domain), ...args, remote ? "--remote" : "--local"]);
  await print(
    `Pushed model ${id} to ${domain} in ${remote ? "Cloudflare's" : "the local"} KV. It serves within 30 s of KV showing it.`,
  );
}
