import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { bodyLimit } from "hono/body-limit";
import { createMiddleware } from "hono/factory";
import type { ZodError } from "zod";
import { GleanerError, messageOf } from "../errors.ts";
import { REQUEST_LIMITS } from "./limits.ts";

/** Undoes gzip if the bytes are that. Past `limit` it stops and throws an error with the given code. */
export function gunzipped(bytes: Uint8Array, limit: number, code: string): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: limit });
  } catch (error) {
    if (error instanceof RangeError)
      throw new GleanerError(code, `After decompression it is over the limit of ${limit} bytes.`);
    throw new GleanerError("invalid_request", `The gzip data is damaged: ${messageOf(error)}`);
  }
}

export const limitBody = bodyLimit({
  maxSize: REQUEST_LIMITS.bytes,
  onError() {
    throw new GleanerError("request_too_large", `The request is over the limit of ${REQUEST_LIMITS.bytes} bytes.`);
  },
});

export async function readBody(request: Request): Promise<Uint8Array> {
  const encoding = request.headers.get("Content-Encoding") ?? "identity";
  if (!/^(?:identity|(?:x-)?gzip)$/i.test(encoding)) {
    throw new GleanerError("unsupported_encoding", `Content-Encoding ${encoding} is not supported. Use gzip or none.`);
  }
  return gunzipped(new Uint8Array(await request.arrayBuffer()), REQUEST_LIMITS.bytes, "request_too_large");
}

/** Decoding anything else as UTF-8 would silently spoil its accented letters. */
function checkUtf8(body: Uint8Array): void {
  if (!isUtf8(body)) throw new GleanerError("invalid_request", "The JSON body is not UTF-8.");
}

export function parseJson(body: Uint8Array): unknown {
  checkUtf8(body);
  try {
    return JSON.parse(new TextDecoder().decode(body));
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
export const jsonBody = createMiddleware(async (c, next) => {
  const body = await readBody(c.req.raw);
  checkUtf8(body);
  const headers = { "Content-Type": "application/json" };
  c.req.raw = new Request(c.req.url, { method: c.req.method, headers, body: body.length > 0 ? body : "{}" });
  await next();
});
