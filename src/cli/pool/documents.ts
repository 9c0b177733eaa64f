// A thread cannot be sent a document's `load`. It gets the file's path, or else the bytes.
import type { CorpusDocument } from "../../schema/corpus.ts";
import { fileDocument } from "../corpus-folder.ts";

type SentDocument = Omit<CorpusDocument, "load"> & { path?: string; body?: Uint8Array | string };

export const toSent = (item: unknown) =>
  withDocuments(item, async ({ load, ...rest }: CorpusDocument) =>
    "path" in rest ? rest : { ...rest, body: await load() },
  );

export const fromSent = (item: unknown) =>
  withDocuments(item, ({ path, body, ...rest }: SentDocument) => ({
    ...rest,
    load: path ? fileDocument(path, rest.id).load : async () => body,
  }));

/** Changes the documents of an item that is a corpus or a source. */
async function withDocuments<From>(item: unknown, change: (document: From) => unknown): Promise<unknown> {
  const { sources, documents } = item as { sources?: unknown[]; documents?: From[] };
  if (sources) return { ...item!, sources: await Promise.all(sources.map((each) => withDocuments(each, change))) };
  return documents ? { ...item!, documents: await Promise.all(documents.map(change)) } : item;
}
