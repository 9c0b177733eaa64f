import { mkdir, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Method } from "../model/classifiers/index.ts";
import { decodeModel, decodePrior } from "../model/file/format.ts";
import type { General } from "../model/general.ts";
import { generalWithout } from "../model/general.ts";
import type { Model } from "../model/model.ts";
import { own } from "../util/collections.ts";
import { GleanerError } from "../util/errors.ts";
import { lazy } from "../util/text.ts";
import { exists, isFolder, listFolder, readBytes, readJson } from "./files.ts";
import type { PoolOptions } from "./pool/cores.ts";
import { warn } from "./terminal.ts";

export interface LearningOptions extends PoolOptions {
  method?: Method;
  excludePrior?: string;
  prior?: string;
}

// This file lies two folders below the package's root, in the source and in the bundle alike.
export const SHIPPED_FOLDER = fileURLToPath(new URL("../../models/", import.meta.url));

const shippedPath = (name: string) => join(SHIPPED_FOLDER, `${name}.msgpack`);

async function shippedNames(): Promise<string[]> {
  const { files } = (await exists(SHIPPED_FOLDER)) ? await listFolder(SHIPPED_FOLDER) : { files: [] };
  return files.flatMap((file) => file.match(/^(?!prior\.)(.+)\.msgpack$/)?.[1] ?? []);
}

export const loadShipped = lazy(
  async (): Promise<Model[]> =>
    Promise.all((await shippedNames()).map((name) => decodeFile(shippedPath(name), decodeModel))),
);

/** The file that `--model` names. A folder of that name, such as a corpus, does not hide a shipped model. */
export async function findModel(name: string): Promise<string> {
  if ((await exists(name)) && !(await isFolder(name))) return name;
  const shipped = await shippedNames();
  if (shipped.includes(name)) return shippedPath(name);
  throw new GleanerError(
    "unknown_model",
    `There is no model file "${name}". Shipped models: ${shipped.join(", ") || "none"}.`,
  );
}

export const loadModel = async (name: string): Promise<Model> => decodeFile(await findModel(name), decodeModel);

/** The general model to start from. `unseen` is a domain that it must not have learnt from, if `--exclude-prior` names none. */
export async function loadGeneral(
  { prior: path, excludePrior }: LearningOptions = {},
  unseen?: string,
): Promise<General | undefined> {
  if (!path && !excludePrior && !unseen) return undefined;
  let prior = path ? await decodeFile(path, decodePrior) : undefined;
  if (path && !prior) warn(`warning: ${path} was made by another release, so the shipped prior is used.`);
  prior ??= (await decodeFile(shippedPath("prior"), decodePrior))!;
  if (excludePrior && !own(prior.without, excludePrior)) {
    const domains = Object.keys(prior.without).join(", ");
    warn(`warning: The prior has no domain "${excludePrior}", so nothing is left out. It has ${domains}.`);
  }
  return generalWithout(prior, excludePrior ?? unseen);
}

/** The model that `--model` names, or the one that `--schema` gives without any label. */
export async function modelFor({ model, schema }: { model?: string; schema?: string }): Promise<Model> {
  if (model) return loadModel(model);
  if (!schema) throw new GleanerError("invalid_option", "Give --model, or --schema to read without labels.");
  const { fitModel, parseSchema, parseSettings } = await import("../index.ts");
  const name = basename(schema).replace(/\.json$/, "");
  return fitModel({ name, schema: parseSchema(await readJson(schema)), settings: parseSettings(), summaries: [] });
}

/** Writes beside the file first, so that a failure leaves the old model whole. */
export async function saveModel(path: string, bytes: Uint8Array): Promise<void> {
  if (await isFolder(path)) throw new GleanerError("unwritable_file", `${path} is a folder. Name the file to write.`);
  const draft = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, bytes);
  await rename(draft, path);
}

async function decodeFile<T>(path: string, decode: (bytes: Uint8Array) => T): Promise<T> {
  const bytes = await readBytes(path);
  try {
    return decode(bytes);
  } catch (error) {
    throw error instanceof GleanerError ? new GleanerError(error.code, `${path}: ${error.message}`) : error;
  }
}
