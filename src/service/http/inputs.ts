// The forms in which documents arrive: one as the body, several as JSON, or several as multipart files.

import { REQUEST_LIMITS } from "../../api/limits.ts";
import { splitMailbox } from "../../document/mail/mailbox.ts";
import { batchShape, type InputDocument, toDocument } from "../../schema/input.ts";
import { LIMITS } from "../../schema/limits.ts";
import { GleanerError } from "../../util/errors.ts";
import type { Lease } from "./admission.ts";
import { invalid, parseJson, readBody, unpacked } from "./body.ts";

export function checkCount({ length }: unknown[]): void {
  if (length <= REQUEST_LIMITS.documents) return;
  throw new GleanerError(
    "too_many_documents",
    `The request has ${length} documents; the limit is ${REQUEST_LIMITS.documents}.`,
  );
}

/** What curl and browsers send when they were told no type. */
const UNTYPED = /^(?:application\/(?:x-www-form-urlencoded|octet-stream|(?:x-)?gzip)|$)/i;

const typeOf = (declared: string) => (UNTYPED.test(declared) ? undefined : declared);

/** A list for a batch or an mbox, and otherwise the one document. */
export async function readInputs(request: Request, lease: Lease): Promise<InputDocument | InputDocument[]> {
  const given = await readGiven(request, lease);
  const documents = [given].flat().flatMap(splitMailbox);
  checkCount(documents);
  return Array.isArray(given) || documents.length > 1 ? documents : given;
}

async function readGiven(request: Request, lease: Lease): Promise<InputDocument | InputDocument[]> {
  const contentType = typeOf(request.headers.get("Content-Type") ?? "");
  const body = await readBody(
    request,
    lease,
    /^message\//i.test(contentType ?? "") ? LIMITS.mailBytes : REQUEST_LIMITS.bytes,
  );
  if (contentType && /^multipart\/form-data/i.test(contentType))
    return unpackAll(await readParts(body, contentType), lease);
  const looksLikeBatch = () => /^\s*\{\s*"documents"/.test(new TextDecoder().decode(body.subarray(0, 100)));
  if (!/^application\/(?:[\w.-]+\+)?json/i.test(contentType ?? "") && !looksLikeBatch()) return { body, contentType };
  const { data, error } = batchShape.safeParse(parseJson(body));
  if (error) throw invalid(error);
  checkCount(data.documents);
  return unpackAll(data.documents.map(toDocument), lease);
}

async function readParts(body: Uint8Array, contentType: string): Promise<InputDocument[]> {
  const form = await new Response(body, { headers: { "Content-Type": contentType } }).formData().catch(() => {
    throw new GleanerError("invalid_request", "The multipart body is damaged.");
  });
  const parts = [...form];
  checkCount(parts);
  const documents: InputDocument[] = [];
  for (const [name, part] of parts) {
    if (typeof part === "string") {
      throw new GleanerError("invalid_request", `The part "${name}" is no file. Give source and url in the query.`);
    }
    documents.push({ id: part.name.replace(/\.gz$/i, ""), contentType: typeOf(part.type), body: await part.bytes() });
  }
  return documents;
}

/** Unpacks the gzipped documents of a batch. A damaged archive stays as it is, so that it alone fails, as binary data. */
async function unpackAll(documents: InputDocument[], lease: Lease): Promise<InputDocument[]> {
  let held = 0;
  for (const document of documents) {
    const { body } = document;
    if (typeof body !== "string") {
      document.body = await unpacked(body, Math.max(1, REQUEST_LIMITS.bytes - held), lease, held).catch((error) => {
        if (error.code === "invalid_request") return body;
        const message = `After decompression the documents are over the limit of ${REQUEST_LIMITS.bytes} bytes.`;
        throw error.code === "request_too_large" ? new GleanerError(error.code, message) : error;
      });
    }
    held += document.body.length;
  }
  return documents;
}
