import { brotliDecompressSync } from "node:zlib";
import { AsyncIterReader, type LimitReader, WARCParser, type WARCRecord } from "warcio";
import { LIMITS } from "../../schema/limits.ts";
import { GleanerError } from "../../util/errors.ts";
import { collect } from "../collect.ts";
import { unreadable } from "../files.ts";
import type { Input } from "../input.ts";
import { plural, warn } from "../terminal.ts";
import { httpError, isDocumentType } from "./response.ts";

/** The pages among an archive's responses, each named by its URL. `chunks` are no longer gzipped. */
export async function* readWarc(path: string, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Input> {
  let passed = 0;
  for await (const record of new WARCParser(new AsyncIterReader(chunks, null))) {
    // The parser would take the rest of the file for this record's headers.
    if (!/^\d+$/.test(record.warcHeader("Content-Length") ?? ""))
      throw new GleanerError(
        "unreadable_file",
        `${path} is damaged, as a WARC file is when its line ends are changed.`,
      );
    const block = record.reader as LimitReader;
    const isResponse = record.warcType === "response";
    const input = isResponse ? await pageIn(record) : undefined;
    // The parser's own skipping never ends on an archive that is cut short.
    for await (const _ of block);
    if (block.limit > 0) throw new GleanerError("unreadable_file", `${path} ends in the middle of a record.`);
    if (input) yield input;
    else if (isResponse) passed++;
  }
  if (passed) warn(`${path}: passed over ${plural(passed, "response")} without a page, such as redirects and images.`);
}

async function pageIn(record: WARCRecord): Promise<Input | undefined> {
  const { warcTargetURI: url, warcDate, httpHeaders } = record;
  if (!url?.startsWith("http") || !httpHeaders) return undefined;
  const status = Number(httpHeaders.statusCode);
  const contentType = httpHeaders.headers.get("Content-Type") ?? undefined;
  if (!isDocumentType(contentType) || (status >= 300 && status < 400)) return undefined;
  if (status >= 400) return { id: url, error: httpError(status) };
  if (record.warcHeader("WARC-Truncated")) warn(`warning: ${url}: The archive holds only the start of this page.`);
  try {
    const stored = await collect(record, LIMITS.documentBytes);
    // warcio undoes chunking, gzip and deflate, but not Brotli.
    const isBrotli = httpHeaders.headers.get("Content-Encoding") === "br";
    const body = isBrotli ? brotliDecompressSync(stored, { maxOutputLength: LIMITS.documentBytes }) : stored;
    return { id: url, body, contentType, url, fetchedAt: warcDate ?? undefined };
  } catch (error) {
    return { id: url, error: unreadable(url, error) };
  }
}
