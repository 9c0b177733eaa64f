import pMap from "p-map";
import type { z } from "zod";
import { REQUEST_LIMITS } from "../../api/limits.ts";
import { tidyName } from "../../api/names.ts";
import type { outcomeShape, uploadShape } from "../../api/upload.ts";
import { mediumOf } from "../../document/decode.ts";
import { hostOf, readDocument } from "../../document/read.ts";
import { toDocument } from "../../schema/input.ts";
import type { Label } from "../../schema/labels.ts";
import { entry } from "../../util/collections.ts";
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
  const source =
    (document.source?.trim() ? document.source : hostOf(document.url)) ?? (await readDocument(document)).host;
  if (!source)
    throw new GleanerError("invalid_request", "Nothing tells the document's source. Give its source or url.");
  const { data, content } = storedForm(document);
  const id = checkName("id", document.id ?? `${content.hash}.${ending}`);
  checkName("source", tidyName(source));
  const label = fields && checkLabel({ url: document.url, fetchedAt: document.fetchedAt, fields, also, partial });
  return { data, upload: { ...content, source, id, label, host: hostOf(document.url) } };
}

/** Stores documents and their labels. One that is refused does not stop the others, and a call can be repeated safely. */
export async function upload({ bucket, keys, state }: Domain, given: Given[]): Promise<Outcome[]> {
  const { corpus } = state;
  const keyOf = ({ source, id }: Upload) => keys.source(source).document(id);
  const outcomes: Outcome[] = [];
  const refuse = (index: number, { code, message }: GleanerError) => {
    const { source = null, id = null } = given[index]!;
    outcomes[index] = { source, id, status: "error", error: { code, message } };
  };
  const prepared: { index: number; upload: Upload; data: Uint8Array }[] = [];
  for (const [index, one] of given.entries()) {
    try {
      prepared.push({ index, ...(await prepare(one)) });
    } catch (error) {
      if (!(error instanceof GleanerError)) throw error;
      refuse(index, error);
    }
  }

  const addresses = await corpus.addressesOf(prepared.map(({ upload: { source, id } }) => ({ source, id })));
  const hashes = new Map<string, string>();
  const accepted = prepared.filter(({ index, upload }, at) => {
    const isAlone = entry(hashes, keyOf(Object.assign(upload, addresses[at])), () => upload.hash) === upload.hash;
    if (!isAlone)
      refuse(index, new GleanerError("conflict", "Another document of this request has the same source and id."));
    return isAlone;
  });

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
