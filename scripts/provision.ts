import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import { wrangler } from "../src/cli/remote/wrangler.ts";
import { kvKeys } from "../src/service/storage/keys.ts";

export const TOKEN_NAMES = ["ADMIN_TOKEN", "EXTRACT_TOKEN"];

export const randomToken = () => randomBytes(24).toString("hex");

/** Reads tokens from a dotenv file, after adding a random one for each name that it lacks. */
export function ensureTokens(file: string, names = TOKEN_NAMES): Record<string, string> {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const known = parseEnv(text);
  const tokens = Object.fromEntries(names.map((name) => [name, known[name] || randomToken()]));
  const lines = names.filter((name) => !known[name]).map((name) => `${name}=${tokens[name]}\n`);
  if (lines.length > 0) appendFileSync(file, (/[^\n]$/.test(text) ? "\n" : "") + lines.join(""), { mode: 0o600 });
  return tokens;
}

export function shippedModels(): string[] {
  return readdirSync("models")
    .filter((file) => file.endsWith(".msgpack") && file !== "prior.msgpack")
    .map((file) => basename(file, ".msgpack"));
}

/** Puts the shipped models into KV, except for domains that have a model there. Returns the names that it put. */
export async function putShippedModels(place: string[]): Promise<string[]> {
  const kv = ["--binding", "MODELS", ...place];
  const taken = new Set<string>();
  for (const prefix of [kvKeys.pushed(""), kvKeys.serving("")]) {
    const keys: { name: string }[] = JSON.parse(await wrangler(["kv", "key", "list", "--prefix", prefix, ...kv]));
    for (const { name } of keys) taken.add(name.slice(prefix.length));
  }
  const missing = shippedModels().filter((name) => !taken.has(name));
  const entries = missing.map((name) => ({
    key: kvKeys.pushed(name),
    value: readFileSync(`models/${name}.msgpack`, "base64"),
    base64: true,
  }));
  if (entries.length > 0) await withJsonFile(entries, (file) => wrangler(["kv", "bulk", "put", file, ...kv]));
  return missing;
}

/** Hands data to wrangler in a private temporary file, so that it is on no command line. */
export async function withJsonFile<T>(data: unknown, use: (file: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "gleaner-"));
  try {
    const file = join(folder, "data.json");
    await writeFile(file, JSON.stringify(data));
    return await use(file);
  } finally {
    await rm(folder, { recursive: true });
  }
}
