// Which places of a template are worth making fields of.

import { type Document, elementOf, Flag, isLeaf, leafCount, type Node, textOf } from "../document/tree.ts";
import { entry, groupBy, sum, tally } from "../util/collections.ts";
import { mix } from "../util/hash.ts";
import { headlineOf } from "./headline.ts";
import { MAX_PART_LENGTH } from "./parts.ts";
import { surroundingsOf } from "./surroundings.ts";

/** One node, or none, from each document. */
export type Place = (Node | undefined)[];

/** In texts from the headline. */
const NEAR = { from: -12, to: 40 };
export const MIN_FOR_CONSTANT = 4;
const MAX = { elementLeaves: 120, elementLength: 12_000 };
const INSTRUCTION =
  /^(?:viewport|robots|(?:google|bing|msn)bot|generator|referrer|theme-color|csrf.*|msapplication-.*)$|-verification$/i;
const WRITTEN_URL = /^(?:https?:\/\/|www\.|\/\/)\S+$/;

function labelOf(document: Document, node: Node): number {
  const around = surroundingsOf(document);
  return around.phrase(around.label(node));
}

export function haveDifferentLabels(document: Document, nodes: Node[]): boolean {
  let first = 0;
  return nodes.some((node) => {
    const label = labelOf(document, node);
    first ||= label;
    return label !== 0 && label !== first;
  });
}

/** Whether some of these texts are the parts of one sentence, on either side of a link or an emphasis. */
export function areSentenceParts({ text }: Document, nodes: Node[]): boolean {
  return nodes.some((node, at) => {
    const previous = nodes[at - 1];
    return (
      isLeaf(node) &&
      node.parent === previous?.parent &&
      /^(?!.*\n).*?\p{L}/u.test(text.slice(previous!.end, node.start))
    );
  });
}

/** Describing a field is the dear part. Far from the headline, a place that nothing names gets only its plainest fields. */
export function standsOut(document: Document, node: Node): boolean {
  const toHeadline = node.firstLeaf - headlineOf(document).firstLeaf;
  if ((toHeadline >= NEAR.from && toHeadline <= NEAR.to) || node.flags & (Flag.title | Flag.heading | Flag.embedded))
    return true;
  const around = surroundingsOf(document);
  const lead = around.rowLead(node);
  const isNamed =
    (lead && !(lead.flags & Flag.link)) || around.label(node) || around.listLabel(node)?.parent === node.parent?.parent;
  return !!isNamed || /\p{L}: /u.test(document.text.slice(node.start, Math.min(node.end, node.start + 40)));
}

export function firstOf(place: Place): Node {
  return place.find((node) => node)!;
}

export function countPresent(place: Place): number {
  return sum(place, (node) => (node ? 1 : 0));
}

export function isMenu({ flags }: Node): boolean {
  return (flags & Flag.chrome) !== 0 && (flags & Flag.link) !== 0 && !(flags & Flag.heading);
}

/** A `<meta>` that instructs a browser or a crawler. Its numbers and dates are no record's. */
export function isInstruction(node: Node): boolean {
  return (node.flags & Flag.embedded) !== 0 && INSTRUCTION.test(elementOf(node).name);
}

export const isWrittenUrl = (document: Document, node: Node): boolean =>
  isLeaf(node) && WRITTEN_URL.test(textOf(document, node));

/** Whether an element holds several texts, yet no more than a value might. */
export function isValueSized(place: Place): boolean {
  const isSmall = (node: Node) => leafCount(node) <= MAX.elementLeaves && node.end - node.start <= MAX.elementLength;
  return (
    firstOf(place).depth >= 2 &&
    place.some((node) => node && leafCount(node) >= 2) &&
    sum(place, (node) => Number(node !== undefined && isSmall(node))) >= 0.8 * countPresent(place)
  );
}

/** A constant stays a candidate only if a label or heading marks it out. */
export function mayHoldValue(place: Place, documents: Document[]): boolean {
  if (countPresent(place) < MIN_FOR_CONSTANT) return true;
  const first = firstOf(place);
  const document = documents[place.indexOf(first)]!;
  const text = textOf(document, first);
  if (place.some((node, at) => node && textOf(documents[at]!, node) !== text)) return true;
  return (
    isLeaf(first) &&
    text.length <= MAX_PART_LENGTH &&
    (surroundingsOf(document).label(first) !== undefined || (first.flags & Flag.heading) !== 0)
  );
}

/** Alignment pairs two different optional rows when each page has just one of them. Their labels part them again. */
export function byLabel(places: Place[], documents: Document[]): Place[] {
  if (documents.length < 3) return places;
  const labelled = places.map((place) => ({
    place,
    labels: place.map((node, at) => (node ? labelOf(documents[at]!, node) : 0)),
  }));
  const uses = tally(
    labelled.flatMap(({ place, labels }) => labels.filter((label, at) => label && isLeaf(place[at]!))),
  );
  const result: Place[] = [];
  const open = new Map<number, Place[]>();
  for (const { place, labels } of labelled) {
    const present = [...place.keys()].filter((at) => place[at]);
    for (const [label, members] of groupBy(present, (at) => ((uses.get(labels[at]!) ?? 0) > 1 ? labels[at]! : 0))) {
      const candidates = label ? entry(open, mix(label, firstOf(place).path), (): Place[] => []) : [];
      let joined = candidates.slice(-4).find((other) => members.every((at) => !other[at]));
      if (!joined) {
        joined = place.map(() => undefined);
        candidates.push(joined);
        result.push(joined);
      }
      for (const at of members) joined[at] = place[at];
    }
  }
  return result;
}
