// What a live response and an archived one have in common.
import { STATUS_CODES } from "node:http";
import { GleanerError } from "../../util/errors.ts";

const DOCUMENT_TYPE = /^\s*(?:text\/(?:html|plain)|application\/(?:xhtml\+xml|pdf)|message\/rfc822)\b/i;

/** A response without a type may be a document. Its bytes will tell. */
export const isDocumentType = (contentType?: string): boolean => !contentType || DOCUMENT_TYPE.test(contentType);

export const httpError = (status: number): GleanerError =>
  new GleanerError("http_error", `The server answered ${`${status} ${STATUS_CODES[status] ?? ""}`.trim()}.`);
