import pMap from "p-map";
import type { z } from "zod";
import { REQUEST_LIMITS } from "../../api/limits.ts";
import type { outcomeShape, uploadShape } from "../../api/upload.ts";
import { mediumOf } from "../../document/decode.ts";
import { hostOf, readDocument } from "../../document/read.ts";
import { toDocument } from "../../schema/input.ts";
import type { Label } from "../../schema/labels.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Domain } from "../object/client.ts";
import { ENDINGS, LABELS_FILE, toSegment } from "../storage/keys.ts";
import { CONNECTIONS } from "../storage/retry.ts";
import { storedForm } from "./content.ts";
import type { Upload } from "./corpus.ts";

type Given = z.infer<typeof uploadShape>;
type Outcome = z.infer<typeof outcomeShape>;

export function checkLabel(label: Label): Label {
  if (Buffer.byteLength(JSON.stringify(label)) <= REQUEST_LIMITS.labelBytes) return label;
  throw new GleanerError("request_too_large", `The label is over the limit of ${REQUEST_LIMITS.labelBytes} bytes.`);
}

function checkName(what: string, name: string): string {
  if (Buffer.byteLength(toSegment(name)) > REQUEST_LIMITS.nameBytes) {
    throw new GleanerError("invalid_request", `The ${what} is over the limit of ${REQUEST_LIMITS.nameBytes} bytes.`);
  }
  // No URL can address the first two, and the third is a source's label file.
  if ([".", "..", LABELS_FILE].includes(name))
    throw new GleanerError("invalid_request", `The ${what} cannot be "${name}".`);
  return name;
}

async function prepare({ fields, also, partial, ...input }: Given): Promise<{ upload: Upload; data: Uint8Array }> {
  const document = toDocument(input);
  const ending = ENDINGS[mediumOf(document)];
  const source = document.source ?? hostOf(document.url) ?? (await readDocument(document)).host;
  if (!source)
    throw new GleanerError("invalid_request", "Nothing tells the document's source. Give its source or url.");
  const { data, content } = storedForm(document);
  const id = checkName("id", document.id ?? `${content.hash}.${ending}`);
  const label = fields && checkLabel({ url: document.url, fetchedAt: document.fetchedAt, fields, also, partial });
  return { data, upload: { ...content, source: checkName("source", source), id, label } };
}

/** Stores documents and their labels. One that is refused does not stop the others, and a call can be repeated safely. */
export async function upload({ bucket, keys, state }: Domain, given: Given[]): Promise<Outcome[]> {
  const { corpus } = state;
  const keyOf = ({ source, id }: Upload) => keys.source(source).document(id);
  const outcomes: Outcome[] = [];
  const accepted: { index: number; upload: Upload; data: Uint8Array }[] = [];
  const hashes = new Map<string, string>();
  for (const [index, one] of given.entries()) {
    try {
      const { upload, data } = await prepare(one);
      if ((hashes.get(keyOf(upload)) ?? upload.hash) !== upload.hash) {
        throw new GleanerError("conflict", "Another document of this request has the same source and id.");
      }
      hashes.set(keyOf(upload), upload.hash);
      accepted.push({ index, upload, data });
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      const { code, message } = error;
      outcomes[index] = { source: one.source ?? null, id: one.id ?? null, status: "error", error: { code, message } };
    }
  }

  const uploads = accepted.map(({ upload }) => upload);
  const wanted = await corpus.wanted(uploads.map((upload) => ({ ...upload, label: undefined })));
  const writes = new Map(accepted.filter((_, at) => wanted[at]).map(({ upload, data }) => [keyOf(upload), data]));
  await pMap(writes, ([key, data]) => bucket.put(key, data), CONNECTIONS);
  const placed = await corpus.add(uploads.map((upload, at) => ({ ...upload, written: wanted[at]! })));
  // Another request may have stored the same bytes under another id meanwhile.
  await bucket.delete(uploads.filter(({ id }, at) => wanted[at] && placed[at]!.id !== id).map(keyOf));
  for (const [at, { index }] of accepted.entries()) outcomes[index] = placed[at]!;
  return outcomes;
}
