// Aligning holds the trees of all its documents at once, so a large batch is read in parts.

import { bufferOf } from "../../document/decode.ts";
import type { Model } from "../../model/model.ts";
import { sourceOf } from "../../pipeline/sources.ts";
import type { InputDocument } from "../../schema/input.ts";
import { groupBy, sum } from "../../util/collections.ts";

/** Bytes of heap, as measured: for a node, for a byte of the document, and what a part may take. */
const HEAP = { node: 280, byte: 2, part: 24 * 2 ** 20 };

function count(body: string, character: string): number {
  let found = 0;
  for (let at = body.indexOf(character); at >= 0; at = body.indexOf(character, at + 1)) found++;
  return found;
}

/** A tree has about one node for each tag or, in plain text and encoded mail, for each line. */
export function heapOf({ body }: InputDocument): number {
  // In workerd each search of a Buffer is a costly native call, and one of a string is not.
  const searchable = typeof body === "string" ? body : bufferOf(body)!.toString("latin1");
  return HEAP.node * Math.max(count(searchable, "<"), count(searchable, "\n")) + HEAP.byte * body.length;
}

/** The positions of the documents in each part. A source stays together if it fits, and is else cut evenly. */
export function partsOf(documents: InputDocument[], model?: Model): number[][] {
  if (documents.length < 2) return [[...documents.keys()]];
  const heaps = documents.map(heapOf);
  if (sum(heaps, (heap) => heap) <= HEAP.part) return [[...documents.keys()]];
  const bySource = groupBy(documents.keys(), (at) => sourceOf(documents[at]!, undefined, model));
  return [...bySource.values()].flatMap((positions) => {
    const total = sum(positions, (at) => heaps[at]!);
    const share = total / Math.ceil(total / HEAP.part);
    let before = 0;
    const parts = groupBy(positions, (at) => {
      before += heaps[at]!;
      return Math.floor((before - heaps[at]! / 2) / share);
    });
    return [...parts.values()];
  });
}
