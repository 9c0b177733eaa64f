import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { StoredDocument } from "../../api/domain.ts";
import { mediumOf } from "../../document/decode.ts";
import type { CorpusDocument } from "../../schema/corpus.ts";
import { messageOf } from "../../util/errors.ts";
import { readCorpusFolder } from "../corpus-folder.ts";
import { withProgress } from "../progress.ts";
import { plural, print, warn } from "../terminal.ts";
import { connect, type ServiceOptions } from "./service.ts";

/** A larger document goes alone. */
const BATCH = { documents: 50, bytes: 4 * 2 ** 20 };

interface Outcome {
  source: string;
  id: string;
  status: string;
  error?: { message: string };
}

export async function run(path: string, options: ServiceOptions & { domain?: string }): Promise<void> {
  const { name, schema, settings, sources } = await readCorpusFolder(path);
  const domain = options.domain ?? name;
  const service = await connect(domain, options);
  await service.call([], { method: "PUT", json: { schema, settings } });
  const stored = new Map<string, StoredDocument>();
  for await (const one of service.list<StoredDocument>("documents"))
    stored.set(JSON.stringify([one.source, one.id]), one);

  const all = sources.flatMap((source) => source.documents.map((document) => ({ source: source.name, document })));
  const counts = { sent: 0, failed: 0 };
  const fail = (source: string, id: string, message: string) => {
    counts.failed++;
    warn(`error: ${source}/${id}: ${message}`);
  };
  let batch: object[] = [];
  let bytes = 0;
  async function flush() {
    if (batch.length === 0) return;
    const { documents } = await service.call<{ documents: Outcome[] }>(["documents"], {
      method: "POST",
      json: { documents: batch },
    });
    for (const { source, id, status, error } of documents) {
      if (error) fail(source, id, error.message);
      else if (status !== "duplicate") counts.sent++;
    }
    [batch, bytes] = [[], 0];
  }

  await withProgress(async (onProgress) => {
    for (const [index, { source, document }] of all.entries()) {
      const { id, contentType, label } = document;
      const body = await load(document).catch((error) => fail(source, id, messageOf(error)));
      if (body && !isStored(body, document, stored.get(JSON.stringify([source, id])))) {
        if (batch.length >= BATCH.documents || bytes + body.length > BATCH.bytes) await flush();
        batch.push({ source, id, contentType, body: body.toString("base64"), encoding: "base64", ...label });
        bytes += body.length + JSON.stringify(label ?? "").length;
      }
      onProgress?.("uploading", index + 1, all.length);
    }
    await flush();
  });
  const { sent, failed } = counts;
  await print(`Uploaded ${plural(sent, "document")} to ${domain}; ${all.length - sent - failed} were there already.`);
  if (failed === 0) return;
  warn(`${plural(failed, "document")} could not be uploaded.`);
  process.exitCode = 1;
}

async function load(document: CorpusDocument): Promise<Buffer> {
  const body = Buffer.from(await document.load());
  mediumOf({ ...document, body });
  return body;
}

/** A document without a label here keeps the one that it has there. */
function isStored(body: Buffer, { label }: CorpusDocument, stored?: StoredDocument): boolean {
  if (stored?.hash !== createHash("md5").update(body).digest("hex")) return false;
  return !label || isDeepStrictEqual(JSON.parse(JSON.stringify(label)), stored.label);
}
