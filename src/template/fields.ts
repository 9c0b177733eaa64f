// Detecting data fields, from "Bootstrapping Information Extraction from Semi-structured Web Pages", 3.1. Besides the
// paper's whole text nodes, fields are parts of nodes, whole elements, links, annotations and repeats.

import { isInAddress } from "../document/address.ts";
import { type Document, Flag, isLeaf, leafCount, type Node, type Span, textOf } from "../document/tree.ts";
import { sum, topBy } from "../util/collections.ts";
import { hashText, mix } from "../util/hash.ts";
import { annotatorOf } from "../values/index.ts";
import type { MentionType } from "../values/types.ts";
import { alignDocuments, MAX_ALIGNED_NODES, type Slot, slotsOf } from "./align.ts";
import { applyCut, type Cut, LINK, WHOLE } from "./cut.ts";
import { STRONG } from "./mentions.ts";
import { MAX_PART_LENGTH, partsOf, splitsOf } from "./parts.ts";
import {
  areSentenceParts,
  byLabel,
  countPresent,
  firstOf,
  haveDifferentLabels,
  isInstruction,
  isMenu,
  isValueSized,
  isWrittenUrl,
  MIN_FOR_CONSTANT,
  mayHoldValue,
  type Place,
  standsOut,
} from "./places.ts";
import { repeatsOf } from "./repeats.ts";
import { Repetition, repetitionsOf } from "./repetition.ts";

/** A place in a template that may hold a column's value. */
export interface Field {
  /** `text`, `link` or the type of its mentions. */
  kind: string;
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
  linkLists: boolean;
  /** Cells stand among like siblings, where nothing else is looked for. */
  rows: boolean;
  mentions: MentionType[];
  mentionLists: MentionType[];
  /** If set, a field must begin in one of these. */
  nodes?: Set<Node>;
}

const MIN_PRESENCE = 0.25;
const MAX = { fields: 12_000, itemLeaves: 40, looseLeaves: 4, looseLinks: 20, mentionsInText: 12, pagerText: 24 };

export const LEADS_NOWHERE = /^(?:#|javascript:|data:)/i;
const LINES: Cut = { ...WHOLE, split: "lines" };

export function fieldsOf(documents: Document[], wanted: Wanted): { fields: Field[]; isTruncated: boolean } {
  const seed = alignDocuments(documents);
  const finder = new FieldFinder(documents, wanted);
  finder.addPlaces(seed);
  finder.addRepeats(seed);
  return {
    fields: finder.fields,
    isTruncated: finder.isFull || documents.some(({ nodes }) => nodes.length > MAX_ALIGNED_NODES),
  };
}

class FieldFinder {
  readonly fields: Field[] = [];
  private readonly documents: Document[];
  private readonly wanted: Wanted;
  private readonly repetitions: Uint8Array[];
  /** How many documents must have a field. */
  private readonly needed: number;
  private readonly seen = new Set<number>();

  constructor(documents: Document[], wanted: Wanted) {
    this.documents = documents;
    this.wanted = wanted;
    this.repetitions = documents.map(repetitionsOf);
    this.needed = Math.max(Math.min(2, documents.length - 1), MIN_PRESENCE * documents.length, 1);
  }

  get isFull(): boolean {
    return this.fields.length >= MAX.fields;
  }

  addPlaces(seed: Slot): void {
    const slots = slotsOf(seed)
      .filter(({ nodes }) => this.documents.length > 1 || this.isWanted(nodes))
      .map(({ nodes }): Place => this.documents.map((_, at) => nodes[at]))
      .filter((place) => this.wanted.rows || this.wanted.links || this.repetitionOf(place) < Repetition.filler);
    const places = byLabel(slots, this.documents).filter(
      (place) => this.isWanted(place) && countPresent(place) >= this.needed,
    );
    // Texts first, so that of two places with the same text the closer one is kept.
    for (const place of places) if (isLeaf(firstOf(place))) this.addPlace(place);
    for (const place of places) if (!isLeaf(firstOf(place))) this.addPlace(place);
  }

  addRepeats(seed: Slot): void {
    const { lists, linkLists, mentionLists, nodes } = this.wanted;
    if (!lists && !linkLists && !mentionLists.length) return;
    const paths = nodes && new Set([...nodes].map(({ path }) => path));
    for (const repeat of repeatsOf(seed, this.documents.length, paths)) {
      if (!this.isWanted(repeat.map(([first]) => first)) || !this.mayBeList(repeat)) continue;
      const first = repeat.find(({ length }) => length)![0]!;
      const keepList = (cut: Cut) =>
        this.keepList(
          cut,
          repeat.map((nodes, at) => cutEach(this.documents[at]!, nodes, cut)),
        );
      // Embedded lists nest, as steps do in sections.
      if (lists && first.flags & Flag.embedded) keepList(LINES);
      if (lists) keepList(WHOLE);
      if (linkLists) keepList(LINK);
      if (isLeaf(first)) for (const type of mentionLists) keepList({ kind: "mention", type });
    }
  }

  private isWanted(place: Place): boolean {
    const { nodes } = this.wanted;
    return !nodes || place.some((node) => node && nodes.has(node));
  }

  private addPlace(place: Place): void {
    const { documents, wanted } = this;
    const first = firstOf(place);
    if (this.isFull || isInstruction(first)) return;
    if (wanted.links) this.addLinks(place);
    if (!wanted.rows && this.repetitionOf(place) === Repetition.filler) return;
    if (isMenu(first) || !(isLeaf(first) || (wanted.text && isValueSized(place)))) return;
    const isPromising = wanted.rows || place.some((node, at) => node && standsOut(documents[at]!, node));
    if (!isPromising && first.flags & Flag.link) return;
    if (isLeaf(first)) this.addMentions(place, isPromising);
    if (!wanted.text || !mayHoldValue(place, documents)) return;
    const isProse = place.some(
      (node) => node && node.end - node.start > Math.max(MAX_PART_LENGTH / 2, 30 * leafCount(node)),
    );
    if (!isPromising && !isProse && leafCount(first) > MAX.looseLeaves) return;
    this.keep(WHOLE, false, this.cutAll(place, WHOLE));
    const isPlain =
      this.repetitionOf(place) || first.flags & Flag.chrome || !(isPromising || (isProse && !isLeaf(first)));
    if (wanted.rows || !isPlain) this.addParts(place);
  }

  private addLinks(place: Place): void {
    const first = firstOf(place);
    const document = this.documents[place.indexOf(first)]!;
    if (isWrittenUrl(document, first)) this.keep(WHOLE, false, this.cutAll(place, WHOLE), "link");
    if (!place.some((node) => node?.link && !LEADS_NOWHERE.test(node.link))) return;
    // Of a long menu only the first entries count, unless it may be a pager.
    const mayPage = textOf(document, first).length <= MAX.pagerText && /\d/.test(first.link);
    if (this.wanted.rows || mayPage || this.repetitionOf(place) < Repetition.filler)
      this.keep(LINK, false, this.cutAll(place, LINK));
  }

  /** One field for each position among a text's mentions of a type. */
  private addMentions(place: Place, isPromising: boolean): void {
    for (const type of this.wanted.mentions) {
      // The digits in an address are codes and dates, never amounts.
      if (annotatorOf(type).isQuantity && isInAddress(firstOf(place))) continue;
      if (!isPromising && annotatorOf(type).hint && this.documents[0]!.kind === "page") continue;
      const cut: Cut = { kind: "mention", type };
      const spans = this.cutAll(place, cut);
      // A bare number that one page has before its price must not take the price's position.
      if (spans.length > 1) for (const [at, found] of spans.entries()) spans[at] = topBy(found, isStrong);
      for (let rank = 0; rank < MAX.mentionsInText && spans.some(({ length }) => length > rank); rank++)
        this.keep(
          cut,
          false,
          spans.map((found) => found.slice(rank, rank + 1)),
        );
    }
  }

  private addParts(place: Place): void {
    const samples = place
      .map((node, at) => node && { document: this.documents[at]!, node })
      .filter((sample) => sample !== undefined);
    const parts = partsOf(samples);
    for (const cut of parts) {
      const spans = this.cutAll(place, cut);
      if (!isConstant(spans) || (cut.after && !(samples[0]!.node.flags & Flag.title))) this.keep(cut, false, spans);
    }
    if (this.wanted.lists) for (const cut of splitsOf(samples, parts)) this.keepList(cut, this.cutAll(place, cut));
  }

  private mayBeList(repeat: Node[][]): boolean {
    const { documents, repetitions } = this;
    const all = (test: (node: Node) => unknown) => repeat.every((nodes) => nodes.every(test));
    if (repeat.every(([item], at) => !item || repetitions[at]![item.index] === Repetition.filler)) return false;
    if (all(isMenu) || !all((node) => leafCount(node) <= MAX.itemLeaves)) return false;
    const isLinkList =
      sum(repeat, ({ length }) => length) > MAX.looseLinks * documents.length &&
      all(({ flags }) => flags & Flag.link) &&
      repeat.every(([item], at) => !item || !standsOut(documents[at]!, item));
    if (repeat.some((nodes, at) => areSentenceParts(documents[at]!, nodes))) return false;
    // Rows with different labels are different properties.
    return !isLinkList && !repeat.some((nodes, at) => haveDifferentLabels(documents[at]!, nodes));
  }

  private repetitionOf(place: Place): number {
    let least: number = Repetition.filler;
    for (let at = 0; at < place.length; at++)
      if (place[at]) least = Math.min(least, this.repetitions[at]![place[at]!.index]!);
    return least;
  }

  private cutAll(place: Place, cut: Cut): Span[][] {
    return place.map((node, at) => (node ? applyCut(this.documents[at]!, node, cut) : []));
  }

  private keepList(cut: Cut, spans: Span[][]): void {
    if (spans.some(({ length }) => length > 1) && (cut.kind === "mention" || !isConstant(spans)))
      this.keep(cut, true, spans);
  }

  /** Keeps a field unless it is rare, or an earlier one of its kind has the same spans. */
  private keep(cut: Cut, isList: boolean, spans: Span[][], kind = kindOf(cut)): void {
    let present = 0;
    let key = hashText(kind);
    for (const found of spans) {
      if (found.length) present++;
      key = mix(key, 0);
      for (const { start, end, node } of found) key = mix(mix(key, start), start === end ? node.index : end);
    }
    if (present < this.needed || this.isFull || this.seen.has(key)) return;
    this.seen.add(key);
    this.fields.push({ kind, cut, isList, spans });
  }
}

const isStrong = ({ mention }: Span) => Number(mention!.strength >= STRONG);

/** `text`, `link` or the type of the mentions. */
export function kindOf(cut: Cut): string {
  return cut.kind === "mention" ? cut.type : cut.kind;
}

function cutEach(document: Document, nodes: Node[], cut: Cut): Span[] {
  const spans: Span[] = [];
  for (const node of nodes) for (const span of applyCut(document, node, cut)) spans.push(span);
  return spans;
}

function isConstant(spans: Span[][]): boolean {
  if (spans.length < MIN_FOR_CONSTANT) return false;
  const texts = spans.filter(({ length }) => length).map((items) => items.map(({ text }) => text).join());
  return texts.length >= MIN_FOR_CONSTANT && texts.every((text) => text === texts[0]);
}
