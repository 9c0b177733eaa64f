import type { InputDocument, Result } from "../types.ts";
import type { Reader, ReadingOptions } from "./reader.ts";
import { connect, type ServiceOptions } from "./remote/service.ts";

/** With the largest document added and in base64, a request is still under the service's limit. */
const REQUEST_BYTES = 6 * 2 ** 20;

export async function serviceReader(domain: string, options: ReadingOptions & ServiceOptions): Promise<Reader> {
  const service = await connect(domain, options);
  const query = { source: options.source, url: options.url, each: options.each ? "true" : undefined };

  async function send(documents: InputDocument[]): Promise<Result[]> {
    const encoded = documents.map((document) => ({
      ...document,
      body: Buffer.from(document.body).toString("base64"),
      encoding: "base64",
    }));
    return (
      await service.call<{ results: Result[] }>(["extract"], { method: "POST", query, json: { documents: encoded } })
    ).results;
  }

  async function read(documents: InputDocument[]): Promise<Result[]> {
    const results: Result[] = [];
    let bytes = 0;
    for (const [index, { body }] of documents.entries()) {
      bytes += body.length;
      if (bytes < REQUEST_BYTES && index < documents.length - 1) continue;
      results.push(...(await send(documents.slice(results.length, index + 1))));
      bytes = 0;
    }
    return results;
  }

  // An empty document checks the token and the domain before any file is read, and its record names the columns.
  const [{ model, record }] = (await send([{ body: "" }])) as [Result];
  return { model, headings: Object.keys(record).map((name) => ({ name })), read };
}
