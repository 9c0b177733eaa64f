import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeModel, decodePrior, type Prior } from "../model/format.ts";
import type { Model } from "../model/model.ts";
import { GleanerError } from "../util/errors.ts";
import { exists, isFolder, listFolder, readBytes } from "./files.ts";
import { warn } from "./terminal.ts";

export interface LearningOptions {
  method?: "forest" | "skews" | "logistic";
  prior?: string;
}

// This file lies two folders below the package's root, in the source and in the bundle alike.
export const SHIPPED_FOLDER = fileURLToPath(new URL("../../models/", import.meta.url));

const shippedPath = (name: string) => join(SHIPPED_FOLDER, `${name}.msgpack`);

/** The domain under which the prior knows a corpus: one refilled with other values has the same templates. */
export const domainOf = (corpusName: string): string => corpusName.replace(/-refilled$/, "");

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

export async function loadPrior(path?: string): Promise<Prior | undefined> {
  if (path || (await exists(shippedPath("prior")))) return decodeFile(path ?? shippedPath("prior"), decodePrior);
  warn(`warning: ${shippedPath("prior")} is missing, so the classifier learns from this corpus alone.`);
  return undefined;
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
