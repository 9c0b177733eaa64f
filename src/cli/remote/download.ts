import { appendFile, mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pMapIterable } from "p-map";
import type { StoredDocument } from "../../api/domain.ts";
import { type Definition, modelSettings } from "../../api/settings.ts";
import { decodeText, mediumOf } from "../../document/decode.ts";
import { digest, ENDINGS, LABELS_FILE, toSegment } from "../../service/storage/keys.ts";
import { GleanerError } from "../../util/errors.ts";
import { exists } from "../files.ts";
import { contentTypeOf } from "../inputs.ts";
import { withProgress } from "../progress.ts";
import { plural, print } from "../terminal.ts";
import { connect, type ServiceOptions } from "./service.ts";

const NAME_BYTES = 200;

export async function run(domain: string, folder: string, options: ServiceOptions): Promise<void> {
  if ((await exists(folder)) && (await readdir(folder)).length > 0) {
    throw new GleanerError(
      "unwritable_file",
      `${folder} is not empty. Name a new folder, so that nothing is overwritten.`,
    );
  }
  const service = await connect(domain, options);
  const status = await service.call<Definition & { counts: { documents: number } }>([]);
  const writeJson = (name: string, value: unknown) =>
    writeFile(join(folder, name), `${JSON.stringify(value, null, 2)}\n`);
  await mkdir(folder, { recursive: true });
  await writeJson("schema.json", status.schema);
  if (Object.keys(modelSettings(status)).length > 0) await writeJson("settings.json", modelSettings(status));

  let done = 0;
  const taken = new Set<string>();
  await withProgress(async (onProgress) => {
    async function save(document: StoredDocument) {
      const { source, id, hash, label } = document;
      const bytes = await service.send(["sources", source, "documents", id]);
      const into = join(folder, fileName(source));
      let page = fileName(id) + (contentTypeOf(id) ? "" : `.${endingOf(document.contentType, bytes)}`);
      // Some file systems take names that differ only in case for the same.
      if (taken.has(join(into, page).toLowerCase())) page = `${hash}-${page}`;
      taken.add(join(into, page).toLowerCase());
      await mkdir(into, { recursive: true });
      await writeFile(join(into, page), selfContained(document, bytes), { flag: "wx" });
      onProgress?.("downloading", ++done, status.counts.documents);
      return { into, line: label && JSON.stringify({ page, ...label }) };
    }
    for await (const { into, line } of pMapIterable(service.list<StoredDocument>("documents"), save, {
      concurrency: 6,
    })) {
      if (line) await appendFile(join(into, LABELS_FILE), `${line}\n`);
    }
  });
  await print(`Wrote ${plural(done, "document")} to ${folder}.`);
}

/** A name from the service as one file name that no system refuses, hides or takes for a path or a label file. */
function fileName(name: string): string {
  const percent = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  const safe = toSegment(name).replace(/[<>:"|?*]|^\.|(?<=^labels)\./gi, percent);
  return Buffer.byteLength(safe) > NAME_BYTES ? `${digest(name)}${safe.slice(-40)}` : safe;
}

function endingOf(contentType: string | null, body: Uint8Array): string {
  try {
    return ENDINGS[mediumOf({ body, contentType: contentType ?? undefined })];
  } catch {
    return "bin";
  }
}

/** A file has no content type. Where a page would be decoded otherwise without it, it is saved as marked UTF-8. */
function selfContained({ contentType, decoded }: StoredDocument, body: Uint8Array): Uint8Array | string {
  if (endingOf(contentType, body) === ENDINGS.mail) return body;
  const text = decoded ? Buffer.from(body).toString() : decodeText({ body, contentType: contentType ?? undefined });
  return text.replace(/^\uFEFF/, "") === decodeText({ body }) ? body : `\uFEFF${text}`;
}
