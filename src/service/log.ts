import { GleanerError } from "../util/errors.ts";

type Fields = Record<string, string | number | boolean | null | undefined>;

/** One line of JSON. Give it names and counts, never a document's text, URL or id, and never a token. */
export function log(event: string, fields: Fields): void {
  console.log(JSON.stringify({ event, ...fields }));
}

/** A message can quote the input, so only the error's kind and place are logged. */
export function logError(event: string, error: unknown, fields: Fields = {}): void {
  const kind = error instanceof GleanerError ? error.code : error instanceof Error ? error.name : typeof error;
  const stack = error instanceof Error ? error.stack?.replace(error.message, "") : undefined;
  console.error(JSON.stringify({ event, ...fields, error: kind, at: stack?.match(/(?<=^ +at ).+/gm)?.slice(0, 5) }));
}
