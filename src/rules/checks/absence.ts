// A few labels that all say `null` do not prove that a template never has the value. A page that has a place of a new
// kind is worth the classifier's look.

import { type Document, Flag, type Node } from "../../document/tree.ts";
import type { Column } from "../../schema/columns.ts";
import { allMentions, isStrong } from "../../template/mentions.ts";
import { surroundingsOf } from "../../template/surroundings.ts";
import { hashText, mix } from "../../util/hash.ts";
import { isLink, strictTypeOf } from "../../values/index.ts";

const MAX_KINDS = 500;

function placesFor(document: Document, column: Column): Node[] {
  const type = strictTypeOf(column);
  const nodes = type
    ? allMentions(document, type)
        .filter(isStrong)
        .map(({ node }) => node)
    : isLink(column)
      ? document.nodes.filter(({ link }) => link)
      : document.leaves;
  return nodes.filter(({ flags }) => !(flags & (Flag.chrome | Flag.hidden)));
}

function kindOfPlace(document: Document, node: Node): number {
  const around = surroundingsOf(document);
  const { tag } = node.link ? node : node.parent!;
  return mix(hashText(tag, around.kind(node)), around.phrase(around.label(node)));
}

/** Undefined if there are too many to store, and for mail, whose labels may be data. */
export function kindsOfPlaces(documents: Document[], column: Column): number[] | undefined {
  if (documents[0]!.kind === "mail") return undefined;
  const kinds = new Set(
    documents.flatMap((document) => placesFor(document, column).map((node) => kindOfPlace(document, node))),
  );
  return kinds.size > MAX_KINDS ? undefined : [...kinds];
}

export function newPlaces(document: Document, column: Column, kinds: number[]): Node[] {
  const known = new Set(kinds);
  return placesFor(document, column).filter((node) => !known.has(kindOfPlace(document, node)));
}
