// Detecting data fields, from "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.1. Besides the
// paper's whole text nodes, fields are parts of nodes, whole elements, links, annotations and repeats.
import type { MentionType } from "../annotate/types.ts";
import { entry, groupBy, sum, tally } from "../collections.ts";
import { type Document, Flag, isLeaf, leafCount, type Node, type Span, textOf } from "../document/tree.ts";
import { hashText, mix } from "../hash.ts";
import { alignDocuments, slotsOf } from "./align.ts";
import { basicRuleOf, cutsOf } from "./basic-rule.ts";
import { applyCut, type Cut, SPLITS, type TextCut, WHOLE } from "./cut.ts";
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
  mentions: MentionType[];
  mentionLists: MentionType[];
}

/** One node, or none, from each document. */
type Place = (Node | undefined)[];

const MIN_PRESENCE = 0.25;
const MAX = { fields: 12_000, partLength: 200, elementLeaves: 120, elementLength: 12_000, mentionsInText: 12 };
const DELIMITERS = [":", "|", "·", "•", " - ", "–", "—", "(", ",", " / ", ";", "\n"].map((mark) => ({
  mark,
  hash: hashText(mark === "\n" ? mark : mark.trim()),
}));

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

  // Inner nodes first, so that of two places with the same text the closer one is kept.
  const slots = slotsOf(seed).map((slot): Place => Array.from(documents, (_, at) => slot.nodes[at]));
  const places = byLabel(slots, documents).sort((a, b) => Number(isLeaf(firstOf(b))) - Number(isLeaf(firstOf(a))));
  for (const place of places) {
    const nodes = place.map((node) => (node ? [node] : []));
    const first = firstOf(place);
    if (sum(nodes, ({ length }) => length) < needed) continue;
    if (wanted.links && place.some((node) => node?.link))
      keep({ kind: "link" }, false, cutAll(nodes, { kind: "link" }));
    if (isMenu(first)) continue;
    for (const type of isLeaf(first) ? wanted.mentions : []) {
      const cut: Cut = { kind: "mention", type };
      for (const spans of byRank(cutAll(nodes, cut))) keep(cut, false, spans);
    }
    if (!wanted.text || !mayHoldValue(place, documents)) continue;
    keep(WHOLE, false, cutAll(nodes, WHOLE));
    const parts = partsOf(place, documents);
    for (const cut of parts) keep(cut, false, cutAll(nodes, cut));
    for (const cut of wanted.lists ? [WHOLE, ...parts.filter(({ before }) => !before)] : []) {
      for (const split of SPLITS) {
        if (
          !isLeaf(first)
            ? split !== "lines" && first.end - first.start > MAX.partLength
            : split === "lines" || first.end - first.start > MAX.partLength
        )
          continue;
        const spans = cutAll(nodes, { ...cut, split });
        if (spans.some(({ length }) => length > 1)) keep({ ...cut, split }, true, spans);
      }
    }
  }

  const listCuts: Cut[] = [
    ...(wanted.lists ? [WHOLE] : []),
    ...(wanted.links ? [{ kind: "link" } as const] : []),
    ...wanted.mentionLists.map((type) => ({ kind: "mention", type }) as const),
  ];
  for (const repeat of listCuts.length ? repeatsOf(seed, documents.length) : []) {
    const items = repeat.flat();
    if (items.every(isMenu) || items.some((node) => leafCount(node) > 40)) continue;
    for (const cut of listCuts) {
      if (cut.kind === "mention" && !isLeaf(items[0]!)) continue;
      const spans = cutAll(repeat, cut);
      if (spans.some(({ length }) => length > 1)) keep(cut, true, spans);
    }
  }
  return { fields, isTruncated: fields.length >= MAX.fields };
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
  if (texts.length < 4 || texts.some((text) => text !== texts[0])) return true;
  const around = surroundingsOf(documents[place.indexOf(first)]!);
  return (
    isLeaf(first) &&
    texts[0]!.length <= MAX.partLength &&
    (around.label(first) !== undefined || (first.flags & Flag.heading) !== 0)
  );
}

/** The cuts that the constants shared by the samples suggest, and those that the usual delimiters do. */
function partsOf(place: Place, documents: Document[]): TextCut[] {
  const samples = place.flatMap((node, at) => (node ? [{ document: documents[at]!, node }] : []));
  const texts = samples.map(({ document, node }) => textOf(document, node));
  const isShort = sum(texts, ({ length }) => length) <= MAX.partLength * texts.length;
  const isText = isLeaf(samples[0]!.node);
  const cuts: TextCut[] = [];
  if (samples.length > 2 && isShort && isText) cuts.push(...cutsOf(basicRuleOf(samples.slice(0, 8))).slice(0, 6));
  for (const { mark, hash } of DELIMITERS) {
    if (isText ? !isShort : mark !== "\n" && (mark !== ":" || !isShort)) continue;
    if (texts.filter((text) => text.includes(mark)).length < 0.3 * texts.length) continue;
    const after = [hash];
    if (isText) cuts.push({ kind: "text", before: after });
    cuts.push({ kind: "text", after });
    if (isText && mark !== ",")
      cuts.push(
        { kind: "text", after, before: mark === "(" ? [hashText(")")] : after },
        { kind: "text", after, skip: -1 },
      );
    if (isText && mark === ":")
      cuts.push({ kind: "text", after, before: ["(", ";", "|"].map((stop) => hashText(stop)) });
  }
  if (isText && isShort)
    cuts.push(
      ...cuts
        .filter(({ before }) => !before)
        .slice(0, 1)
        .map((cut) => ({ ...cut, before: ["(", ";"].map((stop) => hashText(stop)) })),
    );
  // "by Ada Lovelace": a short word that opens the text, before a capital.
  const lead = isText && isShort ? /^(?:\p{L}+ )?(\p{Ll}{2,4}|By) \p{Lu}/u.exec(texts[0]!) : null;
  if (lead) cuts.push({ kind: "text", after: [hashText(lead[1]!.toLowerCase())] });
  return cuts;
}

/** One field for each position among a text's mentions. */
function byRank(spans: Span[][]): Span[][][] {
  const most = Math.min(MAX.mentionsInText, Math.max(...spans.map(({ length }) => length)));
  return Array.from({ length: most }, (_, rank) => spans.map((found) => found.slice(rank, rank + 1)));
}

/** Alignment pairs two different optional rows when each page has just one of them. Their labels part them again. */
function byLabel(places: Place[], documents: Document[]): Place[] {
  if (documents.length < 3) return places;
  const labelOf = (node: Node | undefined, at: number) => {
    const around = surroundingsOf(documents[at]!);
    return node ? around.phrase(around.label(node)) : 0;
  };
  const labelled = places.map((place) => ({ place, labels: place.map(labelOf) }));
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
