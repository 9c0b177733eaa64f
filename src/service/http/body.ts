import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { createMiddleware } from "hono/factory";
import type { ZodError } from "zod";
import { REQUEST_LIMITS } from "../../api/limits.ts";
import { decodeAs } from "../../document/decode.ts";
import { GleanerError, messageOf } from "../../util/errors.ts";
import { isGzip } from "../../util/gzip.ts";
import { Lease } from "./admission.ts";
import type { App } from "./context.ts";

/** Undoes gzip if the bytes are that. Past `limit` it stops and throws an error with the given code. */
export function gunzipped(bytes: Uint8Array, limit: number, code: string): Uint8Array {
  if (!isGzip(bytes)) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: limit });
  } catch (error) {
    if (error instanceof RangeError)
      throw new GleanerError(code, `After decompression it is over the limit of ${limit} bytes.`);
    throw new GleanerError("invalid_request", `The gzip data is damaged: ${messageOf(error)}`);
  }
}

/** Like `gunzipped`, once the request may hold the outcome beside the `held` bytes that it has. */
export async function unpacked(bytes: Uint8Array, limit: number, lease: Lease, held: number): Promise<Uint8Array> {
  if (!isGzip(bytes)) return bytes;
  // gzip ends with its size, which is too small for files that were joined.
  const claimed = bytes.length < 4 ? 0 : Buffer.from(bytes.subarray(-4)).readUInt32LE();
  async function within(size: number) {
    await lease.hold(held + size);
    return lease.own(gunzipped(bytes, size, "request_too_large"));
  }
  return claimed > 0 && claimed < limit ? within(claimed).catch(() => within(limit)) : within(limit);
}

export const admit = createMiddleware<App>((c, next) =>
  Lease.during(c.executionCtx, (lease) => {
    c.set("lease", lease);
    return next();
  }),
);

function holdBody(lease: Lease, bytes: number, limit: number): Promise<void> {
  if (bytes <= limit) return lease.hold(bytes);
  throw new GleanerError("request_too_large", `The request is over the limit of ${limit} bytes.`);
}

async function receive(request: Request, lease: Lease, limit: number): Promise<Uint8Array> {
  const length = request.headers.get("Content-Length");
  if (length !== null) return holdBody(lease, Number(length), limit).then(() => request.bytes());
  const chunks: Uint8Array[] = [];
  let received = 0;
  for await (const chunk of request.body ?? []) {
    received += chunk.length;
    await holdBody(lease, received, limit);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readBody(
  request: Request,
  lease: Lease,
  limit: number = REQUEST_LIMITS.bytes,
): Promise<Uint8Array> {
  const encoding = request.headers.get("Content-Encoding") ?? "identity";
  if (!/^(?:identity|(?:x-)?gzip)$/i.test(encoding)) {
    throw new GleanerError("unsupported_encoding", `Content-Encoding ${encoding} is not supported. Use gzip or none.`);
  }
  const body = lease.own(await receive(request, lease, limit));
  return unpacked(body, limit, lease, body.length);
}

/** Decoding anything else as UTF-8 would silently spoil its accented letters. */
function checkUtf8(body: Uint8Array): void {
  if (!isUtf8(body)) throw new GleanerError("invalid_request", "The JSON body is not UTF-8.");
}

export function parseJson(body: Uint8Array): unknown {
  checkUtf8(body);
  try {
    return JSON.parse(decodeAs("UTF-8", body));
  } catch (error) {
    throw new GleanerError("invalid_request", `The body is not valid JSON: ${messageOf(error)}`);
  }
}

export function invalid({ issues }: ZodError): GleanerError {
  const causes = issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  return new GleanerError("invalid_request", causes.join("; "));
}

/** Hands the validator JSON whatever the content type says, since `curl -d` calls it a form. No body counts as `{}`. */
export const jsonBody = createMiddleware<App>(async (c, next) => {
  const body = await readBody(c.req.raw, c.var.lease);
  checkUtf8(body);
  const headers = { "Content-Type": "application/json" };
  c.req.raw = new Request(c.req.url, { method: c.req.method, headers, body: body.length > 0 ? body : "{}" });
  await next();
});
