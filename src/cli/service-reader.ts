import type { InputDocument } from "../schema/input.ts";
import type { Result } from "../schema/result.ts";
import { batched } from "../util/batched.ts";
import type { Reader, ReadingOptions } from "./reader.ts";
import { connect, type ServiceOptions } from "./remote/service.ts";

/** In base64 this, like the largest document alone, is under the service's limit. */
const REQUEST = { items: 400, bytes: 8 * 2 ** 20 };

export async function serviceReader(domain: string, options: ReadingOptions & ServiceOptions): Promise<Reader> {
  const service = await connect(domain, options);
  const query = {
    source: options.source,
    url: options.url,
    fetchedAt: options.fetchedAt,
    each: options.each ? "true" : undefined,
  };

  async function send(documents: InputDocument[]): Promise<Result[]> {
    const encoded = documents.map((document) => ({
      ...document,
      body: Buffer.from(document.body).toString("base64"),
      encoding: "base64",
    }));
    const call = { method: "POST", query, json: { documents: encoded } };
    const { results } = await service.call<{ results: Result[] }>(["extract"], call);
    // The service reads some of every request, so this ends.
    const isLeft = ({ error }: Result) => error?.code === "over_budget";
    const left = documents.filter((_, at) => isLeft(results[at]!));
    const again = left.length > 0 ? await send(left) : [];
    return results.map((result) => (isLeft(result) ? again.shift()! : result));
  }

  async function read(documents: InputDocument[]): Promise<Result[]> {
    const results: Result[] = [];
    for (const batch of batched(documents, ({ body }) => body.length, REQUEST)) results.push(...(await send(batch)));
    return results;
  }

  // An empty document checks the token and the domain before any file is read, and its evidence names the columns.
  const [{ model, evidence }] = (await send([{ body: "" }])) as [Result];
  return { model, headings: pathsIn(evidence).map((path) => ({ name: path.join("."), path })), read };
}

function pathsIn(evidence: object): string[][] {
  return Object.entries(evidence).flatMap(([key, inner]) =>
    typeof inner.reason === "string" ? [[key]] : pathsIn(inner).map((path) => [key, ...path]),
  );
}
