import { readDocument } from "../../../document/read.ts";
import { inputOf } from "../../../pipeline/probe.ts";
import { tally } from "../../../util/collections.ts";
import type { SourceReader } from "../../corpus/source-reader.ts";
import { passOver } from "../../storage/retry.ts";

const READ = 6;

/** A host that fewer pages name may be that of the site from which one of them was copied. */
const LEAST_SHARE = 1 / 3;

/** The hosts that a source's documents were uploaded from, and those that they name as their own or their sender's. */
export async function hostsOf(reader: SourceReader): Promise<string[]> {
  const { name, documents } = reader.source(reader.listed.slice(0, READ));
  const named: string[] = [];
  for (const document of documents) {
    const host = (await readDocument(await inputOf(name, document), { embedded: false }).catch(passOver))?.host;
    if (host) named.push(host);
  }
  const common = [...tally(named)].filter(([, times]) => times >= LEAST_SHARE * documents.length);
  return [...reader.listed.flatMap(({ host }) => host ?? []), ...common.map(([host]) => host)].sort();
}
