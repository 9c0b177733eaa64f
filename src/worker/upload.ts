import { z } from "@hono/zod-openapi";
import pMap from "p-map";
import { mediumOf } from "../document/decode.ts";
import { hostOf, readDocument } from "../document/read.ts";
import { inputShape, toDocument } from "../schema/input.ts";
import type { Label } from "../schema/labels.ts";
import { labelShape } from "../schema/labels.ts";
import { Bucket } from "../store/bucket.ts";
import { domainState } from "../store/client.ts";
import type { Env } from "../store/env.ts";
import { ENDINGS, LABELS_FILE, r2Keys, toSegment } from "../store/keys.ts";
import { CONNECTIONS } from "../store/retry.ts";
import type { Upload } from "../store/state/corpus.ts";
import { GleanerError } from "../util/errors.ts";
import { storedForm } from "./content.ts";
import { REQUEST_LIMITS } from "./limits.ts";

export const uploadShape = inputShape.extend(labelShape.omit({ url: true }).partial().shape);

export const outcomeShape = z.object({
  source: z.string().nullable(),
  id: z.string().nullable().describe("For a duplicate, that of the document which it repeats."),
  status: z.enum(["stored", "replaced", "duplicate", "error"]),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});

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
  const label = fields && checkLabel({ url: document.url, fields, also, partial });
  return { data, upload: { ...content, source: checkName("source", source), id, label } };
}

/** Stores documents and their labels. One that is refused does not stop the others, and a call can be repeated safely. */
export async function upload(env: Env, domain: string, given: Given[]): Promise<Outcome[]> {
  const { corpus } = domainState(env, domain);
  const bucket = new Bucket(env);
  const keyOf = ({ source, id }: Upload) => r2Keys(domain).source(source).document(id);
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
