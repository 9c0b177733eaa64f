// Chooses the known documents to time, and checks on the way that landmarks change no result.
import { isDeepStrictEqual } from "node:util";
import { groupBy, spread } from "../src/util/collections.ts";

const TIMED_OF_SOURCE = 10;

/** The held-out documents that rules read, each with its result. Fails if reading one in full gives another. */
export async function readBothWays(arena, { name, model, sources }, isWanted) {
  const documents = sources.flatMap((source) => (source.isKnown ? source.documents : [])).filter(isWanted);
  const heat = { model, documents };
  const [results, wholes] = [await arena.read(heat, "gleaner"), await arena.read(heat, "whole")];
  for (const [at, { source, id }] of documents.entries()) {
    for (const part of ["status", "record", "evidence"]) {
      if (isDeepStrictEqual(results[at][part], wholes[at][part])) continue;
      console.error(`${name}/${source}/${id}: landmarks and the full read differ in the ${part}.`);
      process.exitCode = 1;
    }
  }
  return documents
    .map((document, at) => ({ ...document, result: results[at] }))
    .filter(({ result }) => result.method === "rules");
}

/** Few enough of each source that none outweighs the others. */
export const sampleOf = (documents) =>
  [...groupBy(documents, ({ source }) => source).values()].flatMap((own) => spread(own, TIMED_OF_SOURCE));
