// Detecting data fields, from "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.1. Besides the
// paper's whole text nodes, fields are parts of nodes, whole elements, links, annotations and repeats.
import type { MentionType } from "../annotate/types.ts";
import { entry, groupBy, maxBy, sum, tally } from "../collections.ts";
import { type Document, Flag, isLeaf, leafCount, type Node, type Span, textOf } from "../document/tree.ts";
import { hashText, mix } from "../hash.ts";
import { alignDocuments, MAX_ALIGNED_NODES, slotsOf } from "./align.ts";
import { Crowd, crowdsOf } from "./crowds.ts";
import { applyCut, type Cut, WHOLE } from "./cut.ts";
import { headlineOf } from "./headline.ts";
import { MAX_PART_LENGTH, partsOf, splitsOf } from "./parts.ts";
import { repeatsOf } from "./repeats.ts";
import { surroundingsOf } from "./surroundings.ts";

/** A place in a template that may hold a column's value. */
export interface Field {
  cut: Cut;
  isList: boolean;
  /** By document. */
  spans: Span[][];
}

/** The kinds of field that a schema has any use for. */
export interface Wanted {
  text: boolean;
  lists: boolean;
  links: boolean;
  /** Cells stand in crowds, where nothing else is looked for. */
  rows: boolean;
  mentions: MentionType[];
  mentionLists: MentionType[];
}

/** One node, or none, from each document. */
type Place = (Node | undefined)[];

/** In texts from the headline. */
const NEAR = { from: -12, to: 40 };
const MIN_FOR_CONSTANT = 4;
const MIN_PRESENCE = 0.25;
const MAX = {
  fields: 4000,
  elementLeaves: 120,
  elementLength: 12_000,
  itemLeaves: 40,
  looseLeaves: 4,
  looseLinks: 20,
  mentionsInText: 12,
};

export function fieldsOf(documents: Document[], wanted: Wanted): { fields: Field[]; isTruncated: boolean } {
  const seed = alignDocuments(documents);
  const fields: Field[] = [];
  const seen = new Set<number>();
  const needed = Math.max(Math.min(2, documents.length - 1), MIN_PRESENCE * documents.length, 1);
  const keep = (cut: Cut, isList: boolean, spans: Span[][]) => {
    if (sum(spans, (found) => Math.min(1, found.length)) < needed || fields.length >= MAX.fields) return;
    let key = hashText(cut.kind === "mention" ? cut.type : cut.kind);
    for (const found of spans)
      key = found.reduce(
        (hash, { start, end, node }) => mix(mix(hash, start), start === end ? node.index : end),
        mix(key, 0),
      );
    if (seen.size < seen.add(key).size) fields.push({ cut, isList, spans });
  };
  const cutAll = (nodes: Node[][], cut: Cut) =>
    nodes.map((inDocument, at) => inDocument.flatMap((node) => applyCut(documents[at]!, node, cut)));

  const keepList = (cut: Cut, nodes: Node[][]) => {
    const spans = cutAll(nodes, cut);
    if ((cut.kind === "mention" || !isConstant(spans)) && spans.some(({ length }) => length > 1))
      keep(cut, true, spans);
  };

  // Inner nodes first, so that of two places with the same text the closer one is kept.
  const crowdOf = (place: Place) =>
    Math.min(...place.map((node, at) => (node ? crowdsOf(documents[at]!)[node.index]! : Infinity)));
  const slots = slotsOf(seed)
    .map((slot): Place => Array.from(documents, (_, at) => slot.nodes[at]))
    .filter((place) => wanted.rows || crowdOf(place) < Crowd.filler);
  const places = byLabel(slots, documents).sort((a, b) => Number(isLeaf(firstOf(b))) - Number(isLeaf(firstOf(a))));
  for (const place of places) {
    const nodes = place.map((node) => (node ? [node] : []));
    const first = firstOf(place);
    if (sum(nodes, ({ length }) => length) < needed) continue;
    if (wanted.links && place.some((node) => node?.link))
      keep({ kind: "link" }, false, cutAll(nodes, { kind: "link" }));
    const isPromising = wanted.rows || place.some((node, at) => node && standsOut(documents[at]!, node));
    if (isMenu(first) || (!isPromising && first.flags & Flag.link)) continue;
    for (const type of isLeaf(first) ? wanted.mentions : []) {
      if (!isPromising && (type === "place" || type === "person-name") && documents[0]!.kind === "page") continue;
      const cut: Cut = { kind: "mention", type };
      for (const spans of byRank(cutAll(nodes, cut))) keep(cut, false, spans);
    }
    if (!wanted.text || !mayHoldValue(place, documents)) continue;
    const isProse = place.some(
      (node) => node && node.end - node.start > Math.max(MAX_PART_LENGTH / 2, 30 * leafCount(node)),
    );
    if (!isPromising && !isProse && leafCount(first) > MAX.looseLeaves) continue;
    keep(WHOLE, false, cutAll(nodes, WHOLE));
    if (!wanted.rows && (crowdOf(place) || first.flags & Flag.chrome || !(isPromising || (isProse && !isLeaf(first)))))
      continue;
    const samples = place.flatMap((node, at) => (node ? [{ document: documents[at]!, node }] : []));
    const parts = partsOf(samples);
    for (const cut of parts) {
      const spans = cutAll(nodes, cut);
      if (!isConstant(spans) || (cut.after && !(first.flags & Flag.title))) keep(cut, false, spans);
    }
    const longest = maxBy(samples, ({ node }) => leafCount(node))!;
    for (const cut of wanted.lists ? splitsOf(longest, parts) : []) keepList(cut, nodes);
  }

  const listCuts: Cut[] = [
    ...(wanted.lists ? [WHOLE] : []),
    ...(wanted.links ? [{ kind: "link" } as const] : []),
    ...wanted.mentionLists.map((type) => ({ kind: "mention", type }) as const),
  ];
  for (const repeat of listCuts.length ? repeatsOf(seed, documents.length) : []) {
    const items = repeat.flat();
    const isInFiller = repeat.every(([item], at) => !item || crowdsOf(documents[at]!)[item.index] === Crowd.filler);
    // Rows with different labels are different properties.
    const areRows = repeat.some(
      (nodes, at) => new Set(nodes.map((node) => labelOf(documents[at]!, node)).filter(Boolean)).size > 1,
    );
    const isLinkList =
      items.every(({ flags }) => flags & Flag.link) &&
      repeat.every(([item], at) => !item || !standsOut(documents[at]!, item));
    if (
      areRows ||
      isInFiller ||
      (isLinkList && items.length > MAX.looseLinks * documents.length) ||
      items.every(isMenu) ||
      items.some((node) => leafCount(node) > MAX.itemLeaves)
    )
      continue;
    // Embedded lists nest, as steps do in sections.
    if (wanted.lists && items[0]!.flags & Flag.embedded) keepList({ ...WHOLE, split: "lines" }, repeat);
    for (const cut of listCuts) {
      if (cut.kind !== "mention" || isLeaf(items[0]!)) keepList(cut, repeat);
    }
  }
  return {
    fields,
    isTruncated: fields.length >= MAX.fields || documents.some(({ nodes }) => nodes.length > MAX_ALIGNED_NODES),
  };
}

function isConstant(spans: Span[][]): boolean {
  const texts = spans.filter(({ length }) => length).map((items) => items.map(({ text }) => text).join());
  return texts.length >= MIN_FOR_CONSTANT && new Set(texts).size === 1;
}

function labelOf(document: Document, node: Node): number {
  const around = surroundingsOf(document);
  return around.phrase(around.label(node));
}

/** Describing a field is the dear part. Far from the headline, a place that nothing names gets only its plainest fields. */
function standsOut(document: Document, node: Node): boolean {
  const toHeadline = node.firstLeaf - headlineOf(document).firstLeaf;
  if ((toHeadline >= NEAR.from && toHeadline <= NEAR.to) || node.flags & (Flag.title | Flag.heading | Flag.embedded))
    return true;
  const around = surroundingsOf(document);
  const lead = around.rowLead(node);
  const isNamed =
    (lead && !(lead.flags & Flag.link)) || around.label(node) || around.listLabel(node)?.parent === node.parent?.parent;
  return !!isNamed || /\p{L}: /u.test(document.text.slice(node.start, Math.min(node.end, node.start + 40)));
}

function firstOf(place: Place): Node {
  return place.find((node) => node)!;
}

function isMenu({ flags }: Node): boolean {
  return (flags & Flag.chrome) !== 0 && (flags & Flag.link) !== 0 && !(flags & Flag.heading);
}

/** A constant stays a candidate if a label or heading marks it out; an element is one only if it is of a value's size. */
function mayHoldValue(place: Place, documents: Document[]): boolean {
  const nodes = place.filter((node) => node !== undefined);
  const texts = place.flatMap((node, at) => (node ? [textOf(documents[at]!, node)] : []));
  const first = nodes[0]!;
  if (!isLeaf(first)) {
    const isSmall = (node: Node) => leafCount(node) <= MAX.elementLeaves && node.end - node.start <= MAX.elementLength;
    if (
      first.depth < 2 ||
      nodes.every((node) => leafCount(node) < 2) ||
      nodes.filter(isSmall).length < 0.8 * nodes.length
    )
      return false;
  }
  if (texts.length < MIN_FOR_CONSTANT || texts.some((text) => text !== texts[0])) return true;
  const around = surroundingsOf(documents[place.indexOf(first)]!);
  return (
    isLeaf(first) &&
    texts[0]!.length <= MAX_PART_LENGTH &&
    (around.label(first) !== undefined || (first.flags & Flag.heading) !== 0)
  );
}

/** One field for each position among a text's mentions. */
function byRank(spans: Span[][]): Span[][][] {
  const most = Math.min(MAX.mentionsInText, Math.max(...spans.map(({ length }) => length)));
  return Array.from({ length: most }, (_, rank) => spans.map((found) => found.slice(rank, rank + 1)));
}

/** Alignment pairs two different optional rows when each page has just one of them. Their labels part them again. */
function byLabel(places: Place[], documents: Document[]): Place[] {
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
