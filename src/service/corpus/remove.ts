import { decodeText } from "../../document/decode.ts";
import { linesOf, parseJsonLines } from "../../schema/labels.ts";
import type { Stores } from "../object/stores.ts";
import { forgetQuotes } from "../sources/manage.ts";
import { LABELS_FILE } from "../storage/keys.ts";
import type { Address } from "./corpus.ts";

/** Deletes a document with its label, and with its line in a label file in the bucket. */
export async function removeDocument(stores: Stores, given: Address): Promise<void> {
  const address = stores.corpus.get(given);
  await dropLabelLines(stores, address.source, (_, page) => page === address.id);
  stores.labelFiles.forgetDocument(address);
  await discardDocument(stores, address);
}

/** Deletes a document with its label, and all that quotes it. */
export async function discardDocument(stores: Stores, address: Address): Promise<void> {
  const { bucket, corpus, corrections } = stores;
  await bucket.delete([corpus.get(address).key]);
  corpus.remove(address);
  corrections.forgetDocument(address);
  forgetQuotes(stores, address);
}

export async function dropLabelLines(
  { bucket, keys }: Stores,
  source: string,
  isDropped: (line: string, page: unknown) => boolean,
): Promise<void> {
  const key = keys.source(source).document(LABELS_FILE);
  const body = await bucket.find(key);
  if (!body) return;
  const lines = linesOf(decodeText({ body }));
  const pageOf = (line: string) => parseJsonLines(line).find((read) => "page" in read)?.page;
  const kept = lines.filter((line) => !isDropped(line, pageOf(line)));
  if (kept.length < lines.length) await bucket.put(key, kept.join("\n"));
}
