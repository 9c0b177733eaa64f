// Embedded data as schema.org has it: which property a value is, and whether of the page's own entity.

import { type Document, derived, elementOf, Flag, type Node, textOf } from "../../document/tree.ts";
import { headlineOf } from "../../template/headline.ts";
import { repetitionsOf } from "../../template/repetition.ts";
import { hashText } from "../../util/hash.ts";
import { squeeze } from "../../util/squeeze.ts";

/** Entities that stand beside a page's own, or that only say where it is. */
const BYSTANDER = /breadcrumb|list|website|navigation|wp[a-z]+|image|person|organi[sz]ation|action|faq|video/i;
const WEB_PAGE = /page$/i;
/** Properties that lead to other entities of the page's own kind. */
const ELSEWHERE =
  /^(?:item(?:ListElement)?$|reviews?$|comments?$|isPartOf|potentialAction|shippingDetails)|related|similar|recommend|suggest|accessor|breadcrumb/i;
/** Keys that only hold the value of the property around them, as `name` does in `author`. */
const HOLDER = /^(?:name|value|url|text|content|contentUrl|amount|item|itemListElement|src)$/;
/** Properties whose members are the entity's own. */
const SAME_ENTITY = /^(?:mainEntity|hasVariant|product|data|props|pageProps)$/;

const NAMESPACE = /^(?:(?:og|product|article|twitter|book|dc|dcterms|sailthru|parsely|citation)[:._-])+/i;

/** How surely an embedded value is of the page's own entity. */
const OWN = { named: 1, unnamed: 0.8, page: 0.6, meta: 0.6, untyped: 0.4, bystander: 0.2, other: 0 };

/** The ways in which data is embedded, the more structured the higher. */
const EMBEDDING = { url: 0.25, json: 0.5, meta: 0.75, link: 0.75, "json-ld": 1 } as Record<string, number>;

/** Embedded data hangs in the head: a block, in it the entities, and in those their members. */
const BLOCK_DEPTH = 2;

function ancestorAt(node: Node, depth: number): Node {
  let found = node;
  while (found.depth > depth) found = found.parent!;
  return found;
}

export function embeddingOf(node: Node): number {
  return node.flags & Flag.embedded ? (EMBEDDING[ancestorAt(node, BLOCK_DEPTH).tag] ?? EMBEDDING.json!) : 0;
}

export const propertyHash = (key: string) => hashText(squeeze(key));

/** The key whose value this is. Markup inside a value has no keys. */
export function memberOf(node: Node): Node {
  let member = elementOf(node);
  while (member.name !== member.tag && member.depth > BLOCK_DEPTH) member = member.parent!;
  return member;
}

/** The property that a node states: its key in embedded data, or its `itemprop` or `rel`. */
export function propertyOf(node: Node): string {
  if (!(node.flags & Flag.embedded)) {
    const named: string[] = [];
    for (let each: Node | undefined = elementOf(node); each && each.depth > node.depth - 5; each = each.parent) {
      const { itemprop, rel } = each.details ?? {};
      if (itemprop ?? rel) named.push((itemprop ?? rel)!.split(" ")[0]!);
    }
    return named.find((name) => !HOLDER.test(name)) ?? named[0] ?? "";
  }
  let member = memberOf(node);
  while (HOLDER.test(member.tag) && member.depth > BLOCK_DEPTH + 2 && !SAME_ENTITY.test(member.parent!.tag))
    member = member.parent!;
  return member.tag;
}

/** That of `og:image` is also that of `image`. */
export function propertyHashesOf(node: Node): number[] {
  const property = propertyOf(node);
  return property ? [...new Set([property, property.replace(NAMESPACE, "")])].map(propertyHash) : [];
}

function ofItem(itemtype = ""): number {
  const type = itemtype.slice(itemtype.lastIndexOf("/") + 1);
  return !type || WEB_PAGE.test(type) ? OWN.meta : BYSTANDER.test(type) ? OWN.bystander : OWN.unnamed;
}

/** By node, from 0 to 1: how surely it is a property of the page's own entity. */
export const ownershipOf = derived((document: Document): Float32Array => {
  const ownership = new Float32Array(document.nodes.length);
  const titles = [document.title, textOf(document, headlineOf(document))].map(squeeze);
  const isOwnName = (name: string) =>
    titles.some((title) => title && (title.includes(name.slice(0, 24)) || name.includes(title)));
  const byName = ({ children }: Node) => {
    const name = children.find(({ tag }) => tag === "headline" || tag === "name" || tag === "title");
    return name && isOwnName(squeeze(textOf(document, name).slice(0, 200)));
  };
  const ofEntity = (entity: Node) => {
    const type = entity.classes;
    if (entity.parent!.tag !== "json-ld" && entity.parent!.tag !== "json") return ofItem(entity.details?.itemtype);
    if (BYSTANDER.test(type) && !/listing/i.test(type)) return OWN.bystander;
    if (WEB_PAGE.test(type)) return OWN.page;
    const isNamed = byName(entity);
    return !type
      ? isNamed
        ? OWN.unnamed
        : OWN.untyped
      : isNamed
        ? OWN.named
        : isNamed === false
          ? OWN.page
          : OWN.unnamed;
  };
  for (const node of document.nodes) {
    if (!(node.flags & Flag.embedded) && node.parent) {
      const { itemtype, itemprop } = node.details ?? {};
      const outer = ownership[node.parent.index]!;
      // Of several like items, none is the page's own.
      const ofNew = () =>
        repetitionsOf(document)[node.index] || ELSEWHERE.test(itemprop ?? "") ? OWN.other : ofItem(itemtype);
      ownership[node.index] =
        itemtype && !(outer > OWN.page && itemprop && !ELSEWHERE.test(itemprop))
          ? ofNew()
          : node.details?.rel
            ? outer || OWN.meta
            : outer;
    }
    if (!(node.flags & Flag.embedded) || node.depth <= BLOCK_DEPTH) continue;
    const outer = ownership[node.parent!.index]!;
    if (node.depth === BLOCK_DEPTH + 1) ownership[node.index] = ofEntity(node);
    else if (ELSEWHERE.test(node.name) && !HOLDER.test(node.name)) ownership[node.index] = OWN.other;
    else ownership[node.index] = outer >= OWN.untyped && outer < OWN.unnamed && byName(node) ? OWN.unnamed : outer;
  }
  return ownership;
});
