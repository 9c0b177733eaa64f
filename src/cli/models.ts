import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Method } from "../model/classifiers/index.ts";
import { decodeModel, decodePrior } from "../model/file/format.ts";
import type { Model } from "../model/model.ts";
import { GleanerError } from "../util/errors.ts";
import { exists, isFolder, listFolder, readBytes } from "./files.ts";
import { warn } from "./terminal.ts";

export interface LearningOptions {
  method?: Method;
  excludePrior?: string;
  prior?: string;
}

// This file lies two folders below the package's root, in the source and in the bundle alike.
export const SHIPPED_FOLDER = fileURLToPath(new URL("../../models/", import.meta.url));

const shippedPath = (name: string) => join(SHIPPED_FOLDER, `${name}.msgpack`);

/** The file that `--model` names. A folder of that name, such as a corpus, does not hide a shipped model. */
export async function findModel(name: string): Promise<string> {
  if ((await exists(name)) && !(await isFolder(name))) return name;
  const { files } = (await exists(SHIPPED_FOLDER)) ? await listFolder(SHIPPED_FOLDER) : { files: [] };
  const shipped = files.flatMap((file) => file.match(/^(?!prior\.)(.+)\.msgpack$/)?.[1] ?? []);
  if (shipped.includes(name)) return shippedPath(name);
  throw new GleanerError(
    "unknown_model",
    `There is no model file "${name}". Shipped models: ${shipped.join(", ") || "none"}.`,
  );
}

export const loadModel = async (name: string): Promise<Model> => decodeFile(await findModel(name), decodeModel);

export async function loadPrior({ prior: path = shippedPath("prior"), excludePrior }: LearningOptions = {}) {
  const prior = await decodeFile(path, decodePrior);
  const domains = prior.map(({ domain }) => domain);
  if (excludePrior && !domains.includes(excludePrior))
    warn(`warning: The prior has no domain "${excludePrior}", so nothing is left out. It has ${domains.join(", ")}.`);
  return prior.filter(({ domain }) => domain !== excludePrior);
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
