import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { GleanerError } from "../../util/errors.ts";
import { describeError } from "../log.ts";
import type { App } from "./context.ts";
import { logRequest } from "./log-request.ts";

/** Any other code is about a document or schema that cannot be used: 422. */
const STATUS = new Map<string, ContentfulStatusCode>([
  ["invalid_request", 400],
  ["invalid_schema", 400],
  ["invalid_settings", 400],
  ["empty_document", 400],
  ["unauthorized", 401],
  ["forbidden", 403],
  ["not_found", 404],
  ["unknown_domain", 404],
  ["missing_object", 404],
  ["conflict", 409],
  ["request_too_large", 413],
  ["document_too_large", 413],
  ["too_many_documents", 413],
  ["binary_document", 415],
  ["unsupported_encoding", 415],
  ["rate_limited", 429],
  ["internal", 500],
  ["unconfirmed", 500],
  ["damaged_model", 503],
  ["newer_model", 503],
  ["model_too_large", 503],
  ["not_configured", 503],
  ["service_busy", 503],
  ["storage_unavailable", 503],
  ["unhealthy", 503],
]);

const RETRY_AFTER_SECONDS = new Map([
  ["rate_limited", "10"],
  ["service_busy", "2"],
  ["storage_unavailable", "2"],
]);

function asGleanerError(error: unknown, c: Context<App>): GleanerError {
  if (error instanceof GleanerError) return error;
  if (error instanceof HTTPException && error.status < 500) return new GleanerError("invalid_request", error.message);
  logRequest(c, "request_failed", describeError(error));
  return new GleanerError("internal", "The service failed. Its log says where.");
}

/** Every error leaves in one format. */
export function errorResponse(error: unknown, c: Context<App>): Response {
  const { code, message } = asGleanerError(error, c);
  if (code === "unauthorized") c.header("WWW-Authenticate", "Bearer");
  c.header("Retry-After", RETRY_AFTER_SECONDS.get(code));
  return c.json({ error: { code, message } }, STATUS.get(code) ?? 422);
}
