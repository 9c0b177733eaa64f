import { basename } from "node:path";
import { chooseDomains } from "../pipeline/choose-domain.ts";
import type { Result } from "../schema/result.ts";
import { GleanerError } from "../util/errors.ts";
import { exists } from "./files.ts";
import type { Reader } from "./reader.ts";

/** The reader that `--model` names. With `a,b,c`, each document gets the result of the one that fits it. */
export async function readerOf(names: string, open: (name: string) => Promise<Reader>): Promise<Reader> {
  if (!names.includes(",") || (await exists(names))) return open(names);
  const readers = new Map<string, Reader>();
  for (const name of new Set(names.split(",").flatMap((each) => each.trim() || []))) {
    const domain = basename(name, ".msgpack");
    if (readers.has(domain)) throw new GleanerError("invalid_option", `Two of the models are named "${domain}".`);
    readers.set(domain, await open(name));
  }
  return readerAmong(readers);
}

/** Has each domain's reader read every document, and keeps the result that fits best. */
export function readerAmong(readers: Map<string, Reader>): Reader {
  if (!readers.size) throw new GleanerError("invalid_option", "--model names no model.");
  const headings = [...readers.values()].flatMap((reader) => reader.headings);
  return {
    model: [...readers.values()].map(({ model }) => model).join(),
    headings: [...new Map(headings.map((heading) => [heading.name, heading])).values()],
    isMixed: true,
    async read(documents) {
      const readings = new Map<string, Result[]>();
      for (const [domain, reader] of readers) readings.set(domain, await reader.read(documents));
      return chooseDomains(readings);
    },
  };
}
