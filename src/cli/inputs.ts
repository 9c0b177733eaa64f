// Turns paths into documents, one at a time: files, folders, URLs, standard input, gzip, mbox and WARC.
import { createReadStream, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { splitMailbox } from "../document/mail/mailbox.ts";
import { LIMITS } from "../schema/limits.ts";
import { GleanerError } from "../util/errors.ts";
import { isGzip } from "../util/gzip.ts";
import { isMboxName, opensAsMbox } from "../util/mbox.ts";
import { collect } from "./collect.ts";
import { isFolder, unreadable, walk } from "./files.ts";
import type { Input } from "./input.ts";
import type { Fetcher, FetchOptions } from "./web/fetcher.ts";

const CONTENT_TYPES = new Map([
  ["html", "text/html"],
  ["htm", "text/html"],
  ["xhtml", "text/html"],
  ["eml", "message/rfc822"],
  ["txt", "text/plain"],
  ["pdf", "application/pdf"],
]);

const PEEKED_BYTES = 512;

export const DOCUMENT_ENDINGS = [...CONTENT_TYPES.keys(), "mbox"].map((ending) => `.${ending}`).join(", ");

export const contentTypeOf = (name: string): string | undefined =>
  CONTENT_TYPES.get(name.toLowerCase().match(/\.(\w+)(?:\.gz)?$/)?.[1] ?? "");

export const isWebAddress = (path: string): boolean => /^https?:\/\//i.test(path);

const isWarcName = (name: string) => /\.warc(?:\.gz)?$/i.test(name);

/** The documents at `paths`, in order. One that cannot be read comes as an error in its place. */
export async function* readInputs(paths: string[], options: FetchOptions = {}): AsyncGenerator<Input> {
  if (paths.length === 0 && process.stdin.isTTY) {
    throw new GleanerError("no_documents", "Name files, folders or URLs, or pipe a document to standard input.");
  }
  let fetcher: Fetcher | undefined;
  for (const path of paths.length ? paths : ["-"]) {
    if (isWebAddress(path)) {
      fetcher ??= new (await import("./web/fetcher.ts")).Fetcher(options);
      yield await fetcher.get(path);
    } else if (path === "-") yield* orError(path, readStream(path, process.stdin));
    else yield* orError(path, (await isFolder(path)) ? readFolder(path) : readDocuments(path));
  }
}

/** The one document in a file, the pages of a WARC, or the mails of an mbox as `id#1`, `id#2`… */
export async function* readDocuments(path: string, id = path): AsyncGenerator<Input> {
  const contentType = contentTypeOf(id);
  // Streaming a page takes longer than extracting it.
  const body = contentType && isSmallFile(path) ? readFileSync(path) : undefined;
  if (body && !isGzip(body)) yield* splitMailbox({ id, body, contentType });
  else yield* readStream(id, createReadStream(path));
}

function isSmallFile(path: string): boolean {
  const stats = statSync(path);
  return stats.isFile() && stats.size <= LIMITS.documentBytes;
}

async function* orError(id: string, inputs: AsyncIterable<Input>): AsyncGenerator<Input> {
  try {
    yield* inputs;
  } catch (error) {
    yield { id, error: unreadable(id, error) };
  }
}

async function* readFolder(folder: string): AsyncGenerator<Input> {
  let found = false;
  for await (const name of walk(folder)) {
    if (!contentTypeOf(name) && !isMboxName(name) && !isWarcName(name)) continue;
    found = true;
    const path = join(folder, name);
    yield* orError(path, readDocuments(path));
  }
  if (!found)
    throw new GleanerError("no_documents", `${folder} holds no file that ends in ${DOCUMENT_ENDINGS}, .warc.`);
}

async function* readStream(id: string, stream: Readable): AsyncGenerator<Input> {
  let { head, chunks } = await peek(stream);
  if (isGzip(head)) {
    // The pipeline's errors surface where its output is read.
    ({ head, chunks } = await peek(pipeline(chunks, createGunzip(), () => {})));
  }
  const contentType = contentTypeOf(id);
  if (!contentType && opensAsMbox(head.toString("latin1", 0, PEEKED_BYTES))) {
    const { mboxReader } = (await import("mbox-reader")).default;
    let number = 0;
    for await (const { content } of mboxReader(Readable.from(chunks))) {
      yield { id: `${id}#${++number}`, body: content, contentType: "message/rfc822" };
    }
  } else if (!contentType && head.toString("latin1", 0, 5) === "WARC/") {
    yield* (await import("./web/warc.ts")).readWarc(id, chunks);
  } else if (isWarcName(id)) {
    throw new GleanerError("no_documents", `${id} is no WARC file: it does not start with "WARC/".`);
  } else if (isMboxName(id)) {
    throw new GleanerError(
      "no_documents",
      `${id} is no mbox: it does not start with a "From " line that ends in LF or CRLF.`,
    );
  } else yield* splitMailbox({ id, body: await collect(chunks, LIMITS.mailBytes), contentType });
}

/** A stream's first bytes, and the whole stream again. */
async function peek(stream: Readable): Promise<{ head: Buffer; chunks: AsyncIterable<Buffer> }> {
  const rest: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < PEEKED_BYTES) {
    const next = await rest.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* chunks() {
    try {
      yield head;
      yield* rest;
    } finally {
      stream.destroy();
    }
  }
  return { head, chunks: chunks() };
}
