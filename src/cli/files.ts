import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { decodeText } from "../document/decode.ts";
import { GleanerError, messageOf } from "../util/errors.ts";

/** Hidden files, and what browsers and archivers put beside saved pages. */
const CLUTTER = /^\.|^__MACOSX$|^node_modules$|_files$/;

export function unreadable(path: string, error: unknown): GleanerError {
  if (error instanceof GleanerError) return error;
  const { errno, syscall } = error as NodeJS.ErrnoException;
  const cause = (syscall && errno && getSystemErrorMap().get(errno)?.[1]) || messageOf(error);
  return new GleanerError("unreadable_file", `Cannot read ${path}: ${cause}.`);
}

const statOf = (path: string) => stat(path).catch(() => undefined);
export const isFolder = async (path: string): Promise<boolean> => (await statOf(path))?.isDirectory() ?? false;
export const exists = async (path: string): Promise<boolean> => (await statOf(path)) !== undefined;

export const readBytes = (path: string): Promise<Uint8Array> =>
  readFile(path).catch((error) => Promise.reject(unreadable(path, error)));

export const readText = async (path: string): Promise<string> => decodeText({ body: await readBytes(path) });

export async function readJson(path: string): Promise<unknown> {
  const text = await readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new GleanerError("invalid_json", `${path} is not valid JSON: ${messageOf(error)}`);
  }
}

/** A folder's entries, with `2.html` before `10.html`. Links are followed. */
export async function listFolder(folder: string): Promise<{ files: string[]; folders: string[] }> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) =>
    Promise.reject(unreadable(folder, error)),
  );
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const files: string[] = [];
  const folders: string[] = [];
  for (const entry of entries.filter(({ name }) => !CLUTTER.test(name)).sort((a, b) => byName(a.name, b.name))) {
    const leadsToFolder = entry.isSymbolicLink() ? await isFolder(join(folder, entry.name)) : entry.isDirectory();
    (leadsToFolder ? folders : files).push(entry.name);
  }
  return { files, folders };
}

/** Every file under a folder, as a relative path with forward slashes. */
export async function* walk(folder: string, ancestors: string[] = []): AsyncGenerator<string> {
  const { files, folders } = await listFolder(folder);
  const real = await realpath(folder);
  if (ancestors.includes(real)) return;
  yield* files;
  for (const child of folders) {
    for await (const path of walk(join(folder, child), [...ancestors, real])) yield `${child}/${path}`;
  }
}
