// What documents are, apart from their values.

import { z } from "zod";
import type { Document, Node } from "../document/tree.ts";
import { Flag, textOf } from "../document/tree.ts";
import { splitLanguage } from "../locale/language.ts";
import { compareText } from "../util/collections.ts";
import { hashText } from "../util/hash.ts";
import { ownershipOf } from "./features/entities.ts";
import { RELEVANCE } from "./tuning.ts";

/** What one labelled source is: the languages of its documents, and what their markup says that they are. */
export const natureShape = z.object({ languages: z.array(z.string()), types: z.array(z.int()) });
type Nature = z.infer<typeof natureShape>;

/** From 0 up: how sure the classifier is of a document's values, and how like the column's they and their settings are. */
const supportShape = z.object({ sureness: z.number(), likeness: z.number() });
export type Support = z.infer<typeof supportShape>;

export const relevanceShape = natureShape.extend({ usual: supportShape, topic: z.array(z.int()).default([]) });
export type Relevance = z.infer<typeof relevanceShape>;

const GENERIC_TYPE = /^(?:website|webpage|object)$/;

/** The types of schema.org and Open Graph that a page gives its own entity. */
function typesOf(document: Document): number[] {
  const ownership = ownershipOf(document);
  const isOwn = ({ index }: Node) => ownership[index]! > RELEVANCE.ownEntity;
  const types = document.nodes
    .filter((node) => node.name === "og:type" || (isOwn(node) && !isOwn(node.parent!)))
    .map((node) =>
      node.name === "og:type"
        ? textOf(document, node)
        : (node.details?.itemtype ?? (node.flags & Flag.embedded ? node.classes : "")),
    );
  const names = types.map((type) => type.toLowerCase().split("/").at(-1)!);
  return [...new Set(names.filter((name) => name && !GENERIC_TYPE.test(name)).map((name) => hashText(name)))];
}

export function natureOf(documents: Document[]): Nature {
  const languages = documents.flatMap(({ context }) =>
    context.language ? splitLanguage(context.language).language : [],
  );
  return { languages: [...new Set(languages)].sort(compareText), types: [...new Set(documents.flatMap(typesOf))] };
}
