import { GleanerError } from "../util/errors.ts";

export type Fields = Record<string, string | string[] | number | boolean | null | undefined>;

/** One line of JSON. Give it names and counts, never a document's text, URL or id, and never a token. */
export function log(event: string, fields: Fields): void {
  console.log(JSON.stringify({ event, ...fields }));
}

/** For the domain's object. A line that it writes is stored without the URL or the mail addresses of its caller. */
export const logApart = (_stores: unknown, event: string, fields: Fields) => log(event, fields);

/** A message can quote the input, so only the error's kind and place are logged. */
export function describeError(error: unknown): Fields {
  const kind = error instanceof GleanerError ? error.code : error instanceof Error ? error.name : typeof error;
  const stack = error instanceof Error ? error.stack?.replace(error.message, "") : undefined;
  return { error: kind, at: stack?.match(/(?<=^ +at ).+/gm)?.slice(0, 5) };
}

export function logError(event: string, error: unknown, fields: Fields = {}): void {
  console.error(JSON.stringify({ event, ...fields, ...describeError(error) }));
}
